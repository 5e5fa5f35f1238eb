"""Recognize the lines of a table of contents."""

import re

from untypeset.layout.line import Line

# A page number this far from its title needs no leaders.
MIN_GAP_EM = 5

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
    bold = number.symbol.font.bold
    return page[1] if bold and number.x - title_end.end > MIN_GAP_EM * line.size else None
