"""A line of type."""

from dataclasses import dataclass

from untypeset.pdf.ink import Glyph, Rule


@dataclass(slots=True, eq=False)
class Line:
    """Glyphs that share a baseline, with their scripts, fractions and accents."""

    glyphs: list[Glyph]  # from left to right
    rules: list[Rule]
    baseline: float
    size: float  # of the type on the baseline
    x0: float
    y0: float
    x1: float
    y1: float
