"""Every visible glyph ends in exactly one block."""

import pymupdf
from accounting import faults
from hypothesis import given, settings
from hypothesis import strategies as st

from untypeset.assemble import assemble
from untypeset.document import Page
from untypeset.glyphs.page import read_page
from untypeset.layout.sheet import Sheet
from untypeset.layout.style import measure_style
from untypeset.pdf.trace import Tracer
from untypeset.reading import OpenPdf
from untypeset.sample import SAMPLE_PDF

WORDS = ["x", "12", "(3)", "1.", "a)", "-", "=", "Figure 1:", "Table 2.", "Algorithm 1", "for", "[4]", "2.1 Methods",
         "the river runs down to the sea and then it stops", "well-", ". . . . 7", "Abstract", "*"]  # fmt: skip
X, Y = st.integers(4, 50).map(lambda x: 10 * x), st.integers(8, 40).map(lambda y: 6 * y)
TEXTS = st.tuples(
    X, Y, st.sampled_from(WORDS), st.sampled_from(["tiro", "tiit", "tibo", "cour"]), st.sampled_from([6, 10, 10, 17]),
    st.sampled_from([0, 0, 0, 0, 0, 90]),
)  # fmt: skip
STROKES = st.tuples(X, Y, st.sampled_from([(0, 60), (8, 0), (200, 0), (400, 0), (70, 50)]))


def test_the_sample_paper_is_accounted_for():
    pdf = OpenPdf(SAMPLE_PDF)
    style = pdf.style()
    assert [faults(pdf.sheet(number), style) for number in range(1, pdf.page_count + 1)] == [[]] * pdf.page_count


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(TEXTS, max_size=25), st.lists(STROKES, max_size=8))
def test_any_arrangement_of_text_and_rules_is_accounted_for(texts, strokes):
    page = pymupdf.open().new_page(width=595, height=320)
    for x, y, text, font, size, turn in texts:
        page.insert_text((x, y), text, fontname=font, fontsize=size, rotate=turn)
    for x, y, (across, down) in strokes:
        page.draw_line((x, y), (x + across, y + down), width=0.4)
    sheet = Sheet.of(1, Tracer().trace(page))
    style = measure_style([sheet], {})
    assert faults(sheet, style) == []
    markdown = assemble([Page.of(1, read_page(sheet, style))]).markdown()
    assert all(0 <= start < end <= len(markdown.text) for start, end in markdown.ranges.values())
