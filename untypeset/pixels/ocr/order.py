"""Put the parts of a scan in the order in which a typesetter would have painted them, which layout takes as a hint."""

from collections.abc import Sequence
from typing import TypeVar

from untypeset.geometry import Box

T = TypeVar("T")

# A gutter has at least so many lines of this length on each side.
LEAST_COLUMN_LINES = 4
LEAST_LINE_EM = 11
SLACK_EM = 0.5
SAME_LINE_EM = 0.6


def in_paint_order(parts: Sequence[tuple[Box, T]], em: float) -> list[tuple[Box, T]]:
    parts = sorted(parts, key=lambda part: part[0].y0 + part[0].y1)
    gutter = _gutter([box for box, _ in parts], em)
    if gutter is None:
        return _line_by_line(parts, em)
    crossing = [box for box, _ in parts if box.x0 < gutter < box.x1]
    stretches: list[tuple[list[tuple[Box, T]], ...]] = [([], [], [])]
    for part in parts:
        middle = (part[0].y0 + part[0].y1) / 2
        across = any(box.y0 <= middle <= box.y1 for box in crossing)
        if across and any(stretches[-1][1:]):
            stretches.append(([], [], []))
        stretches[-1][0 if across else 1 if part[0].x1 <= gutter else 2].append(part)
    return [
        part
        for across, left, right in stretches
        for part in (*_line_by_line(across, em), *in_paint_order(left, em), *in_paint_order(right, em))
    ]


def _gutter(boxes: list[Box], em: float) -> float | None:
    long = [box for box in boxes if box.width > LEAST_LINE_EM * em]

    def support(x: float) -> float:
        right = [box for box in long if x < box.x0 < x + 3 * em]
        left = [box for box in long if x - 6 * em < box.x1 < x]
        crossing = sum(box.x0 < x < box.x1 for box in long)
        return min(len(left), len(right)) - crossing / len(long)

    best = max((box.x0 - SLACK_EM * em for box in long), key=support, default=None)
    return best if best is not None and support(best) > LEAST_COLUMN_LINES - 1 else None


def _line_by_line(parts: Sequence[tuple[Box, T]], em: float) -> list[tuple[Box, T]]:
    lines: list[list[tuple[Box, T]]] = []
    level = -float("inf")
    for part in parts:
        middle = (part[0].y0 + part[0].y1) / 2
        if middle > level + SAME_LINE_EM * em:
            lines.append([])
            level = middle
        lines[-1].append(part)
    return [part for line in lines for part in sorted(line, key=lambda part: part[0].x0)]
