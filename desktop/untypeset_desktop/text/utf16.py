"""Qt counts UTF-16 units where Python counts characters; 𝔸 and 😀 are two of the first and one of the second."""

import re
from bisect import bisect_left
from functools import lru_cache

_WIDE = re.compile("[\U00010000-\U0010ffff]")


@lru_cache(maxsize=4)
def _wide_offsets(text: str) -> list[int]:
    return [match.start() for match in _WIDE.finditer(text)]


def to_units(text: str, offset: int) -> int:
    return min(offset, len(text)) + bisect_left(_wide_offsets(text), offset)


def from_units(text: str, units: int) -> int:
    wide = _wide_offsets(text)
    return min(units - bisect_left(range(len(wide)), units, key=lambda index: wide[index] + index), len(text))
