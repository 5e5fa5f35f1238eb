"""Tell which letters a page's formulas set in bold. One letter is too small to tell by, but a page repeats it."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

import numpy as np

from untypeset.pixels.ocr.marks import Print
from untypeset.pixels.ocr.words import Word, lean_of, thickness
from untypeset.pixels.prose import spelt

# Against the letters of the prose: light Greek letters measure up to 1.02, and bold ones from 1.08.
HEAVY_SHARE = 1.05
LEAST_SEEN = 3
SAMPLED_WORDS = 100
LEAST_LETTER_EM = 0.4
# A bold Latin letter is upright, so one that leans this much is light.
SURE_LEAN = 0.35
# The OCR model has one character for both forms.
_VARIANTS = {"φ": ("\\phi", "\\varphi"), "ε": ("\\epsilon", "\\varepsilon")}


class Weights(NamedTuple):
    """As the large model spells them. It never writes Greek in bold, and only guesses at Latin."""

    bold_greek: frozenset[str]
    light_latin: frozenset[str]
    heavy: frozenset[Word]  # formulas in which some letter may be bold

    def bold(self, guessed: set[str]) -> set[str]:
        return (guessed - self.light_latin) | self.bold_greek


def weigh_letters(words: list[Word], found: Print, em: float) -> Weights:
    prose = [word for word in words if len(word.text) > 3 and not word.math][:SAMPLED_WORDS] or words
    heavy = HEAVY_SHARE * median(thickness(column, found) for word in prose for column in word.columns)
    thicknesses, leans, suspects = defaultdict(list), defaultdict(list), set()
    for word in (word for word in words if word.math):
        for char, column in zip(word.text, word.columns, strict=False):
            if char.isalpha() and (thick := thickness(column, found)) > heavy:
                suspects.add(word)
            if char.islower() and len(word.text) == len(word.columns) and column.height > LEAST_LETTER_EM * em:
                thicknesses[char].append(thick)
                leans[char].append(lean_of(column, found))
    seen = [char for char, each in thicknesses.items() if len(each) >= LEAST_SEEN]
    greek = (char for char in seen if "α" <= char <= "ω" and np.percentile(thicknesses[char], 30) > heavy)
    return Weights(
        frozenset(command for char in greek for command in _VARIANTS.get(char, (spelt(char),))),
        frozenset(char for char in seen if np.percentile(leans[char], 20) > SURE_LEAN),
        frozenset(suspects),
    )
