"""Where the lines of one column start and end, and how far apart they stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from untypeset.layout.columns import Column
from untypeset.layout.line import Line
from untypeset.layout.style import DocumentStyle

# Edges this close are the same edge: hanging punctuation sticks out by less.
SAME_EDGE_EM = 0.35
# A step this much over the leading is white space that someone asked for.
EXTRA_LEADING_EM = 0.16
# Lines that a tall formula pushes apart have no more than this between their ink.
PUSHED_CLEARANCE_EM = 0.3


@dataclass(frozen=True, slots=True)
class Margins:
    left: float
    right: float
    justified: bool
    leadings: dict[int, float]  # by size in half points
    leading_em: float

    def at_left(self, line: Line) -> bool:
        return line.x0 < self.left + SAME_EDGE_EM * line.size

    def at_right(self, line: Line) -> bool:
        return line.x1 > self.right - SAME_EDGE_EM * line.size

    def centres(self, line: Line) -> bool:
        return abs(line.centre - (self.left + self.right) / 2) < line.size and line.x0 > self.left + 0.5 * line.size

    def leading(self, size: float) -> float:
        return self.leadings.get(round(2 * size)) or self.leading_em * size

    def spaced(self, upper: Line, lower: Line) -> bool:
        """Whether more than the leading parts two lines."""
        size = max(upper.size, lower.size)
        if lower.baseline - upper.baseline < self.leading(size) + EXTRA_LEADING_EM * size:
            return False
        deep = upper.y1 - upper.baseline > 0.3 * size or lower.baseline - lower.y0 > 0.82 * size
        openness = min(max(self.leading(size) / size - 1.2, 0), 0.35)
        return not deep or lower.y0 - upper.y1 > (PUSHED_CLEARANCE_EM + openness) * size


def same_edge(a: float, b: float, size: float) -> bool:
    return abs(a - b) < SAME_EDGE_EM * size


def measure_margins(lines: Sequence[Line], column: Column, style: DocumentStyle) -> Margins:
    text = [line for line in lines if line.prose >= 8 and 2 * line.prose > len(line.glyphs)]
    # Code keeps no margins, and its line numbers stand outside them.
    text = [line for line in text if not all(g.symbol.font.monospace for g in line.glyphs[-1:3:-6])] or text
    widest = max([line.width for line in text], default=0)
    long = [line for line in text if line.width > 0.7 * widest]
    room = column.x1 - column.x0
    if not long or widest < 0.6 * min(room, style.measure or room):
        return Margins(column.x0, max(column.x1, column.x0 + style.measure), False, {}, style.leading_em)
    ends = Counter(round(line.x1) for line in long)
    edge = max(ends, key=lambda x: (ends[x - 1] + ends[x] + ends[x + 1], x))
    flush = sum(same_edge(line.x1, edge, line.size) for line in long)
    exact = Counter(round(2 * line.x1) for line in long)
    most_exact = max(exact[x] + exact[x + 1] for x in list(exact))
    justified = flush >= max(2, 0.5 * len(long)) and most_exact >= 0.3 * len(long)
    # An abstract or a quotation can have more lines than the wider text round it.
    shared = [x for x in ends if ends[x - 1] + ends[x] + ends[x + 1] >= 2]
    right = max(shared) if justified and shared else max(line.x1 for line in long)
    starts = Counter(round(line.x0) for line in text)
    left = min([x for x in starts if starts[x - 1] + starts[x] + starts[x + 1] >= 2] + [line.x0 for line in long])
    return Margins(left, right, justified, _leadings(lines, widest, style), style.leading_em)


def _leadings(lines: Sequence[Line], widest: float, style: DocumentStyle) -> dict[int, float]:
    """The usual step down from a long line, for each size of type."""
    steps: dict[int, list[float]] = defaultdict(list)
    for upper, lower in pairwise(lines):
        step = lower.baseline - upper.baseline
        if (
            upper.width > 0.75 * widest
            and upper.prose > 15
            and upper.text[-1] != "."
            and abs(upper.size - lower.size) < 0.3
            and 0.9 < step / upper.size < 2.6
        ):
            steps[round(2 * upper.size)].append(step)
    leadings = {}
    for size, seen in steps.items():
        usual = sorted(seen)[len(seen) // 3]
        if (
            len(seen) >= 3
            or usual < style.leading_em * size / 2
            or (usual < 0.72 * size and abs(size - 2 * style.size) > 1)
        ):
            leadings[size] = usual
    return leadings
