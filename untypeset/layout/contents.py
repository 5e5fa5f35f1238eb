"""Recognize the lines of a table of contents."""

import re

from untypeset.layout.line import Line
from untypeset.numbering import SECTION_NUMBER

# A page number this far from its title needs no leaders.
MIN_GAP_EM = 5
MIN_NUMBERED_GAP_EM = 1.2

_PAGE = r"(\d{1,4}|[ivxl]{1,6})$"
_AFTER_LEADERS = re.compile(r"(?:[.·…]{4,}|(?: [.·]){2,}) ?" + _PAGE)
_ALONE = re.compile(" " + _PAGE)


def page_number_of(line: Line) -> str | None:
    """The page number that ends an entry."""
    tail = line.text[-16:]
    if tail[-1:] not in "0123456789ivxl":
        return None
    if page := _AFTER_LEADERS.search(tail):
        return page[1]
    page = _ALONE.search(tail)
    if not page or line.prose < 4 or line.pieces > 3 + 2 * line.math or len(page[1]) >= len(line.glyphs):
        return None
    title_end, number = line.glyphs[-len(page[1]) - 1], line.glyphs[-len(page[1])]
    least = MIN_NUMBERED_GAP_EM if SECTION_NUMBER.match(line.text) else MIN_GAP_EM
    return page[1] if title_end.symbol.font.bold and number.x - title_end.end > least * line.size else None
