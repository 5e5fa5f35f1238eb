"""Read what lies inside a box on a page, from its glyphs.

The whole page is read first, since its margins and its neighbours tell what a thing is. What the box holds whole is
taken from there, and only what it cuts through is read again alone.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from untypeset.document import Block, Figure, Formula, FormulaLine, Furniture, InlineFormula, Located, Paragraph, Place
from untypeset.fonts.symbol import UNKNOWN
from untypeset.formula.display import read_display
from untypeset.geometry import Box, around, turned
from untypeset.glyphs.page import read_page
from untypeset.layout.running import RunningLines
from untypeset.layout.sheet import Sheet
from untypeset.layout.style import DocumentStyle
from untypeset.pdf.ink import Glyph, Ink, Rule
from untypeset.trust import MAX_UNKNOWN_SHARE


def read_box(sheet: Sheet, place: Place, style: DocumentStyle) -> list[Block]:
    """Empty where the box holds no glyphs that can be read, so that only the model could tell what it shows."""
    ink = sheet.ink
    inside = _glyphs_in(ink, place)
    if sum(glyph.symbol.text == UNKNOWN for glyph in inside) > MAX_UNKNOWN_SHARE * len(inside):
        return []
    blocks = [block for block in read_page(sheet, style) if any(place.box.meets(box) for _, box in block.places)]
    for span in (span for block in blocks for span in block.all_spans()):
        if isinstance(span, InlineFormula) and inside and _own_glyphs(ink, span) == inside:
            return [Paragraph((span,), False, False, places=span.places)]
    # Where the boxes of two blocks overlap, the smaller has the glyph.
    owners = {glyph: block for block in sorted(blocks, key=_area, reverse=True) for glyph in _own_glyphs(ink, block)}
    parts: list[Block] = []
    for block in blocks:
        own = {glyph for glyph, owner in owners.items() if owner is block}
        if not isinstance(block, Figure) and own <= inside and (own or place.box.holds(block.places[0].box)):
            parts.append(block)
        elif own & inside and (len(blocks) == 1 or not isinstance(block, Figure)):
            parts += _read_part(block, _ink_of(ink, own & inside, turned(place.box, -ink.angle)), place, style)
    # Whoever draws a box round a running head wants that text.
    return [Paragraph(b.spans, False, False, places=b.places) if isinstance(b, Furniture) else b for b in parts]


def _read_part(block: Block, ink: Ink, place: Place, style: DocumentStyle) -> Iterator[Block]:
    in_formula = any(isinstance(s, InlineFormula) and set(ink.glyphs) <= _own_glyphs(ink, s) for s in block.all_spans())
    if isinstance(block, Formula) or in_formula:
        formula = read_display(ink.glyphs, ink.rules)
        tags = [line.tag for line in block.lines if line.tag] if isinstance(block, Formula) else []
        yield replace(formula, lines=tuple(_with_tag_apart(line, tags) for line in formula.lines), places=(place,))
    else:
        alone = replace(ink, rules=[]) if isinstance(block, Figure) else ink
        yield from read_page(Sheet.of(place.page, alone), replace(style, running=RunningLines()))


def _with_tag_apart(line: FormulaLine, tags: list[str]) -> FormulaLine:
    for tag in tags:
        if number := re.search(rf"(?:\s|&|\\q?quad)+\({re.escape(tag)}\)$", line.latex):
            return FormulaLine(line.latex[: number.start()], tag)
    return line


def _glyphs_in(ink: Ink, place: Place) -> set[Glyph]:
    box = turned(place.box, -ink.angle)
    return {glyph for glyph in ink.glyphs if box.holds(glyph)}


def _own_glyphs(ink: Ink, item: Located) -> set[Glyph]:
    return {glyph for place in item.places for glyph in _glyphs_in(ink, place)}


def _area(block: Block) -> float:
    return sum(place.box.area for place in block.places)


def _ink_of(ink: Ink, glyphs: set[Glyph], box: Box) -> Ink:
    """A table's rules are cut at the box, so that a part of the table is still one."""
    near = around(glyphs).grown(*[max(glyph.size for glyph in glyphs)] * 2).within(box)
    rules = [Rule(*around([rule]).within(near), rule.order) for rule in ink.rules if near.meets(rule)]
    return replace(ink, glyphs=[glyph for glyph in ink.glyphs if glyph in glyphs], slanted=[], rules=rules, shapes=[])
