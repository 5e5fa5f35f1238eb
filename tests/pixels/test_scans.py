"""The quick way through a scan, on typeset pages that are degraded to look scanned."""

import io
from dataclasses import replace

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageDraw, ImageFilter

from untypeset.assemble import assemble
from untypeset.document import Figure, Formula, Page, Paragraph, Place, Reader, Table, plain_text
from untypeset.geometry import Box
from untypeset.pdf.raster import Raster
from untypeset.pixels.crops import CropReading
from untypeset.pixels.ocr.simple import simple_latex
from untypeset.pixels.ocr.words import Word
from untypeset.pixels.reader import Reading
from untypeset.pixels.region import PixelRegion
from untypeset.pixels.scan import read_scan
from untypeset.pixels.sheet import Sheet
from untypeset.pixels.upright import quarter_turns
from untypeset_models.engine import never

DPI = 186
PROSE = """A stone that is dropped from a tower falls faster and faster, whatever it may weigh, so long as the air does
    not hold it back on its way to the ground. """


def scanned(pdf):
    pixels = pymupdf.open(pdf)[0].get_pixmap(dpi=DPI, colorspace=pymupdf.csGRAY)
    image = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
    image = image.rotate(0.6, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.4))
    image.point(lambda level: 15 + 0.9 * level).save(jpeg := io.BytesIO(), "JPEG", quality=70)
    return Image.open(jpeg)


def region_of(image):
    box = Box(0, 0, image.width * 72 / DPI, image.height * 72 / DPI)
    return PixelRegion(Place(2, box), Raster(*image.size, image.convert("RGB").tobytes()), "scan")


class SmallModelOnly:
    """The real OCR model, with no large one behind it."""

    def __init__(self, engine):
        self.read_line = engine.read_line


def quickly(engine, pdf):
    return read_scan(Sheet.of(region_of(scanned(pdf))), CropReading(SmallModelOnly(engine), never, print))


def markdown(blocks):
    return assemble([Page.of(2, blocks)]).to_markdown()


def test_a_faint_scan_is_read(engine, typeset):
    faint = scanned(typeset(PROSE * 12)).point(lambda level: 190 + level // 5)
    assert markdown(Reading(engine).region(region_of(faint))).count("dropped from a tower") == 12


def test_a_scan_gives_prose_with_inline_formulas_and_numbered_displays(engine, typeset):
    body = rf"""\pagestyle{{myheadings}}\markright{{Journal of Stones}}\setcounter{{page}}{{41}}
        \section{{Falling stones}} {PROSE}
        For any $v \in \mathcal{{V}}$ and each $\hat{{p}}$ it has covered the distance
        \begin{{equation}} s = \frac{{g t^2}}{{2}}, \end{{equation}} which is more than we thought. {PROSE}"""
    pdf = typeset(body)

    blocks = Reading(engine).region(region_of(scanned(pdf)))

    text = markdown(blocks)
    assert text.startswith("## 1 Falling stones\n\nA stone that is dropped")
    assert r"For any $v \in \mathcal{V}$ and each $\hat{p}$ it has" in text
    assert r"s = \frac{gt^2}{2}, \tag{1}" in text
    assert {block.reader for block in blocks} == {Reader.MODEL}
    [formula] = (block for block in blocks if isinstance(block, Formula))
    assert formula.places[0].box.grown(5, 5).holds(pymupdf.open(pdf)[0].search_for("(1)")[0])


def test_simple_formulas_and_footnotes_need_no_large_model(engine, typeset):
    text = markdown(quickly(engine, typeset(rf"{PROSE} Then $x_1$ is near again.\footnote{{Not always so.}} {PROSE}")))

    assert "Then $x_1$ is near again.[^1] A stone" in text
    assert "[^1]: Not always so." in text


def test_two_columns_are_read_in_turn_and_broken_words_are_joined(engine, typeset):
    body = rf"\twocolumn First comes this. {PROSE * 2}\newpage Second comes that. {PROSE * 2}"
    text = " ".join(markdown(quickly(engine, typeset(body))).split())

    assert text == " ".join(f"First comes this. {PROSE * 2} Second comes that. {PROSE * 2}".split())


def test_a_table_and_a_figure_are_set_apart(engine, typeset):
    body = rf"""{PROSE}\begin{{center}}\begin{{tabular}}{{lrr}}\hline Kind of stone & Mass & Price \\ \hline
        Granite & 12 & 3.5 \\ Marble & 17 & 8.25 \\ \hline\end{{tabular}}\end{{center}}{PROSE}
        \begin{{figure}}[h]\centering\rule{{5cm}}{{3cm}}\caption{{The tower at night.}}\end{{figure}}"""
    table, figure = (block for block in quickly(engine, typeset(body)) if isinstance(block, Table | Figure))

    assert [plain_text(cell.spans) for cell in table.rows[2]] == ["Marble", "17", "8.25"]
    assert Image.open(io.BytesIO(figure.picture.data)).size == pytest.approx((366, 220), rel=0.15)


def test_a_page_with_a_listing_is_left_to_the_large_model(engine, typeset):
    listing = "\\begin{verbatim}\nwhile falling and not landed:\n    print(height_above_ground)\n\\end{verbatim}"
    assert quickly(engine, typeset(PROSE + listing)) is None


@pytest.mark.parametrize("turns", range(4))
def test_a_turned_scan_is_set_upright(engine, typeset, turns):
    assert quarter_turns(scanned(typeset(PROSE)).rotate(90 * turns, expand=True), engine.read_line) == turns


def test_places_on_a_sideways_scan_lead_back_to_it(engine, typeset):
    pdf = typeset(PROSE * 2, preamble=r"\pagestyle{empty}")
    page = pymupdf.open(pdf)[0]
    x0, y0, x1, y1 = page.search_for("dropped")[0]

    [paragraph] = Reading(SmallModelOnly(engine)).region(region_of(scanned(pdf).rotate(90, expand=True)))

    assert isinstance(paragraph, Paragraph)
    assert paragraph.text.startswith("A stone that is dropped")
    assert paragraph.places[0].box.grown(5, 5).holds(Box(y0, page.rect.width - x1, y1, page.rect.width - x0))


@pytest.mark.parametrize("task", ["scan", "page"])
def test_a_blank_scan_with_dust_a_shadow_and_a_black_edge_gives_nothing(task):
    rng = np.random.default_rng(1)
    paper = np.linspace(190, 245, 1580) + rng.normal(0, 4, (2048, 1580))
    image = Image.fromarray(paper.clip(0, 255).astype(np.uint8))
    ImageDraw.Draw(image).rectangle((0, 0, 30, 2048), 20)
    for x, y in rng.integers(100, 1500, (40, 2)):
        ImageDraw.Draw(image).ellipse((x, y, x + 3, y + 3), 30)

    assert Reading(engine=None).region(replace(region_of(image), task=task)) == []


@pytest.mark.parametrize(
    ("top", "bottom", "latex"), [(69, 100, "n^2"), (105, 136, "n_2"), (77, 120, "n2"), (50, 120, None)]
)
def test_a_characters_height_makes_it_a_script_or_leaves_it_to_the_large_model(top, bottom, latex):
    word = Word("n2", [Box(0, 93, 30, 120), Box(32, top, 52, bottom)], baseline=120, probability=1)
    assert simple_latex(word, em=60) == latex
