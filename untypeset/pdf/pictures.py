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
    if not boxes:
        return []
    drawing = page.get_displaylist(annots=True)
    return [_cut(drawing, box.grown(MARGIN_POINTS, MARGIN_POINTS)) for box in boxes]


def _cut(drawing: pymupdf.DisplayList, box: Box) -> Picture:
    from PIL import Image

    scale = min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / max(box.width, box.height))
    pixels = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), clip=pymupdf.Rect(*box))
    file = io.BytesIO()
    Image.frombuffer("RGB", (pixels.width, pixels.height), pixels.samples_mv).save(file, "PNG", compress_level=1)
    return Picture(file.getvalue(), "png")
