"""Find the lines of a column that are a program or its output."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from untypeset.layout.line import Line
from untypeset.layout.margins import Margins

# Comments may be set in another font.
CODE_SHARE = 0.8

_ADDRESS = re.compile(r"\S*(?:@|://|www\.)\S*|\{.*\}@\S+")


def find_code(lines: Sequence[Line], margins: Margins) -> Iterator[tuple[int, int]]:
    """The start and end of each listing."""
    typed = [_is_typewritten(line) for line in lines]
    for index in range(1, len(lines) - 1):  # a blank line has nothing but its number
        if typed[index - 1] and lines[index].text.isdigit():
            typed[index] = typed[index + 1] or lines[index + 1].text.isdigit()
    end = 0
    for is_code, group in groupby(typed):
        start, end = end, end + len(list(group))
        if is_code:
            first, last = _without_prose(lines, start, end, margins)
            if first < last and not all(_ADDRESS.fullmatch(line.text.replace(", ", ",")) for line in lines[first:last]):
                yield first, last


def _without_prose(lines: Sequence[Line], start: int, end: int, margins: Margins) -> tuple[int, int]:
    """A paragraph can end, or start, with a line that is all code."""

    def runs_on(index: int) -> bool:
        return 0 < index < len(lines) and not margins.spaced(lines[index - 1], lines[index])

    before = lines[start - 1]
    if (
        runs_on(start)
        and margins.right - before.x1 < min(lines[start].width, 8 * before.size)
        and before.text[-1] != ":"
    ):
        while start < end and runs_on(start):
            start += 1
    opens_paragraph = end - start == 1 and runs_on(end) and margins.at_right(lines[start])
    return start, end - opens_paragraph


def _is_typewritten(line: Line) -> bool:
    glyphs = line.glyphs
    if not (glyphs[-1].symbol.font.monospace or glyphs[0].symbol.font.monospace):
        return False
    digits = len(line.text) - len(line.text.lstrip("0123456789"))
    glyphs = glyphs[digits:] or glyphs
    letters = [glyph for glyph in glyphs if glyph.symbol.text.isalnum()] or glyphs
    needed = CODE_SHARE if glyphs[0].symbol.font.monospace else 1
    return sum(glyph.symbol.font.monospace for glyph in letters) >= needed * len(letters)
