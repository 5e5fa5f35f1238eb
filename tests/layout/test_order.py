import re

import pymupdf
import pytest
from support.pages import FILLER, blocks_of, markdown_of

from untypeset.assemble import assemble
from untypeset.document import Furniture, Paragraph
from untypeset.reading import OpenPdf

NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"]


def story(name, length):
    return f"{name} opens it. {FILLER * length}{name} closes it."


def paragraphs(path):
    return [block.text for block in blocks_of(path, Paragraph)]


@pytest.fixture(scope="module")
def journal(typeset):
    table = r"\begin{table}[t]\centering\begin{tabular}{lr}\hline Site&Flow\\\hline Weir&0.31\\\hline"
    table += r"\end{tabular}\caption{Two sites.}\end{table}"
    stories = [story(name, 12) for name in NAMES]
    preamble = (
        r"\usepackage[a5paper]{geometry}\usepackage{fancyhdr}\usepackage[switch]{lineno}"
        r"\pagestyle{fancy}\lhead{Quiet Rivers}\rhead{Under review}\setlength\linenumbersep{4pt}\sloppy"
    )
    body = r"\linenumbers " + "\n\n".join([*stories[:2], table, *stories[2:]])
    return typeset(body, preamble, documentclass=r"\documentclass[twocolumn]{article}", runs=2)


def test_paragraphs_are_joined_over_columns_pages_and_floats(journal):
    assert paragraphs(journal) == [story(name, 12) for name in NAMES]


def test_a_joined_paragraph_knows_each_of_its_places(journal):
    pages = [{place.page for place in block.places} for block in blocks_of(journal, Paragraph)]
    assert pages[0] == {1}
    assert any(len(numbers) == 2 for numbers in pages)


def test_heads_and_line_numbers_are_kept_in_the_document_only(journal):
    assert not re.search(r"Quiet|review|\d\d ", markdown_of(journal).replace("0.31", ""))
    assert any("Quiet Rivers" in block.text for block in blocks_of(journal, Furniture))


def test_a_page_reads_the_same_alone_and_in_any_order(journal):
    def read(pdf, number):
        return pdf.draft(number, style).finish(lambda region: [])

    whole = OpenPdf(journal)
    style = whole.style()
    pages = [read(whole, number) for number in range(1, whole.page_count + 1)]
    alone = [read(OpenPdf(journal), number) for number in range(whole.page_count, 0, -1)]
    assert alone == pages[::-1]
    assert assemble(alone) == assemble(pages)


def test_the_number_of_columns_may_change_down_a_page(typeset):
    one, two, three, four = (story(name, length) for name, length in zip(NAMES, (2, 6, 6, 2), strict=False))
    body = rf"{one}\begin{{multicols}}{{2}}{two}\end{{multicols}}\begin{{multicols}}{{3}}{three}\end{{multicols}}{four}"
    assert paragraphs(typeset(body, r"\usepackage{multicol}\sloppy")) == [one, two, three, four]


@pytest.mark.parametrize("order", ["right column first", "a line of each in turn"])
def test_columns_do_not_depend_on_paint_order(drawn, order):
    def line(side, index):
        return f"the {side} column goes on with yet another line {'abcdefghijkl'[index]}{side[0]}"

    def paint(page):
        places = [(side, index) for side in ("right", "left") for index in range(12)]
        for side, index in places if order == "right column first" else sorted(places, key=lambda p: (p[1], p[0])):
            page.insert_text((60 if side == "left" else 290, 200 + 13 * index), line(side, index), fontname="tiro")

    expected = [line(side, index) for side in ("left", "right") for index in range(12)]
    assert markdown_of(drawn(paint)).split() == " ".join(expected).split()


def test_a_stamp_and_a_watermark_are_furniture(drawn):
    def paint(page):
        page.insert_textbox((72, 200, 520, 500), FILLER * 5, fontname="tiro")
        page.insert_text((150, 260), "COPY", fontsize=70, fill_opacity=0.2)
        page.insert_text((35, 600), "arXiv:2701.00001v1 [math.AP] 4 Jan 2027", fontsize=20, rotate=90)
        page.insert_text(
            (150, 500), "DRAFT", fontsize=90, color=(0.8,) * 3, morph=(pymupdf.Point(150, 500), pymupdf.Matrix(45))
        )

    path = drawn(paint)
    assert markdown_of(path).strip() == (FILLER * 5).strip()
    assert len(blocks_of(path, Furniture)) == 3


def test_slides_keep_a_title_that_repeats(drawn):
    def slide(word):
        def paint(page):
            page.insert_text((40, 50), "Our results", fontsize=24)
            page.insert_text((40, 150), f"The flood of the year was {word} than we had expected.", fontsize=20)

        return paint

    markdown = markdown_of(drawn(*map(slide, ("larger", "later", "longer")), width=720, height=405))
    assert len(re.findall(r"(?m)^#+ Our results$", markdown)) == 3


def test_a_note_in_the_margin_stays_out_of_its_paragraph(typeset):
    body = rf"{FILLER * 3}Here\marginpar{{\scriptsize Changed in the second edition}} it goes on. {FILLER * 4}"
    assert paragraphs(typeset(body)) == [
        f"{FILLER * 3}Here it goes on. {FILLER * 4}".strip(),
        "Changed in the second edition",
    ]
