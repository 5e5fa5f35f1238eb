"""What a font is, and what one of its glyphs means."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Font:
    name: str  # without the subset prefix
    bold: bool = False
    italic: bool = False
    monospace: bool = False
    small_capitals: bool = False
    math: bool = False  # only formulas are set in it


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    """Made once for each glyph of a font, and shared by every place that paints it."""

    font: Font
    text: str  # as it reads in prose: ligatures as letters, an accent as its spacing form, U+FFFD where unknown
    math: bool = False  # only formulas hold it: from a math font, or a mathematical letter or operator
    hanging: bool = False  # its origin is not on the line's baseline: big operators, tall delimiters, radicals
