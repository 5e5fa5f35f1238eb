"""Trace a page: every glyph, rule and shape that shows on it."""

from collections import Counter

import pymupdf
from pymupdf import mupdf

from untypeset.geometry import Box, turned
from untypeset.pdf.device import WHITE_LEVEL, Recorder
from untypeset.pdf.ink import Ink, Link, Run
from untypeset.pdf.typefaces import Typefaces
from untypeset.pdf.visibility import paint_that_matters, visible_glyphs

LINK_SCHEMES = ("http://", "https://", "mailto:")


class Tracer:
    """Traces the pages of one document, and remembers its fonts."""

    def __init__(self) -> None:
        self._typefaces = Typefaces()

    def trace(self, page: pymupdf.Page) -> Ink:
        ink = self._trace(page, 0)
        by_angle = Counter({0: len(ink.glyphs)})
        for run in ink.slanted:
            by_angle[run.angle] += len(run.glyphs)
        angle = max((0, 90, 180, 270), key=by_angle.__getitem__)
        return self._trace(page, angle) if angle else ink

    def _trace(self, page: pymupdf.Page, angle: int) -> Ink:
        box = turned(Box(*page.rect), -angle)
        recorder = Recorder(box, self._typefaces)
        matrix, cookie = mupdf.fz_rotate(-angle), mupdf.FzCookie()
        mupdf.fz_run_page_contents(page.this, recorder, matrix, cookie)
        mupdf.fz_run_page_widgets(page.this, recorder, matrix, cookie)
        # A reader's notes and highlights are not the author's text, but a box drawn over text does hide it.
        runs, rules, shapes = recorder.runs, recorder.rules, recorder.shapes
        recorder.runs, recorder.rules, recorder.shapes = [], [], []
        mupdf.fz_run_page_annots(page.this, recorder, matrix, cookie)
        mupdf.fz_close_device(recorder)

        paint = paint_that_matters(shapes + recorder.shapes)
        shown = [Run(visible_glyphs(run, paint), run.angle, run.colour, run.clip) for run in runs]
        return Ink(
            box=box,
            angle=angle,
            glyphs=[glyph for run in shown if not run.angle for glyph in run.glyphs],
            slanted=[run for run in shown if run.angle and run.glyphs],
            rules=rules,
            shapes=[shape for shape in shapes if shape.colour is None or min(shape.colour) < WHITE_LEVEL],
            links=_links(page, angle),
            longest_path=recorder.longest_path,
            hidden=recorder.invisible + sum(len(a.glyphs) - len(b.glyphs) for a, b in zip(runs, shown, strict=True)),
        )


def _links(page: pymupdf.Page, angle: int) -> list[Link]:
    """Web and mail links. They are read from the annotations, since MuPDF's own list resolves every citation too."""
    links = []
    pdf_page = mupdf.pdf_page_from_fz_page(page.this)
    annotations = mupdf.pdf_dict_gets(pdf_page.obj(), "Annots")
    for index in range(mupdf.pdf_array_len(annotations)):
        annotation = mupdf.pdf_array_get(annotations, index)
        url = mupdf.pdf_to_text_string(mupdf.pdf_dict_getp(annotation, "A/URI"))
        if url.lower().startswith(LINK_SCHEMES):
            to_page = mupdf.FzMatrix()
            mupdf.pdf_page_transform(pdf_page, mupdf.FzRect(), to_page)
            rect = mupdf.fz_transform_rect(mupdf.pdf_to_rect(mupdf.pdf_dict_gets(annotation, "Rect")), to_page)
            links.append(Link(turned(Box(rect.x0, rect.y0, rect.x1, rect.y1), -angle), url))
    return links
