"""Match what the OCR model read in a strip with the strip's marks, word by word, and measure how each is set."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from untypeset.assemble.english import is_english
from untypeset.geometry import Box, around
from untypeset.pixels.ocr.marks import Print
from untypeset.pixels.ocr.strips import Strip
from untypeset_models.lines import Character

# A narrower gap is no space, whatever the model says. A wider one is, unless a stop or a slim letter accounts for it.
LEAST_SPACE_EM = 0.1
SPACE_AFTER_VARIABLE_EM = 0.15
SPACE_IN_WORD_EM = 0.3
SURE_SPACE_EM = 0.42
# The model places a character to within this.
SLACK_EM = 0.2
MOST_DRIFT_EM = 0.14
LEAST_STANDING_LETTERS = 15
ITALIC_SLOPE = 0.24


@dataclass(slots=True, eq=False)
class Word:
    """`columns` are its marks from left to right, with those that stand over each other as one."""

    text: str
    columns: list[Box]
    baseline: float
    probability: float
    lean: float = 0.0  # above zero, its strokes slant
    stroke: float = 0.0  # their thickness, in pixels
    drift: float = 0.0  # how far its own baseline lies below its line's, on a page that is not quite level
    italic: bool = False
    bold: bool = False
    math: bool = False
    raised: bool = False
    attached: bool = False  # no space comes before it

    @property
    def level(self) -> float:
        return self.baseline + self.drift

    @property
    def box(self) -> Box:
        return around(self.columns)


def find_words(strip: Strip, characters: list[Character], found: Print) -> list[Word]:
    columns, left = _columns(strip.marks), strip.window(found.em).x0
    words, start, read = [], 0, list[Character]()
    spaced = False
    for character in characters:
        if character.text.isspace():
            spaced = True
            continue
        lettered = read and (read[-1].text + character.text).isalpha()
        least = LEAST_SPACE_EM if spaced else SPACE_IN_WORD_EM if lettered else SURE_SPACE_EM
        slack = SLACK_EM * found.em * spaced
        if read and (
            cut := _cut(columns, start, read[-1].x + left - slack, character.x + left + slack, least * found.em)
        ):
            words.append(_word(read, columns[start:cut], strip, found))
            start, read = cut, []
        read.append(character)
        spaced = False
    words.append(_word(read, columns[start:], strip, found))
    _measure_drift(words, found.em)
    return [part for word in words for part in _without_variable(word, found.em)]


def _measure_drift(words: list[Word], em: float) -> None:
    feet = [(c.x0, c.y1 - w.baseline) for w in words if w.text.isalpha() and len(w.text) > 2 for c in w.columns]
    standing = [foot for foot in feet if abs(foot[1]) < MOST_DRIFT_EM * em]
    if len(standing) >= LEAST_STANDING_LETTERS:
        xs, drifts = np.transpose(standing)
        slope, start = np.polyfit(xs, drifts, 1)
        for word in words:
            word.drift = float(np.clip(start + slope * word.box.x0, drifts.min(), drifts.max()))


def _without_variable(word: Word, em: float) -> list[Word]:
    """The model can miss the narrow space after an italic letter, which leaves a word that is not one."""
    text, columns = word.text.rstrip(".,;:"), word.columns
    if len(columns) < 4 or columns[1].x0 - columns[0].x1 < SPACE_AFTER_VARIABLE_EM * em:
        return [word]
    if not (text.isalpha() and text[1:].islower()) or is_english(text.lower()) or not is_english(text[1:]):
        return [word]
    return [replace(word, text=text[0], columns=columns[:1]), replace(word, text=word.text[1:], columns=columns[1:])]


def _columns(marks: list[Box]) -> list[Box]:
    columns: list[Box] = []
    for mark in sorted(marks):
        if columns and columns[-1].x1 - mark.x0 > min(mark.width, columns[-1].width) / 2:
            columns[-1] = around([columns[-1], mark])
        else:
            columns.append(mark)
    return columns


def _cut(columns: list[Box], start: int, before: float, after: float, least_gap: float) -> int | None:
    """The column that starts a new word, if there is a space between the characters at `before` and `after`."""
    gaps = [
        (right.x0 - left.x1, at)
        for at, (left, right) in enumerate(pairwise(columns[start:]), start + 1)
        if before < (left.x1 + right.x0) / 2 < after
    ]
    gap, at = max(gaps, default=(0, None))
    return at if gap > least_gap else None


def _word(read: list[Character], columns: list[Box], strip: Strip, found: Print) -> Word:
    darkness = _darkness(around(columns), found)
    text, least = "".join(each.text for each in read), min((each.probability for each in read), default=0)
    return Word(
        _with_letter_doubled(text) if len(columns) > len(text) else text,
        columns,
        strip.baseline,
        least,
        _lean(darkness),
        _stroke(darkness),
    )


def _darkness(box: Box, found: Print) -> NDArray[np.floating]:
    x0, y0, x1, y1 = map(int, box.grown(1, 1))
    return np.pad(1 - found.grey[y0:y1, x0:x1] / np.float32(255), 1)


def lean_of(mark: Box, found: Print) -> float:
    return _lean(_darkness(mark, found))


def thickness(mark: Box, found: Print) -> float:
    """Of one letter's strokes, whichever way they run."""
    darkness = _darkness(mark, found)
    return float(2 * darkness.sum() / max(np.hypot(*np.gradient(darkness)).sum(), 1))


def _with_letter_doubled(text: str) -> str:
    """The model can read a doubled letter as one. That leaves a mark over, and a word that is not in the dictionary."""
    word = re.search(r"[A-Za-z]{5,}", text)
    if not word or is_english(word[0].lower()):
        return text
    doubled = {word[0][: at + 1] + word[0][at:] for at in range(1, len(word[0]))}
    known = [each for each in doubled if is_english(each.lower())]
    return text.replace(word[0], known[0]) if len(known) == 1 else text


def _lean(darkness: NDArray[np.floating]) -> float:
    """How much better the ink gathers along slanted lines than along upright ones."""
    ys, xs = np.indices(darkness.shape)

    def gathering(slope: float) -> float:
        sums = np.bincount(np.rint(xs + slope * ys).astype(np.intp).ravel(), darkness.ravel())
        return float((np.diff(sums) ** 2).sum()) + 1

    return float(np.log(gathering(ITALIC_SLOPE) / gathering(0)))


def _stroke(darkness: NDArray[np.floating]) -> float:
    """Ink for each edge across: blur changes neither."""
    return float(2 * darkness.sum() / max(np.abs(np.diff(darkness, axis=1)).sum(), 1))
