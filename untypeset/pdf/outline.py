"""The PDF's own outline, as a means to recognize headings."""

import re
import unicodedata
from collections import defaultdict

import pymupdf

_LEADING_NUMBER = re.compile(r"^(?:(?i:appendix|chapter) )?(?:[A-Z]|[IVX]+|\d+)(?:\.\d+)*[.:]? +")


def outline_key(title: str) -> str:
    """Bookmarks and headings differ in their numbers, case and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _LEADING_NUMBER.sub("", title.strip())).lower()))


def read_outline(pdf: pymupdf.Document) -> dict[int, dict[str, int]]:
    """By page, the depth of each title. A bookmark can point at the foot of the page before its heading."""
    outline: dict[int, dict[str, int]] = defaultdict(dict)
    for depth, title, page in pdf.get_toc():
        if key := outline_key(title):
            outline[page][key] = depth
            outline[page + 1].setdefault(key, depth)
    return dict(outline)
