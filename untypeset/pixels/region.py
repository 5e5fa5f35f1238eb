"""A part of a page that only the model can read. Page workers make these, so nothing heavy is imported here."""

from dataclasses import dataclass

import pymupdf

from untypeset.document import Place
from untypeset.geometry import Box
from untypeset.pdf.raster import Raster, rasterize

LONGEST_SIDE_PIXELS = 2048


@dataclass(frozen=True, slots=True)
class PixelRegion:
    place: Place
    raster: Raster


def whole_page(page: pymupdf.Page, number: int) -> PixelRegion:
    box = Box(*page.rect)
    return PixelRegion(Place(number, box), rasterize(page, LONGEST_SIDE_PIXELS / max(box.width, box.height)))
