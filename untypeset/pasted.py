"""Find the formulas and tables that were pasted as pictures into a born-digital page."""

from collections.abc import Iterator, Sequence

import pymupdf

from untypeset.document import Block, Caption, Figure, Table
from untypeset.geometry import Box, around, overlap_across, overlap_down, turned
from untypeset.numbering import CAPTION_LABEL
from untypeset.pdf.ink import Ink
from untypeset.pdf.raster import rasterize
from untypeset.pixels.region import PixelRegion, Task

# As for a whole letter page.
PIXELS_PER_POINT = 2.6
MARGIN_POINTS = 2
# A caption this near is the picture's own.
CAPTION_REACH_POINTS = 40
TALLEST_FORMULA_POINTS = 130
# One bitmap covers this share of the figure, or it was drawn.
BITMAP_SHARE = 0.85


def with_pasted_text(page: pymupdf.Page, ink: Ink, blocks: Sequence[Block]) -> Iterator[Block | PixelRegion]:
    for block in blocks:
        region = _pasted(page, ink, block, blocks) if isinstance(block, Figure) and not block.labels else None
        yield region or block


def _pasted(page: pymupdf.Page, ink: Ink, figure: Figure, blocks: Sequence[Block]) -> PixelRegion | None:
    place = figure.places[0]
    bitmaps = (turned(around([shape]), ink.angle) for shape in ink.shapes if shape.bitmap)
    if not any(bitmap.within(place.box).area > BITMAP_SHARE * place.box.area for bitmap in bitmaps):
        return None
    if not (task := _expected(place.box, blocks)):
        return None
    from untypeset.textlike import looks_like_formula, looks_like_table

    raster = rasterize(page, PIXELS_PER_POINT, place.box.grown(MARGIN_POINTS, MARGIN_POINTS))
    looks_so = looks_like_table if task == "table" else looks_like_formula
    return PixelRegion(place, raster, task) if looks_so(raster) else None


def _expected(box: Box, blocks: Sequence[Block]) -> Task | None:
    """A table has a caption that says so, and a formula has none."""
    near = [block for block in blocks if block.places and _is_near(box, block.places[0].box)]
    labels = [CAPTION_LABEL.match(block.text) for block in near if isinstance(block, Caption)]
    if not labels:
        return "formula" if box.height < min(TALLEST_FORMULA_POINTS, box.width) else None
    is_table = all(label and label["table"] for label in labels)
    return "table" if is_table and not any(isinstance(block, Table) for block in near) else None


def _is_near(a: Box, b: Box) -> bool:
    return overlap_across(a, b) > 0 and overlap_down(a, b) > -CAPTION_REACH_POINTS
