"""What the process that draws pages for the window does. It imports no Qt."""

from functools import lru_cache

import pymupdf

from untypeset.job import Job
from untypeset.pdf.raster import Raster, rasterize
from untypeset.pdf.source import open_pdf

Size = tuple[float, float]

# What a page that cannot be loaded is taken to be: a letter sheet.
UNKNOWN_SIZE_PT = (612.0, 792.0)
# Enough for a page across a 5K screen; a page shaped like a ribbon is drawn less sharply instead.
MAX_PIXELS = 40_000_000


@lru_cache(maxsize=1)
def _open(job: Job) -> pymupdf.Document:
    return open_pdf(job.path, job.password)


def wake() -> None:
    """Receiving this call makes a new process import PyMuPDF."""


def page_sizes(job: Job) -> list[Size]:
    _open.cache_clear()  # The file may have changed since it was last shown.
    pdf = _open(job)
    return [_size(pdf, index) for index in range(pdf.page_count)]


def _size(pdf: pymupdf.Document, index: int) -> Size:
    try:
        box = pdf[index].rect
    except Exception:  # MuPDF's errors share no base class with PyMuPDF's.
        return UNKNOWN_SIZE_PT
    return max(box.width, 1), max(box.height, 1)


def draw_page(job: Job, number: int, width_px: int) -> Raster:
    page = _open(job)[number - 1]
    return rasterize(page, min(width_px / page.rect.width, (MAX_PIXELS / page.rect.get_area()) ** 0.5))
