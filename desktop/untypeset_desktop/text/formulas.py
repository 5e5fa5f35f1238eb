"""Find formulas in Markdown as it has been edited."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from untypeset_desktop.text.chunks import chunk_at

# As in Pandoc: no space just inside the dollar signs, and no digit straight after the closing one.
INLINE_FORMULA = r"\$(?![\s$])(?P<inline>(?:\\.|[^\\$\n]|\n(?!\s*\n))+?)(?<!\s)\$(?!\d)"
DISPLAY_FORMULA = r"\$\$(?P<display>(?:\\.|[^\\\n]|\n(?!\s*\n))+?)\$\$"
CODE_SPAN = r"(?P<ticks>`+)[^\n]+?(?P=ticks)"
ESCAPE = r"\\."
TAG = re.compile(r"\s*\\tag\*?\{((?:[^{}]|\{[^{}]*\})*)\}")

_CODE_BLOCK = r"^[ ]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ ]*(?P=fence)|\Z)"
# Whatever comes first hides the dollar signs inside it.
_SCANNER = re.compile(
    "|".join((_CODE_BLOCK, ESCAPE, CODE_SPAN, DISPLAY_FORMULA, INLINE_FORMULA)), re.DOTALL | re.MULTILINE
)
_NUMBERED_ROWS = re.compile(r"\\(begin|end)\{(align|gather)\*?\}")


class Found(NamedTuple):
    """The range takes in the dollar signs, and `latex` does not."""

    start: int
    end: int
    latex: str
    display: bool


def formulas_in(text: str, start: int = 0, end: int | None = None) -> Iterator[Found]:
    for match in _SCANNER.finditer(text, start, len(text) if end is None else end):
        if latex := match["display"] or match["inline"]:
            yield Found(*match.span(), unindented(latex), bool(match["display"]))


def formula_at(text: str, offset: int) -> Found | None:
    """The formula that holds or touches this offset."""
    return next((f for f in formulas_in(text, *chunk_at(text, offset)) if f.start <= offset <= f.end), None)


def unindented(latex: str) -> str:
    return "\n".join(line.strip() for line in latex.strip().splitlines())


def without_numbers(latex: str) -> str:
    """Rows that stood in `align*` for the sake of their numbers go back into `aligned`, which fits any formula."""
    return _NUMBERED_ROWS.sub(r"\\\1{\2ed}", TAG.sub("", latex)).strip()
