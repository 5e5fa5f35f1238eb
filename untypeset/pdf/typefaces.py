"""Ask MuPDF once about each font and each of its glyphs."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pymupdf import mupdf

from untypeset.fonts.bitmaps import nearest_tex_size, recognize, sample
from untypeset.fonts.families import FontFacts, describe_font
from untypeset.fonts.identify import GlyphFacts, identify
from untypeset.fonts.shapes import checked_by_shape
from untypeset.fonts.symbol import Symbol
from untypeset.pdf.silhouettes import silhouette

# MuPDF gives a glyph without an outline a box of about this size.
NO_INK_EM = 1e-3
# A Type 3 font's unit is its em if the glyphs suggest an em within this factor of it.
PLAUSIBLE_EM = 1.15
USUAL_ADVANCE_EM = 0.52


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
        self.outlines: dict[int, Outline] = {}  # by character code
        self._em = 1.0  # in text space; only Type 3 fonts differ
        self._upside_down = False
        if handle.t3procs:
            self._upside_down = handle.t3matrix.d < 0
            self._study_type_3(abs(handle.t3matrix.a) or 1)

    def size(self, scale: float) -> float:
        """The em on the page, where text space has this scale."""
        if self._em == 1:
            return scale
        return nearest_tex_size(scale * self._em) if self.font.encoding else scale * self._em

    def learn(self, code: int, glyph_id: int, unicode: str) -> Outline:
        ink = mupdf.fz_bound_glyph(self._font, glyph_id, mupdf.FzMatrix())
        symbol = None
        if max(ink.x1 - ink.x0, ink.y1 - ink.y0) >= NO_INK_EM * self._em:
            bottom, top = (edge / self._em for edge in self._upright(ink))
            name = mupdf.fz_get_glyph_name2(self._font, glyph_id)
            facts = GlyphFacts(name, code, unicode, bottom, top)
            render = partial(silhouette, self._font, glyph_id, self._upside_down)
            symbol = checked_by_shape(identify(self.font, facts), facts, render)
        self.outlines[code] = Outline(symbol, ink.x0, ink.y0, ink.x1, ink.y1)
        return self.outlines[code]

    def _upright(self, ink: Any) -> tuple[float, float]:
        return (-ink.y1, -ink.y0) if self._upside_down else (ink.y0, ink.y1)

    def _study_type_3(self, pixel: float) -> None:
        """Such a font has no name, and its unit may be a printer's pixel."""
        advances = {}
        for code in range(256):
            if (advance := mupdf.fz_advance_glyph(self._font, code, 0)) > 0:
                ink = mupdf.fz_bound_glyph(self._font, code, mupdf.FzMatrix())
                if ink.x1 - ink.x0 > 10 * NO_INK_EM * advance:
                    advances[code] = advance
        glyphs = {code: silhouette(self._font, code, self._upside_down) for code in sample(advances)}
        if match := recognize(glyphs, pixel):
            self.font = replace(describe_font(FontFacts(match.name.upper())), encoding=match.encoding)
            if not 1 / PLAUSIBLE_EM < match.em < PLAUSIBLE_EM:
                self._em = match.em
        elif advances:
            em = sorted(advances.values())[len(advances) // 2] / USUAL_ADVANCE_EM
            self._em = 1 if 1 / 3 < em < 3 else em


class Typefaces:
    """The fonts of one document."""

    def __init__(self) -> None:
        self._by_address: dict[int, Typeface] = {}

    def of(self, handle: Any) -> Typeface:
        address = int(handle.this)
        if address not in self._by_address:
            self._by_address[address] = Typeface(handle)
        return self._by_address[address]
