"""Drop the glyphs that nobody can see: clipped away, painted over, or in the colour of what lies under them."""

from collections.abc import Sequence

from untypeset.geometry import Box, Boxed
from untypeset.pdf.ink import Colour, Glyph, Run, Shape

PAPER: Colour = (1.0, 1.0, 1.0)
# Colours that differ by less than this in every channel look the same.
MIN_CONTRAST = 0.04
# A glyph of which this share is painted over cannot be read.
COVERED_SHARE = 0.8
# Type smaller than this is a speck at any zoom that a reader would use.
MIN_SIZE_POINTS = 0.5
# Only so many shapes, the largest, are held against each glyph.
MAX_SHAPES = 300


def paint_that_matters(shapes: Sequence[Shape]) -> list[Shape]:
    """The shapes that can hide a glyph or lie under one, in paint order."""
    fills = sorted((s for s in shapes if s.filled), key=lambda s: (s.x0 - s.x1) * (s.y1 - s.y0))
    return sorted(fills[:MAX_SHAPES], key=lambda shape: shape.order)


def visible_glyphs(run: Run, paint: Sequence[Shape]) -> list[Glyph]:
    glyphs, (left, top, right, bottom) = run.glyphs, run.clip
    if run.angle:
        return [g for g in glyphs if run.clip.holds(box := run.box_of(g)) and _shows(g, box, run.colour, paint)]
    left, top, right, bottom = 2 * left, 2 * top, 2 * right, 2 * bottom
    glyphs = [
        g for g in glyphs if left <= g.x0 + g.x1 <= right and top <= g.y0 + g.y1 <= bottom and g.size >= MIN_SIZE_POINTS
    ]
    if not glyphs or _alike(run.colour, PAPER):
        return [g for g in glyphs if _shows(g, g, run.colour, paint)]
    first = glyphs[0].order
    threats = [s for s in paint if s.opaque and (s.order > first or _alike(s.colour, run.colour))]
    if not threats:
        return glyphs
    x0, y0 = min(s.x0 for s in threats), min(s.y0 for s in threats)
    x1, y1 = max(s.x1 for s in threats), max(s.y1 for s in threats)
    return [g for g in glyphs if g.y1 < y0 or g.y0 > y1 or g.x1 < x0 or g.x0 > x1 or _shows(g, g, run.colour, paint)]


def _shows(glyph: Glyph, box: Boxed, colour: Colour | None, paint: Sequence[Shape]) -> bool:
    x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
    ink = Box(box.x0, box.y0, box.x1, box.y1)
    for shape in reversed(paint):
        if not (shape.y0 <= y <= shape.y1 and shape.x0 <= x <= shape.x1):
            continue
        if shape.order <= glyph.order:
            if not _alike(shape.colour, colour):
                return True
            if shape.opaque:
                return False
        elif shape.opaque and ink.within(shape).area >= COVERED_SHARE * ink.area:
            return False
    return not _alike(colour, PAPER)


def _alike(a: Colour | None, b: Colour | None) -> bool:
    return a is not None and b is not None and max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2])) < MIN_CONTRAST
