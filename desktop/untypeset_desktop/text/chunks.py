"""Cut Markdown into parts that can be typeset alone, so that only those in view need be."""

import re
from bisect import bisect_right
from functools import lru_cache

FENCE = r"[ ]*(?:```|~~~)"
_ITEM = r"(?:[-*+]|\d{1,9}[.)]) "
_CHUNK = re.compile(
    "|".join(
        (
            r"^[ ]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ ]*(?P=fence).*|\Z)",
            rf"^{_ITEM}.*(?:\n(?![ \t]*$|{FENCE}|{_ITEM}).*)*",
            rf"^[ \t]*\S.*(?:\n(?![ \t]*$|{FENCE}).*)*",
        )
    ),
    re.MULTILINE,
)


@lru_cache(maxsize=4)
def chunk_starts(text: str) -> list[int]:
    """Each chunk runs to the start of the next. The first entry is 0, and the last the end of the text."""
    return [0, *[match.start() for match in _CHUNK.finditer(text)][1:], len(text)]


def chunk_index(text: str, offset: float) -> int:
    starts = chunk_starts(text)
    return max(min(bisect_right(starts, offset), len(starts) - 1) - 1, 0)


def chunk_at(text: str, offset: float) -> tuple[int, int]:
    index, starts = chunk_index(text, offset), chunk_starts(text)
    return starts[index], starts[index + 1]
