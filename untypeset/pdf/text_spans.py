"""Turn MuPDF's text spans into glyphs. This is the only loop that runs for every glyph painted."""

import ctypes
import math
import struct
from itertools import takewhile
from typing import Any

from untypeset.pdf.ink import Glyph
from untypeset.pdf.typefaces import Typefaces

# fz_text_item: x, y, advance, glyph id, Unicode value, character code. Unpacking the array in one go is
# ten times as fast as the bindings' accessors; a test holds the two against each other.
TEXT_ITEM = struct.Struct("fffiii")
# Text that slopes less than this is set on a level line, with rounding in its matrix.
LEVEL_DEGREES = 1

Matrix = tuple[float, float, float, float, float, float]
Item = tuple[float, float, float, int, int, int]


def items_of(span: Any) -> list[Item]:
    return list(TEXT_ITEM.iter_unpack(ctypes.string_at(int(span.items.this), span.len * TEXT_ITEM.size)))


class SpanReader:
    def __init__(self, typefaces: Typefaces) -> None:
        self._typefaces = typefaces
        self._spaced = False

    def read(self, span: Any, ctm: Matrix, order: int) -> tuple[list[Glyph], int]:
        """The span's glyphs, numbered from `order` and upright in their own frame, and that frame's angle."""
        typeface = self._typefaces.of(span.font)
        outlines = typeface.outlines
        angle, (a, b, c, d, e, f), across, up = _frame(span.trm, ctm)
        size = typeface.size(abs(up))
        items = items_of(span)
        glyphs = []
        spaced = self._spaced
        for index, (u, v, advance, glyph_id, _, code) in enumerate(items):
            if glyph_id < 0:
                continue
            outline = outlines.get(code) or typeface.learn(code, glyph_id, _unicode_at(items, index))
            symbol, left, bottom, right, top = outline
            if symbol is None:
                spaced = True
                continue
            x = u * a + v * c + e
            y = u * b + v * d + f
            glyphs.append(
                Glyph(symbol, x, y, x + advance * across, size, x + left * across, y + top * up,
                      x + right * across, y + bottom * up, order + index, spaced)
            )  # fmt: skip
            spaced = False
        self._spaced = spaced
        if up > 0:  # a font that is drawn upside down and flipped back by its matrix
            for glyph in glyphs:
                glyph.y0, glyph.y1 = glyph.y1, glyph.y0
        return glyphs, angle


def _frame(trm: Any, ctm: Matrix) -> tuple[int, Matrix, float, float]:
    """The text's angle, the matrix into the frame where it is upright, and its scale along both axes there."""
    a, b, c, d, e, f = ctm
    ta, tb, tc, td = trm.a, trm.b, trm.c, trm.d
    run, rise = ta * a + tb * c, ta * b + tb * d
    angle = round(math.degrees(math.atan2(rise, run)))
    if abs(angle) <= LEVEL_DEGREES:
        return 0, ctm, run, tc * b + td * d
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    back = (
        a * cos + b * sin,
        b * cos - a * sin,
        c * cos + d * sin,
        d * cos - c * sin,
        e * cos + f * sin,
        f * cos - e * sin,
    )
    return angle % 360, back, math.hypot(run, rise), tc * back[1] + td * back[3]


def _unicode_at(items: list[Item], index: int) -> str:
    """A ligature's further letters follow it as items without a glyph."""
    letters = [items[index], *takewhile(lambda item: item[3] < 0, items[index + 1 : index + 8])]
    return "".join(chr(item[4]) if _is_character(item[4]) else "\ufffd" for item in letters)


def _is_character(value: int) -> bool:
    return 0 <= value < 0xD800 or 0xDFFF < value <= 0x10FFFF
