"""Read a scanned page the quick way: the small OCR model gives its words, which are laid out as glyphs are, and the
large model is shown only the formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from PIL import Image, ImageDraw

from untypeset.assemble.english import is_english
from untypeset.document import (
    Block,
    Figure,
    Formula,
    Furniture,
    Heading,
    InlineFormula,
    Paragraph,
    Place,
    Reader,
    Span,
    Spans,
    Text,
)
from untypeset.formula.inline import is_unfinished
from untypeset.formula.inline.tokens import SHORT_WORDS
from untypeset.geometry import Box, around
from untypeset.glyphs.page import read_page
from untypeset.layout.sheet import Sheet as GlyphSheet
from untypeset.layout.style import measure_style
from untypeset.numbering import SECTION_NUMBER
from untypeset.pixels.blocks import blocks_of, picture_of
from untypeset.pixels.crops import Crop, CropReading
from untypeset.pixels.doctags import Number, location_tags
from untypeset.pixels.inline import Read, read_inline
from untypeset.pixels.line_numbers import margin_marks
from untypeset.pixels.ocr.bold import Weights, weigh_letters
from untypeset.pixels.ocr.figures import is_picture, with_whole_figures
from untypeset.pixels.ocr.fitness import is_legible
from untypeset.pixels.ocr.heads import running_lines
from untypeset.pixels.ocr.ink import BODY_POINTS, ReadLine, Recovered, recover_ink, text_font
from untypeset.pixels.ocr.marks import Print, find_print
from untypeset.pixels.ocr.strips import find_strips
from untypeset.pixels.ocr.words import Word
from untypeset.pixels.sheet import Sheet

# A page with more strips than this is a halftone or a map.
MOST_STRIPS = 1500
LARGEST_DUST_PIXELS = 8
# With a greater share of its pixels on edges, a page holds something, such as light type on a dark ground.
MOST_BLANK_EDGES = 0.003
# Stops, limits and thin brackets lie this near to what layout took for a display.
DISPLAY_REACH_EM = (0.8, 0.15)
LEAST_DISPLAY_INSET_EM = 0.8
UNSURE_OF_WORD = 0.5
MOST_HEADING_CHARACTERS = 70


def is_blank(sheet: Sheet) -> bool:
    """Whether it shows nothing but dust, shadows and the paper's edges, in which the large model would invent text."""
    found = find_print(sheet.image.reduce(2))
    marks = [mark for mark in found.marks if mark.height > LARGEST_DUST_PIXELS / 2]
    return not marks and not found.drawings and sheet.print.mean() < MOST_BLANK_EDGES


def read_scan(sheet: Sheet, reading: CropReading, pictures: bool = True) -> list[Block] | None:
    """None for a page that this way does not suit."""
    read_line = partial(reading.engine.read_line, cancelled=reading.cancelled)
    found = find_print(_without_line_numbers(sheet, read_line).image)
    strips, loose = find_strips(found)
    if not 0 < len(strips) <= MOST_STRIPS:
        return None
    recovered = recover_ink(found, strips, loose, read_line)
    blocks = with_whole_figures(_laid_out(recovered, sheet.place.page))
    if blocks is None:
        return None
    figures = [recovered.pixels(block.places[0].box) for block in blocks if is_picture(block)]
    if not is_legible(recovered, found.drawings, figures):
        return None
    weights = weigh_letters(recovered.words, found, recovered.em)
    return Scan(sheet, found, recovered, weights, reading).finished(blocks, pictures)


def _without_line_numbers(sheet: Sheet, read: ReadLine) -> Sheet:
    marks = margin_marks(sheet)
    images = (sheet.image.crop(sheet.pixels(mark.grown(0.002, 0.002))) for mark in marks)
    texts = ["".join(character.text for character in read(image)).strip() for image in images]
    steps = [int(b) - int(a) for a, b in pairwise(texts) if a.isdecimal() and b.isdecimal()]
    return sheet.without(marks) if sum(step in (1, 5, 10) for step in steps) > len(marks) / 2 else sheet


def _laid_out(recovered: Recovered, number: int) -> list[Block]:
    page = GlyphSheet.of(number, recovered.ink)
    style = replace(measure_style([page], {}), size=BODY_POINTS, font=text_font(False, False))
    return [_as_heading(block) or block for block in read_page(page, replace(style, running=running_lines(page)))]


def _as_heading(block: Block) -> Heading | None:
    """A scan does not show that a heading has a font of its own, so its number has to tell."""
    if type(block) is not Paragraph or len(block.text) > MOST_HEADING_CHARACTERS:
        return None
    number = SECTION_NUMBER.match(block.text)
    if not (number and number["dotted"] and re.fullmatch(r"[A-Z][^.]*\w", block.text[number.end() :])):
        return None
    spans = tuple(replace(s, bold=False, italic=False) if isinstance(s, Text) else s for s in block.spans)
    return Heading(spans, places=block.places)


@dataclass(frozen=True, slots=True)
class Scan:
    sheet: Sheet
    found: Print
    recovered: Recovered
    weights: Weights
    reading: CropReading

    def finished(self, blocks: list[Block], pictures: bool) -> list[Block]:
        """With their formulas read properly, and their places on the page."""
        blocks = [Formula((), places=block.places) if self._is_display(block) else block for block in blocks]
        spans = (span for block in blocks if not isinstance(block, Furniture) for span in block.all_spans())
        formulas = [w for span in spans if isinstance(span, InlineFormula) for w in self._words(span.places) if w.math]
        read = read_inline(formulas, Image.fromarray(self.found.grey), self.recovered.em, self.weights, self.reading)
        return [self._finished(block, read, pictures) for block in blocks]

    def _is_display(self, block: Block) -> bool:
        """Layout knows the names in a formula from words by their font, which a scan does not show."""
        if type(block) is not Paragraph or (block.inset or 0) < LEAST_DISPLAY_INSET_EM * BODY_POINTS:
            return False
        words = self._words(block.places)
        names = [word.text for word in words if not word.math]
        is_prose = any(name.lower() in SHORT_WORDS or re.fullmatch(r"[a-z]{4,}\W?", name) for name in names)
        states = any("=" in word.text or "→" in word.text for word in words)
        return states and not is_prose and not words[-1].text.endswith((".", ",", ":"))

    def _finished(self, block: Block, read: dict[Word, Read], pictures: bool) -> Block:
        boxes = [self.recovered.pixels(place.box) for place in block.places]
        if isinstance(block, Figure) and is_picture(block):
            block = replace(
                block, picture=picture_of(self.sheet, self.sheet.fractions(*boxes[0])) if pictures else None
            )
        elif isinstance(block, Formula | Figure):
            block = replace(self._display(block, boxes[0]), floats=block.floats)
        else:
            words = [word for word in self._words(block.places) if not word.math and len(word.text) > 1]
            unsure = any(word.probability < UNSURE_OF_WORD and not is_english(word.text.lower()) for word in words)
            block = block.with_spans(lambda spans: _joined(self._with_formulas(spans, read)))
            block = replace(block, doubt=block.doubt or ("a word was hard to read" if unsure else None))
        return replace(block, places=tuple(map(self._place, boxes)), reader=Reader.MODEL)

    def _place(self, pixels: Box) -> Place:
        return self.sheet.locate(self.sheet.fractions(*pixels))

    def _words(self, places: tuple[Place, ...]) -> list[Word]:
        boxes = [self.recovered.pixels(place.box).grown(1, 1) for place in places]
        return [word for box in boxes for word in self.recovered.words if box.holds(word.box)]

    def _with_formulas(self, spans: Spans, read: dict[Word, Read]) -> Iterator[Span]:
        """What the glyph reader took for one formula may be several, with words between them."""
        for span in spans:
            if not isinstance(span, InlineFormula):
                yield span
                continue
            for at, word in enumerate(self._words(span.places)):
                yield Text(" " * bool(at and not word.attached))
                if word in read and read[word].latex:
                    latex, doubt = read[word]
                    yield InlineFormula(latex, places=(self._place(word.box),), reader=Reader.MODEL, doubt=doubt)
                else:
                    yield Text(word.text, raised=word.raised)

    def _display(self, block: Block, box: Box) -> Block:
        em, sheet = self.recovered.em, self.sheet
        tags = {f"({line.tag})": line.tag for line in block.lines if line.tag} if isinstance(block, Formula) else {}
        numbers = [word for word in self.recovered.words if word.text in tags and box.holds(word.box)]
        reach = box.grown(*(em * each for each in DISPLAY_REACH_EM))
        marks = [mark for mark in self.found.marks if reach.holds(mark)]
        marks += [rule for rule in self.found.rules if rule.within(reach) == rule]
        marks = [mark for mark in marks if not any(word.box.holds(mark) for word in numbers)] or [box]
        element = self.reading.formula(self._crop(marks))
        element.raw = location_tags(sheet.fractions(*around(marks))) + element.text
        element.bold_letters = {each for each in self.weights.bold(element.bold_letters) if each in element.text}
        element.numbers = [Number(tags[w.text], sheet.fractions(*w.box), w.probability) for w in numbers]
        kept = Figure(picture_of(sheet, sheet.fractions(*box)), doubt="this formula could not be read")
        return next(iter(blocks_of([element], sheet)), kept)

    def _crop(self, marks: list[Box]) -> Crop:
        whole = around(marks).grown(2, 2)
        image = Image.fromarray(self.found.grey).crop(whole)
        mask = Image.new("1", image.size)
        for mark in marks:
            x0, y0, x1, y1 = mark.grown(3, 3)
            ImageDraw.Draw(mask).rectangle((x0 - whole.x0, y0 - whole.y0, x1 - whole.x0, y1 - whole.y0), 1)
        text = "".join(word.text for word in self.recovered.words if whole.holds(word.box))
        alone = Image.composite(image, Image.new("L", image.size, "white"), mask)
        return Crop(alone, self.recovered.em, len(marks), text)


def _joined(spans: Iterator[Span]) -> Spans:
    """The halves of a formula that was broken after an operator become one."""
    joined: list[Span] = []
    for span in spans:
        match joined[-2:], span:
            case [InlineFormula() as first, Text(" ")], InlineFormula() if is_unfinished(first.latex):
                latex, places = f"{first.latex} {span.latex}", first.places + span.places
                joined[-2:] = [replace(first, latex=latex, places=places, doubt=first.doubt or span.doubt)]
            case _, Text(""):
                pass
            case _:
                joined.append(span)
    return tuple(joined)
