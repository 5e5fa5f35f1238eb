"""One round trip: formulas in running text, through TeX and the converter, and back."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import untypeset
from round_trip.compare import spelling
from round_trip.generate import Generator
from round_trip.setups import Setup
from untypeset.document import Document, Formula, InlineFormula, Text

_WORDS_TABLE = """
    the bound follows from this estimate because each term of our sum remains small while every other factor grows
    slowly and so we may replace it with its limit which gives the first claim since both sides agree there"""
_WORDS = _WORDS_TABLE.split()
_MARKER = re.compile(r"Case (\d+)")


class Case(NamedTuple):
    latex: str
    display: bool


class Outcome(NamedTuple):
    case: Case
    found: str
    right: bool
    doubtful: bool


def cases(seed: str, count: int) -> list[Case]:
    """As many displayed as inline."""
    generator = Generator(seed)
    return [Case(generator.display(), True) if n % 2 else Case(generator.inline(), False) for n in range(count)]


def body(formulas: list[Case]) -> str:
    """A numbered paragraph for each formula."""
    random = Random(len(formulas))

    def words(least: int, most: int) -> str:
        return " ".join(random.choices(_WORDS, k=random.randint(least, most)))

    return "\n\n".join(
        f"Case {number} shows that {words(2, 24)} "
        + (rf"\[ {case.latex} \]" if case.display else f"${case.latex}$" + random.choice(("", "", ",")))
        + f" {words(8, 20)}."
        for number, case in enumerate(formulas)
    )


def typeset(formulas: list[Case], setup: Setup, folder: Path) -> Path:
    source = rf"\documentclass{{article}}\usepackage{{amsmath}}{setup.preamble}\begin{{document}}"
    (folder / "trip.tex").write_text(f"{source}\n{body(formulas)}\n\\end{{document}}\n", "utf-8")
    subprocess.run([setup.engine, "-interaction=batchmode", "trip.tex"], cwd=folder, capture_output=True, check=True)
    return folder / "trip.pdf"


def judge(formulas: list[Case], pdf: Path, setup: Setup) -> list[Outcome]:
    """A case is right if its paragraph holds that one formula, of the right kind, and no other."""
    found: dict[int, list[Formula | InlineFormula]] = {}
    for number, formula in _numbered(untypeset.convert(pdf)):
        found.setdefault(number, []).append(formula)

    def spelled(latex: str) -> str:
        for one, other in setup.alike:
            latex = latex.replace(one, other)
        return spelling(latex)

    outcomes = []
    for number, case in enumerate(formulas):
        parts = found.get(number, [])
        readings = [(spelled(part.latex), isinstance(part, Formula)) for part in parts]
        right = readings == [(spelled(case.latex), case.display)]
        outcomes.append(Outcome(case, " ¦ ".join(part.latex for part in parts), right, any(p.doubt for p in parts)))
    return outcomes


def _numbered(document: Document) -> Iterator[tuple[int, Formula | InlineFormula]]:
    number = -1
    for block in document.blocks:
        if isinstance(block, Formula):
            yield number, block
        for span in block.all_spans():
            if isinstance(span, InlineFormula):
                yield number, span
            elif isinstance(span, Text) and (numbers := _MARKER.findall(span.text)):
                number = int(numbers[-1])
