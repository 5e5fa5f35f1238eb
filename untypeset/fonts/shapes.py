"""Identify a glyph by its shape, where the PDF says nothing about it, or something false."""

from collections.abc import Callable
from dataclasses import replace

from untypeset.fonts import pieces
from untypeset.fonts.bitmaps import Silhouette, likenesses, tall_character
from untypeset.fonts.encodings import character_at
from untypeset.fonts.identify import HANGING_TOP_EM, TALL_EM, GlyphFacts, hangs
from untypeset.fonts.symbol import UNKNOWN, Face, Symbol

MIN_ACCENT_HEIGHT_EM = 0.45
# A glyph is not what the PDF says if it is this much further from that than from its nearest likeness.
CONTRADICTION = 0.9
_LETTERS_OF_FORMULAS = "ıȷðℓℏℜℑℵℶℷℸℲˆˇƒƛÅ"
_KNOWN_VARIANTS = pieces.DELIMITERS | pieces.BIG_OPERATORS | {*pieces.TALL_PARTS, "√"}


def checked_by_shape(symbol: Symbol, glyph: GlyphFacts, render: Callable[[], Silhouette]) -> Symbol:
    font = symbol.font
    # The first half of yhmath's font is TeX's own.
    coded = character_at("OMX", glyph.code) if font.name.lower() == "yhcmex" else UNKNOWN
    if _is_nameless_variant(symbol, glyph) and (char := coded if coded != UNKNOWN else tall_character(render())):
        return Symbol(font, char, True, hangs(replace(font, math=True), char, glyph), char)
    if font.family == "shapes":
        return Symbol(font, UNKNOWN, True, symbol.hanging, UNKNOWN)
    # For a glyph without a character, MuPDF gives its code. Only Cambria Math is known to be written so.
    suspect = font.family == "cambria" and glyph.unicode == chr(glyph.code & 0xFF)
    # No formula has letters of other scripts in its mathematical font; they come from a damaged character map.
    garbled = not font.family and _is_foreign_letter(symbol.char)
    if not font.math or not (symbol.char == UNKNOWN or suspect or garbled):
        return symbol
    nearest = likenesses(render())
    said = min((error for error, _, char in nearest if char == symbol.char), default=float("inf"))
    if not nearest or said < nearest[0][0] + CONTRADICTION:
        return symbol
    _, name, char = nearest[0]
    face = (
        Face.UPRIGHT
        if not char.isalpha()
        else {"cmmi": Face.ITALIC, "cmsy": Face.CALLIGRAPHIC}.get(name[:4], Face.UPRIGHT)
    )
    return Symbol(font, UNKNOWN, True, False, char, face, guessed=True)


def _is_foreign_letter(char: str) -> bool:
    return char.isalpha() and char > "ÿ" and char not in _LETTERS_OF_FORMULAS and not "Α" <= char <= "϶"


def _is_nameless_variant(symbol: Symbol, glyph: GlyphFacts) -> bool:
    """Size variants are outside Unicode, so they often get no character, or a wrong one."""
    if symbol.font.family == "shapes":
        return True
    if symbol.char in _KNOWN_VARIANTS:
        return False
    if glyph.top - glyph.bottom > TALL_EM:
        return glyph.top < HANGING_TOP_EM or (symbol.font.math and (symbol.char == UNKNOWN or symbol.char.isascii()))
    return symbol.font.math and symbol.char == UNKNOWN and (symbol.hanging or glyph.bottom > MIN_ACCENT_HEIGHT_EM)
