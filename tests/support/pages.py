"""Pages that are drawn by hand, and short ways to read a PDF."""

from itertools import count

import pymupdf
import pytest

import untypeset
from untypeset.reading import OpenPdf

FILLER = "The gauge was read at dawn and again at dusk, and the two readings were averaged before they were written. "


def markdown_of(path, **options):
    return untypeset.convert(path).to_markdown(**options)


def blocks_of(path, kind):
    return [block for block in untypeset.convert(path).blocks if type(block) is kind]


def draft_of(path, number=1):
    pdf = OpenPdf(path)
    return pdf.draft(number, pdf.style())


def ink_of(path):
    return OpenPdf(path).sheet(1).ink


def text_of(ink):
    return "".join(glyph.symbol.text for glyph in ink.glyphs)


@pytest.fixture
def drawn(tmp_path):
    """`drawn(paint, ...)` is the path of a PDF with a page for each function, which is given that page."""
    numbers = count()

    def draw(*painters, width=595, height=842):
        pdf = pymupdf.open()
        for paint in painters:
            paint(pdf.new_page(width=width, height=height))
        path = tmp_path / f"drawn-{next(numbers)}.pdf"
        pdf.save(path)
        return path

    return draw
