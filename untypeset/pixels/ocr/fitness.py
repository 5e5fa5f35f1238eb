"""Tell whether the small OCR model and geometry have made enough of a page, or the large model must read all of it."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from untypeset.geometry import Box
from untypeset.pixels.ocr.ink import Recovered
from untypeset.pixels.ocr.words import Word

SURE_OF_WORD = 0.8
# Of the marks outside figures and formulas, this share must be in words that are sure.
LEAST_SURE_SHARE = 0.85
# With less prose than this, nothing shows what the body type is.
LEAST_WORDS = 12
# Typewriter letters keep their pitch to within this. So many lines of them are a listing.
PITCH_SLACK_EM = 0.045
LEAST_PITCH_EM = 0.49
LEAST_EVEN_SHARE = 0.7
LEAST_TYPED_STEPS = 12
MOST_TYPED_LINES = 1


def is_legible(recovered: Recovered, drawings: list[Box], figures: list[Box]) -> bool:
    """Not if the type is strange or blurred, if a drawing is in no figure, or if there is a listing."""
    prose = [w for w in recovered.words if not w.math and not any(figure.holds(w.box) for figure in figures)]
    sure = [word for word in prose if word.probability > SURE_OF_WORD]
    return (
        sum(len(word.text) > 2 and word.text.isalpha() for word in sure) >= LEAST_WORDS
        and sum(len(word.columns) for word in sure) > LEAST_SURE_SHARE * sum(len(word.columns) for word in prose)
        and all(any(figure.holds(drawing) for figure in figures) for drawing in drawings)
        and _typed_lines(recovered.words, recovered.em) <= MOST_TYPED_LINES
    )


def _typed_lines(words: list[Word], em: float) -> int:
    steps = defaultdict[float, list[float]](list)
    for word in words:
        if abs(len(word.text) - len(word.columns)) <= 1 and sum(map(str.isalpha, word.text)) > len(word.text) / 2:
            steps[word.baseline] += list(np.diff([(column.x0 + column.x1) / 2 for column in word.columns]))
    lines = (np.divide(line, em) for line in steps.values() if len(line) >= LEAST_TYPED_STEPS)
    return sum(_keeps_pitch(line) for line in lines)


def _keeps_pitch(steps_em: NDArray[np.floating]) -> bool:
    pitch = np.median(steps_em)
    return bool(pitch > LEAST_PITCH_EM and (abs(steps_em - pitch) < PITCH_SLACK_EM).mean() > LEAST_EVEN_SHARE)
