"""The image that the model is shown, and where on it there is print. Boxes here are in fractions of its size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from untypeset.document import Place
from untypeset.geometry import Box
from untypeset.pixels.region import PixelRegion
from untypeset_models.graphs import TILE_PIXELS
from untypeset_models.tiles import MOST_TILES_A_SIDE, Grid

WHOLE = Box(0, 0, 1, 1)
# On fewer tiles than this a side, the model invents text.
LEAST_TILES_A_SIDE = 2
# Print is where the grey changes by this much within two pixels. Unlike darkness, that ignores shadows and borders.
EDGE_CONTRAST = 48
# The model's boxes can be off by this much of the image.
BOX_SLACK = 0.004
# An em is taken as this part of the image's longer side: 10 points on a letter page.
EM = 1 / 80


@dataclass(frozen=True)
class Sheet:
    """`place` is the region's. It lies at `content` in the image, which may have a margin added."""

    image: Image.Image
    place: Place
    content: Box = WHOLE

    @classmethod
    def of(cls, region: PixelRegion) -> Self:
        """A small region is laid on blank paper, since stretching it over the least grid would make giant letters."""
        raster = region.raster
        image = Image.frombytes("RGB", (raster.width, raster.height), raster.samples)
        width, height = (max(side, LEAST_TILES_A_SIDE * TILE_PIXELS) for side in image.size)
        left, top = (width - image.width) // 2, (height - image.height) // 2
        paper = Image.new("RGB", (width, height), "white")
        paper.paste(image, (left, top))
        content = Box(left / width, top / height, (left + image.width) / width, (top + image.height) / height)
        return cls(paper, region.place, content)

    @property
    def grid(self) -> Grid:
        """As in training. A letter page squeezed into three columns of tiles loses a fifth of its formulas."""
        return Grid(*(min(ceil(side / TILE_PIXELS), MOST_TILES_A_SIDE) for side in self.image.size))

    @property
    def em(self) -> float:
        return EM * max(self.image.size)

    @cached_property
    def print(self) -> NDArray[np.bool_]:
        """For each pixel, whether it is on the edge of a stroke."""
        grey = np.asarray(self.image.convert("L"), np.int16)
        edges = np.zeros(grey.shape, np.bool_)
        edges[:, 1:-1] = np.abs(grey[:, 2:] - grey[:, :-2]) > EDGE_CONTRAST
        return edges

    def print_outside(self, boxes: Iterable[Box]) -> NDArray[np.bool_]:
        edges = self.print.copy()
        for box in boxes:
            left, top, right, bottom = self.pixels(box.grown(BOX_SLACK, BOX_SLACK))
            edges[top:bottom, left:right] = False
        return edges

    def has_print(self, box: Box) -> bool:
        left, top, right, bottom = self.pixels(box)
        return bool(self.print[top:bottom, left:right].any())

    def without(self, boxes: Iterable[Box]) -> Self:
        """A copy with these parts painted over."""
        image = self.image.copy()
        paper = tuple(int(level) for level in np.median(np.asarray(image)[::16, ::16], axis=(0, 1)))
        for box in boxes:
            ImageDraw.Draw(image).rectangle(self.pixels(box.grown(BOX_SLACK, BOX_SLACK / 2)), paper)
        return type(self)(image, self.place, self.content)

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Left, top, right and bottom: in order, and inside the image."""
        x0, y0, x1, y1 = _ordered(box, WHOLE)
        width, height = self.image.size
        return floor(x0 * width), floor(y0 * height), ceil(x1 * width), ceil(y1 * height)

    def fractions(self, left: float, top: float, right: float, bottom: float) -> Box:
        width, height = self.image.size
        return Box(float(left / width), float(top / height), float(right / width), float(bottom / height))

    def locate(self, box: Box | None) -> Place:
        """The place on the page. What has no box is somewhere in the region."""
        content, whole = self.content, self.place.box
        x0, y0, x1, y1 = _ordered(box or content, content)
        left, right = (whole.x0 + (x - content.x0) / content.width * whole.width for x in (x0, x1))
        top, bottom = (whole.y0 + (y - content.y0) / content.height * whole.height for y in (y0, y1))
        return Place(self.place.page, Box(left, top, right, bottom))


def runs(marked: NDArray[np.bool_], least_gap: float) -> list[tuple[int, int]]:
    """The stretches that hold marks, bridging gaps narrower than `least_gap`."""
    places = np.flatnonzero(marked)
    groups = np.split(places, np.flatnonzero(np.diff(places) > least_gap) + 1)
    return [(int(group[0]), int(group[-1]) + 1) for group in groups if len(group)]


def _ordered(box: Box, bounds: Box) -> Box:
    x0, x1 = sorted(min(max(x, bounds.x0), bounds.x1) for x in (box.x0, box.x1))
    y0, y1 = sorted(min(max(y, bounds.y0), bounds.y1) for y in (box.y0, box.y1))
    return Box(x0, y0, x1, y1)
