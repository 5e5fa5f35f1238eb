"""Read a scan's inline formulas with the large model, several to a tile, and check each against the OCR model's."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from PIL import Image

from untypeset.formula.signs import SIGNS
from untypeset.geometry import Box
from untypeset.pixels.crops import Crop, CropReading
from untypeset.pixels.latex import tidy_inline
from untypeset.pixels.ocr.bold import Weights
from untypeset.pixels.ocr.mathematics import has_script
from untypeset.pixels.ocr.simple import simple_latex
from untypeset.pixels.ocr.words import Word
from untypeset.pixels.prose import spelt

# So many rows, and marks, go on a tile: at first, and for what has to be read again.
ROUNDS = ((6, 45), (2, 20))
# How like the OCR model's characters a row must be, where the rows are as many as the formulas and where they are not.
LIKE_IN_PLACE = 0.45
LIKE_OUT_OF_PLACE = 0.6
FEW_MARKS = 3
RELATIONS = frozenset("=∈:<>≤≥")
SURE_OF_FIGURES = 0.9
SAME_SIZE_PIXELS = 1

_ARITHMETIC = re.compile(r"[\d.,%()+−=<>≤≥±×-]+")
_CHARACTERS = {sign.command: char for char, sign in reversed(SIGNS.items())}
_MARKUP = re.compile(r"\\(?:math\w+|boldsymbol|text\w*|operatorname|frac|left|right|[bB]igg?|q?quad|wide\w+|overline"
                     r"|hat|bar|tilde|vec|dot)\b|\\[ ,;!]|(?<!\\)[{}]|[_^\s]")  # fmt: skip


class Read(NamedTuple):
    latex: str
    doubt: str | None = None


def read_inline(
    words: Sequence[Word], page: Image.Image, em: float, weights: Weights, reading: CropReading
) -> dict[Word, Read]:
    read = {word: _as_recognized(word) for word in words if _is_arithmetic(word, em)}
    read |= {word: Read(latex) for word in words if word not in weights.heavy and (latex := simple_latex(word, em))}
    twins = {word: next(other for other in words if _is_same(word, other)) for word in words if word not in read}
    unread = list(dict.fromkeys(twins.values()))
    for most_rows, most_marks in ROUNDS:
        for stack in _stacks([word for word in unread if word not in read], most_rows, most_marks):
            rows, guessed = reading.rows([_crop(word, page, em) for word in stack])
            for word, row in _matched(stack, rows).items():
                read[word] = Read(
                    tidy_inline(_with_dots(row, word), weights.bold(guessed if word in weights.heavy else set()))
                )
    doubt = "its scripts and faces may be missing"
    return read | {word: read.get(twin) or _as_recognized(twin, doubt) for word, twin in twins.items()}


def _with_dots(row: str, word: Word) -> str:
    """The large model misses the dot of a small i, which the OCR model sees."""
    return re.sub(r"\\(?:iota|imath)\b", "i", row) if "i" in word.text and "ι" not in word.text else row


def _as_recognized(word: Word, doubt: str | None = None) -> Read:
    known = (char for char in word.text if char in SIGNS or (char.isascii() and char not in "\\^_"))
    return Read(tidy_inline(" ".join("\\" + char if char in "{}%#&$" else spelt(char) for char in known)), doubt)


def _is_arithmetic(word: Word, em: float) -> bool:
    return bool(_ARITHMETIC.fullmatch(word.text)) and word.probability > SURE_OF_FIGURES and not has_script(word, em)


def _is_same(word: Word, other: Word) -> bool:
    """A lone letter that comes again in the same size and weight is read once."""
    if word is other or word.text != other.text or not len(word.columns) == len(other.columns) == 1:
        return word is other
    a, b = word.box, other.box
    same_size = max(abs(a.width - b.width), abs(a.height - b.height)) <= SAME_SIZE_PIXELS
    return same_size and 0.88 < word.stroke / other.stroke < 1.13


def _stacks(words: list[Word], most_rows: int, most_marks: int) -> Iterator[list[Word]]:
    stack: list[Word] = []
    for word in words:
        if len(stack) == most_rows or (stack and sum(len(each.columns) for each in (*stack, word)) > most_marks):
            yield stack
            stack = []
        stack.append(word)
    if stack:
        yield stack


def _crop(word: Word, page: Image.Image, em: float) -> Crop:
    """Only its own marks, at their height over the baseline, which tells a c from a C."""
    box = word.box
    top, bottom = int(min(box.y0 - 1, word.baseline - 0.7 * em)), int(max(box.y1 + 1, word.baseline + 0.15 * em))
    image = Image.new("L", (int(box.width) + 2, bottom - top), "white")
    for column in word.columns:
        x0, y0, x1, y1 = map(int, Box.grown(column, 1, 1))
        image.paste(page.crop((x0, y0, x1, y1)), (x0 + 1 - int(box.x0), y0 - top))
    return Crop(image, em, max(len(word.columns), len(word.text)), word.text)


def _matched(words: list[Word], rows: list[str]) -> dict[Word, str]:
    likeness = [[_likeness(word.text, tidy_inline(row)) for row in rows] for word in words]
    if len(rows) == len(words):
        fits = [likeness[at][at] >= LIKE_IN_PLACE for at in range(len(words))]
        # A lone symbol that the OCR model misnamed is vouched for by the rows round it.
        held = [before and after for before, after in zip([True, *fits], [*fits[1:], True], strict=False)]
        return {
            word: row
            for word, row, fit, vouched in zip(words, rows, fits, held, strict=True)
            if fit or (vouched and len(_characters(tidy_inline(row))) <= len(word.columns) + 1 <= FEW_MARKS + 1)
        }
    found, start = {}, 0
    for word, scores in zip(words, likeness, strict=True):
        at = max(range(start, min(start + 3, len(rows))), key=scores.__getitem__, default=None)
        if at is not None and scores[at] >= LIKE_OUT_OF_PLACE:
            found[word], start = rows[at], at + 1
    return found


def _likeness(text: str, latex: str) -> float:
    """None at all where the model wrote much more, or less, than is there."""
    ours, theirs = unicodedata.normalize("NFKD", text).casefold(), _characters(latex)
    if not 0.6 * len(ours) - 1 <= len(theirs) <= 1.4 * len(ours) + 2:
        return 0.0
    # The equals sign that is drawn before a row can swallow its first letter.
    if ours[:1].isalnum() and theirs[:1] in RELATIONS:
        return 0.0
    return SequenceMatcher(None, ours, theirs).ratio()


def _characters(latex: str) -> str:
    bare = re.sub(r"\\[a-zA-Z]+", lambda command: _CHARACTERS.get(command[0], command[0]), _MARKUP.sub(" ", latex))
    return unicodedata.normalize("NFKD", re.sub(r"[\\\s]", "", bare).replace("…", "...")).casefold()
