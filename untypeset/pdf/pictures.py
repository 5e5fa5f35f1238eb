"""Cut figures out of a page."""

import io

import pymupdf

from untypeset.document import Picture
from untypeset.geometry import Box

# 144 dpi: sharp at its natural size on a HiDPI screen.
PIXELS_PER_POINT = 2
MAX_SIDE_PIXELS = 2400
MARGIN_POINTS = 2


def cut_pictures(page: pymupdf.Page, boxes: list[Box]) -> list[Picture]:
    drawing = page.get_displaylist(annots=True) if boxes else None
    return [_encoded(_rendered(drawing, box.grown(MARGIN_POINTS, MARGIN_POINTS))) for box in boxes]


def _rendered(drawing: pymupdf.DisplayList, box: Box) -> pymupdf.Pixmap:
    scale = min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / max(box.width, box.height))
    return drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), clip=pymupdf.Rect(*box))


def _encoded(pixels: pymupdf.Pixmap) -> Picture:
    from PIL import Image

    file = io.BytesIO()
    Image.frombuffer("RGB", (pixels.width, pixels.height), pixels.samples_mv).save(file, "PNG", compress_level=1)
    return Picture(file.getvalue(), "png")
