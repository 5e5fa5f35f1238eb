import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from untypeset.assemble import assemble
from untypeset.document import (
    Caption,
    Code,
    Figure,
    Footnote,
    Formula,
    Furniture,
    Heading,
    ListItem,
    Page,
    Paragraph,
    Place,
    Reader,
    Table,
    plain_text,
)
from untypeset.geometry import Box
from untypeset.pdf.raster import Raster
from untypeset.pixels.blocks import blocks_of
from untypeset.pixels.doctags import Transcript
from untypeset.pixels.numbers import with_numbers_joined
from untypeset.pixels.region import PixelRegion
from untypeset.pixels.sheet import Sheet

PAGE = Place(3, Box(0, 0, 500, 1000))
SHEET = Sheet(Image.new("RGB", (100, 200), "red"), PAGE)
AT = "<loc_50><loc_100><loc_450><loc_150>"


def blocks(*pieces, sheet=SHEET, pictures=True):
    transcript = Transcript()
    for piece in pieces:
        transcript.add(*(piece if isinstance(piece, tuple) else (piece,)))
    return blocks_of(with_numbers_joined(transcript.elements), sheet, pictures)


def markdown(tags):
    return assemble([Page.of(3, blocks(tags))]).to_markdown().strip()


def test_each_tag_becomes_its_kind_of_block_with_a_place():
    kinds = {
        "page_header": Furniture,
        "title": Heading,
        "text": Paragraph,
        "formula": Formula,
        "list_item": ListItem,
        "code": Code,
        "picture": Figure,
        "caption": Caption,
        "otsl": Table,
        "footnote": Footnote,
        "page_footer": Furniture,
    }
    read = blocks("<doctag>" + "\n".join(f"<{tag}>{AT}x</{tag}>" for tag in kinds) + "</doctag>")

    assert [type(block) for block in read] == list(kinds.values())
    assert {(block.reader, block.places, block.doubt) for block in read} == {
        (Reader.MODEL, (Place(3, Box(50, 200, 450, 300)),), None)
    }


def test_sections_stand_one_level_below_the_title():
    read = blocks("<title>A</title><section_header_level_1>B</section_header_level_1><section_header_level_2>C")
    assert [block.level for block in read] == [1, 2, 3]


def test_list_items_give_up_their_markers_and_keep_their_depth():
    read = blocks(
        "<ordered_list><list_item>1. One</list_item><unordered_list><list_item>• Two</list_item></unordered_list>"
        "<list_item>(b) Three</list_item></ordered_list>"
    )
    assert [(item.marker, item.depth, item.text) for item in read] == [
        ("1.", 0, "One"),
        ("", 1, "Two"),
        ("(b)", 0, "Three"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("If m$_{1}$ , then ( x ) holds .", "If $m_1$, then (x) holds."),
        ("the map φ$_{τ}$$^{2}$", r"the map $\varphi_\tau^2$"),
        ("10$^{-13}$ and Set$_{j}$", r"$10^{-13}$ and $\mathrm{Set}_j$"),
        ("from $5 to $10", r"from \$5 to \$10"),
        ("the 3$^{rd}$ time", "the 3<sup>rd</sup> time"),
    ],
)
def test_scripts_in_prose_become_inline_formulas(text, expected):
    assert markdown(f"<text>{AT}{text}</text>") == expected


def test_a_footnote_is_tied_to_its_mark():
    text = markdown("<text>They are distinct$^{6}$.</text><footnote>$^{6}$This is clear.</footnote>")
    assert text == "They are distinct[^6].\n\n[^6]: This is clear."


def test_code_keeps_its_lines_and_language():
    [code] = blocks(f"<code>{AT}<_Python_>if a < b:\n    go()\n</code>")
    assert (code.language, code.text) == ("python", "if a < b:\n    go()")


def test_a_figure_is_cut_from_the_raster_and_followed_by_its_caption():
    tags = f"<picture>{AT}<bar_chart><caption>{AT}Figure 1: Bars.</caption></picture>"
    figure, caption = blocks(tags)

    assert Image.open(io.BytesIO(figure.picture.data)).size == (80, 20)
    assert (figure.labels, caption.text) == ("", "Figure 1: Bars.")
    assert blocks(tags, pictures=False)[0].picture is None


def test_table_cells_span_columns_and_rows():
    [table] = blocks(
        f"<otsl>{AT}<ched>A<ched>B<lcel><nl><fcel>c<fcel>d<lcel><nl><ecel><ucel><xcel><nl><rhed>e<nl></otsl>"
    )
    assert table.header_rows == 1
    assert [[(plain_text(cell.spans), cell.columns, cell.rows) for cell in row] for row in table.rows] == [
        [("A", 1, 1), ("B", 2, 1)],
        [("c", 1, 1), ("d", 2, 2)],
        [("", 1, 1)],
        [("e", 1, 1), ("", 1, 1), ("", 1, 1)],
    ]


def test_a_number_level_with_a_formula_becomes_its_tag():
    [formula] = blocks(
        r"<formula><loc_100><loc_100><loc_300><loc_140>a = b \\ c = d</formula>"
        "<text><loc_420><loc_125><loc_440><loc_135>(2.1)</text>"
    )
    assert [line.tag for line in formula.lines] == [None, "2.1"]


def test_an_unlikely_token_is_a_doubt_but_an_unlikely_location_is_not():
    sure, unsure = blocks("<formula>", (AT, 0.1), "a</formula><formula>", AT, ("b", 0.1), "</formula>")
    assert (sure.doubt, unsure.doubt) == (None, "the model was unsure")


def test_a_letter_that_seems_bold_is_bold_throughout_its_formula_and_no_further():
    first, second = blocks("<formula>", (" z", 0.9, True), r" - \hat { z } ^ { l } \mathcal { z } \text {z}<formula>z")
    assert (first.latex, second.latex) == (r"\mathbf{z} - \hat{\mathbf{z}}^l\mathcal{z}\text{z}", "z")
    assert "bold" in first.doubt


def test_line_numbers_are_furniture():
    read = blocks("".join(f"<text>{number}</text>" for number in range(30, 40)) + "<text>Words</text><text>7</text>")
    assert [type(block) for block in read] == [Furniture] * 10 + [Paragraph] * 2


def test_places_in_a_small_region_ignore_the_paper_laid_round_it():
    region = PixelRegion(Place(1, Box(100, 100, 200, 150)), Raster(512, 256, bytes(512 * 256 * 3)))
    [block] = blocks("<text><loc_0><loc_250><loc_250><loc_500>Hm</text>", sheet=Sheet.of(region))
    assert block.places == (Place(1, Box(100, 125, 150, 150)),)


ELEMENTS = (
    "text title section_header_level_6 formula list_item unordered_list code picture caption otsl footnote doctag"
)
SQUARES = ["<fcel>", "<ecel>", "<ched>", "<lcel>", "<ucel>", "<xcel>", "<nl>"]
PIECES = [
    *(f"<{slash}{tag}>" for tag in ELEMENTS.split() for slash in ("", "/")),
    *(
        AT,
        "<loc_0>",
        "<loc_499>",
        "<loc_9999>",
        "<loc_",
        "$",
        "$_{",
        "$^{1}$",
        "}$",
        "{",
        "(1)",
        "\\",
        "&",
        "\n",
        "1. ",
    ),
    *SQUARES,
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30))
def test_any_tokens_give_blocks_on_the_page_that_can_be_written(pieces):
    read = blocks(*pieces, "<text>The end.")

    for block in read:
        [(page, box)] = block.places
        assert page == 3
        assert 0 <= box.x0 <= box.x1 <= 500
        assert 0 <= box.y0 <= box.y1 <= 1000
    assert "The end." in assemble([Page.of(3, read)]).to_markdown()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*SQUARES, "w"]), max_size=30))
def test_any_table_fills_its_grid_once_and_keeps_its_text(pieces):
    [table] = blocks("<otsl><fcel>w", *pieces)
    filled = set()
    for top, row in enumerate(table.rows):
        for cell in row:
            left = min(column for column in range(99) if (top, column) not in filled)
            squares = {(top + down, left + across) for down in range(cell.rows) for across in range(cell.columns)}
            assert not squares & filled
            filled |= squares

    assert len(filled) == len(table.rows) * (max(column for _, column in filled) + 1)
    assert plain_text(table.all_spans()).count("w") == pieces.count("w") + 1
