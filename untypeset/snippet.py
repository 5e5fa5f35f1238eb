"""Read what lies inside a box on a page, from its glyphs."""

from dataclasses import replace

from untypeset.document import Block, Figure, Furniture, Paragraph, Place
from untypeset.fonts.symbol import UNKNOWN
from untypeset.geometry import Box, around, turned
from untypeset.glyphs.page import read_page
from untypeset.layout.running import RunningLines
from untypeset.layout.sheet import Sheet
from untypeset.layout.style import DocumentStyle
from untypeset.pdf.ink import Ink, Rule
from untypeset.trust import MAX_UNKNOWN_SHARE


def read_box(ink: Ink, place: Place, style: DocumentStyle) -> list[Block]:
    """Empty where the box holds no glyphs that can be read, so that only the model could tell what it shows."""
    inside = _ink_within(ink, turned(place.box, -ink.angle))
    glyphs = [*inside.glyphs, *(glyph for run in inside.slanted for glyph in run.glyphs)]
    if not glyphs or sum(glyph.symbol.text == UNKNOWN for glyph in glyphs) > MAX_UNKNOWN_SHARE * len(glyphs):
        return []
    # Whoever draws a box round a running head, or round the labels of a figure, wants that text.
    blocks = read_page(Sheet.of(place.page, inside), replace(style, running=RunningLines(), decorations=frozenset()))
    if all(isinstance(block, Figure) for block in blocks):
        blocks = read_page(Sheet.of(place.page, replace(inside, shapes=[], rules=[])), style)
    return [Paragraph(b.spans, False, False, places=b.places) if isinstance(b, Furniture) else b for b in blocks]


def _ink_within(ink: Ink, box: Box) -> Ink:
    runs = (replace(run, glyphs=[g for g in run.glyphs if box.holds(run.box_of(g))]) for run in ink.slanted)
    return replace(
        ink,
        glyphs=[glyph for glyph in ink.glyphs if box.holds(glyph)],
        slanted=[run for run in runs if run.glyphs],
        # A table's rules are cut at the box, so that a part of the table is still one.
        rules=[Rule(*around([rule]).within(box), rule.order) for rule in ink.rules if box.meets(rule)],
        shapes=[shape for shape in ink.shapes if box.holds(shape)],
    )
