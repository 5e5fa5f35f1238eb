"""Decide for each hyphen at a line's end whether it belongs to its word."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

from untypeset.assemble.english import is_english
from untypeset.document import Block, LineEndHyphen, Span, Spans, Text

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_WORD_AT_END = re.compile(r"[^\W_]+(?:-[^\W_]+)*$")
# A typesetter leaves at least this many letters on each side of a break.
MIN_LETTERS_AT_BREAK = 2
# Forms of one word share this many letters after the break.
STEM_LETTERS = 5
# Words in their own right that far more often are the first or last syllable of another.
AFFIXES = frozenset(
    {"auto", "bi", "co", "con", "de", "dis", "eigen", "hyper", "in", "inter", "iso", "meta", "micro", "mono", "multi",
     "out", "over", "para", "per", "poly", "pre", "pro", "re", "semi", "sub", "super", "trans", "un", "under", "up",
     "able", "ability", "age", "ally", "ate", "ed", "er", "ers", "ing", "ion", "ions", "less", "ness", "or", "ted"}
)  # fmt: skip


class _Vocabulary:
    """How often the document spells each word, and each pair of words that a hyphen joins."""

    def __init__(self, blocks: list[Block]) -> None:
        spans = (span for block in blocks for span in (*block.all_spans(), None))
        # A letter that no text has holds the halves of a broken word together, so that neither counts.
        text = "".join(s.text if isinstance(s, Text) else "ǀ" if isinstance(s, LineEndHyphen) else " " for s in spans)
        self._counts = Counter(_WORD.findall(text.lower()))
        for compound in [word for word in self._counts if "-" in word]:
            parts = compound.split("-")
            self._counts.update([*parts, *(map("-".join, pairwise(parts)) if len(parts) > 2 else ())])
        self._sorted = sorted(self._counts)

    def count(self, word: str) -> int:
        return self._counts[word]

    def count_starting(self, start: str) -> int:
        return bisect_left(self._sorted, start + "ǀ") - bisect_left(self._sorted, start)


def with_hyphens_settled(blocks: list[Block]) -> list[Block]:
    broken = {id(b) for b in blocks if any(isinstance(span, LineEndHyphen) for span in b.all_spans())}
    if not broken:
        return blocks
    settle = partial(_settled, _Vocabulary(blocks))
    return [block.with_spans(settle) if id(block) in broken else block for block in blocks]


def _settled(words: _Vocabulary, spans: Spans) -> Spans:
    result: list[Span] = []
    for span, following in zip(spans, (*spans[1:], None), strict=False):
        before = result[-1] if result else None
        if not isinstance(span, LineEndHyphen):
            result.append(span)
        elif not isinstance(before, Text):
            result.append(Text("-"))
        elif not isinstance(following, Text):
            result[-1] = replace(before, text=before.text + "-")
        else:
            result[-1] = replace(before, text=before.text + _hyphen(words, before.text, following.text))
    return tuple(result)


def _hyphen(words: _Vocabulary, before: str, after: str) -> str:
    left, right = _WORD_AT_END.search(before[-60:]), _WORD.match(after)
    if not (left and right):
        return "-"
    solid = (left[0] + right[0]).lower()
    if (
        right[0] in ("and", "or")
        and not words.count(solid)
        and not is_english(solid)
        and len(left[0]) > MIN_LETTERS_AT_BREAK
    ):
        return "- "  # "pre- and post-"
    return "-" if _is_compound(words, left[0], right[0]) else ""


def _is_compound(words: _Vocabulary, left: str, right: str) -> bool:
    """The document's own spelling decides; then what a typesetter would never do; then the dictionary."""
    head, tail = left.rpartition("-")[2], right.partition("-")[0]
    first, second = head.lower(), tail.lower()
    for ending in (second, second[:STEM_LETTERS]) if len(second) > STEM_LETTERS else (second,):
        count = words.count if ending == second else words.count_starting
        hyphenated, solid = count(f"{first}-{ending}"), count(first + ending)
        if hyphenated != solid:
            return hyphenated > solid
    if not (head + tail).isalpha() or min(len(head), len(tail)) < MIN_LETTERS_AT_BREAK:
        return True
    if tail[0].isupper() != head.isupper():
        return True
    if is_english(first + second):
        return False
    halves = [bool(words.count(half)) or is_english(half) for half in (first, second)]
    if "-" in left + right:  # TeX breaks a word that has hyphens only at one of them
        return any(halves)
    if head.istitle() and len(tail) <= 4:  # a name, such as Woodbury
        return False
    return all(halves) and first not in AFFIXES and second not in AFFIXES and len(first) + len(second) > 6
