"""Cut figures out of a page."""

import io

import pymupdf
from pymupdf import mupdf

from untypeset.document import Picture
from untypeset.geometry import Box

# 144 dpi: sharp at its natural size on a HiDPI screen.
PIXELS_PER_POINT = 2
MAX_SIDE_PIXELS = 2400
MARGIN_POINTS = 2
# MuPDF's smoothing rasterizer is quadratic in a path's length: a million segments take a minute, not a second.
MAX_SMOOTHED_SEGMENTS = 50_000
UNSMOOTHED = 10


def cut_pictures(page: pymupdf.Page, boxes: list[Box], longest_path: int = 0) -> list[Picture]:
    if not boxes:
        return []
    drawing = page.get_displaylist(annots=True)
    usual = mupdf.fz_graphics_aa_level()
    mupdf.fz_set_graphics_aa_level(UNSMOOTHED if longest_path > MAX_SMOOTHED_SEGMENTS else usual)
    try:
        return [_cut(drawing, box.grown(MARGIN_POINTS, MARGIN_POINTS)) for box in boxes]
    finally:
        mupdf.fz_set_graphics_aa_level(usual)


def _cut(drawing: pymupdf.DisplayList, box: Box) -> Picture:
    from PIL import Image

    scale = min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / max(box.width, box.height))
    pixels = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), clip=pymupdf.Rect(*box))
    file = io.BytesIO()
    Image.frombuffer("RGB", (pixels.width, pixels.height), pixels.samples_mv).save(file, "PNG", compress_level=1)
    return Picture(file.getvalue(), "png")
