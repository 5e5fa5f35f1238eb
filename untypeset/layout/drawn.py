"""Characters that are drawn, not set: TeX's underscore is a rule, and a browser's bullet is a path."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

from untypeset.fonts.symbol import Font, Symbol
from untypeset.geometry import Boxed
from untypeset.layout.line import Line
from untypeset.pdf.ink import Glyph, Rule, Shape

MIN_UNDERSCORE_EM, MAX_UNDERSCORE_EM = 0.2, 0.65
MIN_BULLET_EM, MAX_BULLET_EM = 0.2, 0.65
MAX_BULLET_GAP_EM = 1.6
# A page with more small shapes than this holds a plot.
MAX_BULLETS = 120


def with_underscores(glyphs: list[Glyph], rules: list[Rule]) -> tuple[list[Glyph], list[Rule]]:
    """The glyphs with the underscores among them, and the other rules."""
    found: list[Glyph] = []
    rest = []
    for rule in rules:
        index = bisect_left(glyphs, rule.order, key=lambda glyph: glyph.order) if rule.x1 - rule.x0 < 12 else None
        near = [] if index is None else [*found[-1:], *glyphs[max(index - 1, 0) : index + 1]]
        level = [
            g
            for g in near
            if not g.symbol.hanging and abs(rule.y1 - g.y) < 0.08 * g.size and rule.y1 - rule.y0 < 0.1 * g.size
        ]
        beside = [g for g in level if -0.02 * g.size < max(rule.x0 - g.end, g.x - rule.x1) < 0.6 * g.size]
        under = any(g.x < (rule.x0 + rule.x1) / 2 < g.end and abs(g.y - rule.y0) < g.size for g in near)
        if beside and not under and MIN_UNDERSCORE_EM < (rule.x1 - rule.x0) / beside[0].size < MAX_UNDERSCORE_EM:
            touching = [g for g in beside if abs(rule.x0 - g.end) < 0.15 * g.size]
            found.append(_glyph("_", rule, rule.order, (touching or level[::-1])[0]))
        else:
            rest.append(rule)
    return (sorted(glyphs + found, key=lambda glyph: glyph.order) if found else glyphs), rest


def find_bullets(shapes: list[Shape], fragments: list[Line]) -> dict[Line, Glyph]:
    """Each fragment that starts a line after a drawn bullet, with a glyph for that."""
    small = [s for s in shapes if s.x1 - s.x0 < 20 and 0.4 < (s.y1 - s.y0) / (s.x1 - s.x0 + 0.01) < 1.3]
    bullets = {}
    for shape in small if len(small) <= MAX_BULLETS else ():
        middle = (shape.y0 + shape.y1) / 2
        level = [
            f for f in fragments if 0.1 * f.size < f.baseline - middle < 0.55 * f.size and f.x1 > shape.x0 - f.size
        ]
        first = min(level, key=lambda f: f.x0, default=None)
        near = first and 0.15 < (first.x0 - shape.x1) / first.size < MAX_BULLET_GAP_EM
        if first and near and MIN_BULLET_EM < (shape.x1 - shape.x0) / first.size < MAX_BULLET_EM:
            bullets[first] = _glyph("•", shape, first.glyphs[0].order, first.glyphs[0])
    return bullets


def _glyph(text: str, ink: Boxed, order: int, neighbour: Glyph) -> Glyph:
    # LaTeX puts a kern of 0.06 em before an underscore.
    x = ink.x0 - 0.06 * neighbour.size
    symbol = _symbol(text, neighbour.symbol.font)
    return Glyph(symbol, x, neighbour.y, ink.x1, neighbour.size, ink.x0, ink.y0, ink.x1, ink.y1, order)


@lru_cache(maxsize=256)
def _symbol(text: str, font: Font) -> Symbol:
    return Symbol(replace(font, math=False) if font.math else font, text, char=text)
