"""Find a table of contents: lines that end in page numbers, most of them after leaders."""

import re
from collections.abc import Iterator, Sequence

from untypeset.layout.line import Line
from untypeset.layout.margins import same_edge

MIN_ENTRIES = 2
# A page number this far from its title needs no leaders.
MIN_GAP_EM = 3
# An entry's title takes at most so many lines.
MAX_LINES = 3

PAGE_NUMBER = re.compile(r"(?<=[ .·…])(?:\d{1,4}|[ivxl]{1,6})$")
_LEADERS = re.compile(r"(?:[.·…]{4,}|(?: [.·]){3,}) ?\w+$")


def find_contents(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The start and end of each entry's lines."""
    numbered = [index for index, line in enumerate(lines) if line.prose and PAGE_NUMBER.search(line.text[-8:])]
    sure = [index for index in numbered if _is_sure_entry(lines[index])]
    if len(sure) < MIN_ENTRIES:
        return
    edge = lines[sure[0]]
    ends = [index for index in numbered if same_edge(lines[index].x1, edge.x1, edge.size)]
    ends = [index for index in ends if any(abs(index - other) <= MAX_LINES for other in sure)]
    for before, end in zip([None, *ends], ends, strict=False):
        start = end
        while start > max(0 if before is None else before + 1, end - MAX_LINES + 1) and _wraps(
            lines[start - 1], lines[start]
        ):
            start -= 1
        yield start, end + 1


def _is_sure_entry(line: Line) -> bool:
    if _LEADERS.search(line.text[-24:]):
        return True
    # A chapter's entry is bold, and does without.
    count = len(line.text.rpartition(" ")[2])
    if count >= len(line.glyphs) or line.pieces > 3 + 2 * line.math or not line.text[:1].isdigit():
        return False
    title_end, number = line.glyphs[-count - 1], line.glyphs[-count]
    return title_end.symbol.font.bold and number.x - title_end.end > MIN_GAP_EM * line.size


def _wraps(upper: Line, lower: Line) -> bool:
    return (
        abs(upper.size - lower.size) < 0.5
        and lower.baseline - upper.baseline < 1.5 * upper.size
        and lower.x0 >= upper.x0 - 1
    )
