"""Ask MuPDF once about each font and each of its glyphs."""

from typing import Any, NamedTuple

from pymupdf import mupdf

from untypeset.fonts.families import FontFacts, describe_font
from untypeset.fonts.identify import GlyphFacts, identify
from untypeset.fonts.symbol import Symbol

# MuPDF gives a glyph without an outline a box of about this size.
NO_INK_EM = 1e-3


class Outline(NamedTuple):
    """A glyph's meaning, and its ink in text space (y grows upwards). A blank has no symbol."""

    symbol: Symbol | None
    left: float
    bottom: float
    right: float
    top: float


class Typeface:
    def __init__(self, handle: Any) -> None:
        # Holding a reference keeps the address, by which the font is looked up, from being used again.
        self._font = mupdf.FzFont(mupdf.ll_fz_keep_font(handle))
        flags = handle.flags
        self.font = describe_font(
            FontFacts(handle.name, bool(flags.is_bold), bool(flags.is_italic), bool(flags.is_mono))
        )
        self.em = 1.0  # in text space; only Type 3 fonts differ
        self.outlines: dict[int, Outline] = {}  # by character code

    def learn(self, code: int, glyph_id: int, unicode: str, advance: float) -> Outline:
        ink = mupdf.fz_bound_glyph(self._font, glyph_id, mupdf.FzMatrix())
        blank = ink.x1 - ink.x0 < NO_INK_EM and ink.y1 - ink.y0 < NO_INK_EM
        facts = GlyphFacts(mupdf.fz_get_glyph_name2(self._font, glyph_id), code, unicode, ink.y0, ink.y1)
        symbol = None if blank else identify(self.font, facts)
        self.outlines[code] = Outline(symbol, ink.x0, ink.y0, ink.x1, ink.y1)
        return self.outlines[code]


class Typefaces:
    """The fonts of one document."""

    def __init__(self) -> None:
        self._by_address: dict[int, Typeface] = {}

    def of(self, handle: Any) -> Typeface:
        address = int(handle.this)
        if address not in self._by_address:
            self._by_address[address] = Typeface(handle)
        return self._by_address[address]
