"""Take apart a path that is made of level and upright pieces, as the rules of a table often are."""

import ctypes
from itertools import pairwise
from typing import Any

from pymupdf import mupdf

from untypeset.geometry import Box
from untypeset.pdf.text_spans import Matrix

# The ends of a level or upright line differ by less than this.
STRAIGHT_POINTS = 0.1


class _Walker(mupdf.FzPathWalker2):  # type: ignore[misc]
    def __init__(self, ctm: Matrix) -> None:
        super().__init__()
        for step in ("moveto", "lineto", "curveto", "closepath"):
            getattr(self, f"use_virtual_{step}")()
        self.ctm = ctm
        self.outlines: list[list[tuple[float, float]]] = []
        self.curved = False

    def moveto(self, context: Any, x: float, y: float) -> None:
        self.outlines.append([])
        self.lineto(context, x, y)

    def lineto(self, context: Any, x: float, y: float) -> None:
        a, b, c, d, e, f = self.ctm
        self.outlines[-1].append((x * a + y * c + e, x * b + y * d + f))

    def curveto(self, *_: Any) -> None:
        self.curved = True

    def closepath(self, context: Any) -> None:
        self.outlines[-1].append(self.outlines[-1][0])


def segment_count(path: Any) -> int:
    """MuPDF has no call for this. A path that has not been packed keeps the count after its first four bytes."""
    return ctypes.c_int.from_address(int(path) + 4).value if ctypes.string_at(int(path), 2)[1] == 0 else 0


def straight_pieces(path: Any, ctm: Matrix, stroked: bool) -> list[Box]:
    """The sides of a stroked path, or the outlines of a filled one; nothing if any side curves or slopes."""
    walker = _Walker(ctm)
    mupdf.ll_fz_walk_path(path, walker.m_internal, walker.m_internal)
    sides = [(p, q) for points in walker.outlines for p, q in pairwise(points) if p != q]
    if walker.curved or any(min(abs(p[0] - q[0]), abs(p[1] - q[1])) > STRAIGHT_POINTS for p, q in sides):
        return []
    return [_bounds(points) for points in (map(list, sides) if stroked else walker.outlines)]


def _bounds(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))
