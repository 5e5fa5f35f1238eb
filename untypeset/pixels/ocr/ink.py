"""Make a page's Ink of the words, rules and drawings on a scan. It is scaled so that the body type is of 10 points."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from untypeset.fonts.symbol import Face, Font, Symbol
from untypeset.geometry import Box
from untypeset.pdf.ink import Glyph, Ink, Rule, Shape
from untypeset.pixels.ocr.faces import Body, numbered_titles
from untypeset.pixels.ocr.marks import Print
from untypeset.pixels.ocr.mathematics import mark_mathematics
from untypeset.pixels.ocr.order import in_paint_order
from untypeset.pixels.ocr.strips import Strip
from untypeset.pixels.ocr.words import Word, find_words
from untypeset_models.lines import Character

BODY_POINTS = 10.0
SCRIPT_SHARE = 0.7
SCRIPT_RISE_EM = 0.36
LEAST_SPACE_EM = 0.25
THICKEST_RULE_EM = 0.2
MATH_FONT = Font("scanned mathematics", italic=True, math=True, face=Face.ITALIC)
# Stands for a tall mark that is in no line. Only the large model can name it.
TALL_MARK = Symbol(MATH_FONT, "|", math=True, hanging=True, char="|")

ReadLine = Callable[[Image.Image], list[Character]]


@dataclass(frozen=True, slots=True)
class Recovered:
    """The words' boxes are in pixels. `scale` is the ink's points to a pixel."""

    ink: Ink
    words: list[Word]
    scale: float

    @property
    def em(self) -> float:
        return BODY_POINTS / self.scale

    def pixels(self, box: Box) -> Box:
        return Box(*(edge / self.scale for edge in box))


def recover_ink(found: Print, strips: list[Strip], loose: list[Box], read: ReadLine) -> Recovered:
    """There must be at least one strip."""
    lines = [find_words(strip, read(strip.image(found)), found) for strip in strips]
    body = Body(lines, found.em)
    for line in lines:
        body.mark_faces(line)
    lines = [mark_mathematics(line, body.em * max(body.size_of(line), 1)) for line in lines]
    sizes = {line[0]: body.size_of(line) for line in lines}
    for number, title in numbered_titles(lines, body):
        number.math, number.bold, number.italic, sizes[number] = False, title.bold, title.italic, sizes[title]
    scale = BODY_POINTS / body.em
    height, width = found.grey.shape
    ink = Ink(_scaled(Box(0, 0, width, height), scale), 0, [], [], [], [], [], 0)
    parts = [(strip.box, line) for strip, line in zip(strips, lines, strict=True)] + [(box, []) for box in loose]
    ordered = in_paint_order(parts, body.em)
    for box, line in ordered:
        x0, y0, x1, y1 = _scaled(box, scale)
        if line:
            ink.glyphs += _glyphs(line, BODY_POINTS * sizes[line[0]], scale, len(ink.glyphs))
        elif min(box.width, box.height) < THICKEST_RULE_EM * body.em:
            ink.rules.append(Rule(x0, y0, x1, y1, len(ink.glyphs)))
        else:
            ink.glyphs.append(Glyph(TALL_MARK, x0, y0, x1, BODY_POINTS, x0, y0, x1, y1, len(ink.glyphs)))
    ink.rules += [Rule(*_scaled(box, scale), 0) for box in found.rules]
    ink.shapes += [Shape(*_scaled(box, scale), 0, None, bitmap=True) for box in found.drawings]
    return Recovered(ink, [word for _, line in ordered for word in line], scale)


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(edge * scale for edge in box))


def _glyphs(line: list[Word], size: float, scale: float, order: int) -> Iterator[Glyph]:
    """A word's characters share its width evenly, so that only the gaps between words are spaces."""
    end = None
    for word in line:
        box, text = _scaled(word.box, scale), _stand_in(word.text) if word.math else word.text
        start = box.x0 if end is None else end if word.attached else max(box.x0, end + LEAST_SPACE_EM * size)
        step = max(box.x1 - start, 0.1 * size) / len(text)
        y = word.baseline * scale - word.raised * SCRIPT_RISE_EM * size
        for at, char in enumerate(text):
            x, end = start + at * step, start + (at + 1) * step
            symbol = _symbol(char, word.math, word.bold, word.italic)
            own_size = size * (SCRIPT_SHARE if word.raised else 1)
            yield Glyph(symbol, x, y, end, own_size, x if at else box.x0, box.y0, min(end, box.x1), box.y1, order)
            order += 1


def _stand_in(formula: str) -> str:
    """Layout looks for relations, and must not take a formula apart at its brackets or stops."""
    return re.sub(r"^\W|\W$|[^A-Za-z0-9=<>+≤≥∈→]", "x", formula) or "x"


@lru_cache(maxsize=4096)
def _symbol(char: str, math: bool, bold: bool, italic: bool) -> Symbol:
    if math:
        return Symbol(MATH_FONT, char, math=True, char=char, face=Face.ITALIC)
    return Symbol(text_font(bold, italic), char, char=char)


@lru_cache
def text_font(bold: bool, italic: bool) -> Font:
    """Marked as Computer Modern so that its italic is not searched for variables: those have been found already."""
    return Font("scanned text", bold=bold, italic=italic, computer_modern=True)
