"""What is painted on a page, as plain values. Lengths are in points, and y grows downwards."""

from dataclasses import dataclass
from typing import NamedTuple

from untypeset.fonts.symbol import Symbol
from untypeset.geometry import Box


@dataclass(slots=True, eq=False)
class Glyph:
    """One painted glyph. Glyphs compare by identity, so a set of them tells which are accounted for."""

    symbol: Symbol
    x: float  # the origin, on the baseline
    y: float
    end: float  # x plus the advance
    size: float  # the em
    x0: float  # the ink
    y0: float
    x1: float
    y1: float
    order: int  # the position in paint order, shared with rules
    spaced: bool = False  # the PDF paints a space character before it


@dataclass(slots=True, eq=False)
class Rule:
    """A thin straight line, however it was painted: filled, stroked or as a one-pixel image."""

    x0: float
    y0: float
    x1: float
    y1: float
    order: int

    @property
    def horizontal(self) -> bool:
        return self.x1 - self.x0 >= self.y1 - self.y0


class Link(NamedTuple):
    box: Box
    url: str
