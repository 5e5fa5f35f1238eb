"""Turn a page, or a part of it, into pixels."""

from typing import NamedTuple

import pymupdf

from untypeset.geometry import Box


class Raster(NamedTuple):
    """RGB bytes, row by row, without padding."""

    width: int
    height: int
    samples: bytes


def rasterize(page: pymupdf.Page, scale: float, box: Box | None = None) -> Raster:
    """`scale` is pixels to a point."""
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), clip=box and pymupdf.Rect(*box))
    return Raster(pixels.width, pixels.height, pixels.samples)
