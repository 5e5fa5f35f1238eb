"""Read one page. What it gives depends on no other call, so pages can be read anywhere and in any order."""

from dataclasses import dataclass
from pathlib import Path

from untypeset.document import Block, Figure, Page, Place
from untypeset.pdf.raster import Raster


@dataclass(frozen=True, slots=True)
class PixelRegion:
    """A part of a page that only the model can read."""

    place: Place
    raster: Raster
