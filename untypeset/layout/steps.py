"""Find pseudocode that has no rules round it, by its bold keywords."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from untypeset.layout.line import Line

MIN_KEYWORD_LINES = 3
# How many plain statements may stand between two lines that open with a keyword.
MAX_STATEMENTS = 7

_KEYWORD = re.compile(
    r"(?i)(\d{1,3}:? )?(?:(?:for|foreach|while|if|else|end\w*|return|repeat|until|loop|begin|function|procedure)\b"
    r"|(?:inputs?|outputs?|data|result|require|ensure) ?:)"
)


def find_steps(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The start and end of each algorithm's lines."""
    groups: list[list[int]] = []
    for index, line in enumerate(lines):
        keyword = _KEYWORD.match(line.text)
        if (
            keyword
            and line.glyphs[len((keyword[1] or "").strip())].symbol.font.bold
            and not line.glyphs[0].symbol.font.monospace
        ):
            if not groups or not _in_one_algorithm(lines[groups[-1][-1] : index + 1]):
                groups.append([])
            groups[-1].append(index)
    for group in groups:
        if len(group) >= MIN_KEYWORD_LINES and len({round(line.x0) for line in lines[group[0] : group[-1] + 1]}) > 1:
            yield group[0], group[-1] + 1


def _in_one_algorithm(lines: Sequence[Line]) -> bool:
    close = all(lower.y0 - upper.y1 < 1.2 * upper.size for upper, lower in pairwise(lines))
    return close and len(lines) <= MAX_STATEMENTS + 2
