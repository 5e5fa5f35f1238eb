"""A part of a page that only the model can read. Page workers make these, so nothing heavy is imported here."""

from dataclasses import dataclass
from typing import Literal

import pymupdf

from untypeset.document import Place
from untypeset.geometry import Box
from untypeset.pdf.raster import Raster, rasterize

LONGEST_SIDE_PIXELS = 2048

# A region that is known to hold one formula, or one table, gives one block of that kind.
Task = Literal["page", "formula", "table"]


@dataclass(frozen=True, slots=True)
class PixelRegion:
    place: Place
    raster: Raster
    task: Task = "page"


def whole_page(page: pymupdf.Page, number: int) -> PixelRegion:
    box = Box(*page.rect)
    return PixelRegion(Place(number, box), rasterize(page, LONGEST_SIDE_PIXELS / max(box.width, box.height)))
