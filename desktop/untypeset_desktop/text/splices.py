"""Differences between texts, and the merge of two sets of them."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

TOKEN = re.compile(r"\s*(?:\w+|#+|\S)|\s+")
WORD = re.compile(r"\w+")
# Comparing word by word is quadratic: longer texts than about two pages are told apart by their ends alone.
MOST_COMPARISONS = 6000**2


class Splice(NamedTuple):
    """Put `text` in the place of `[start:end]`. A list of splices is in order, and refers to the text before any."""

    start: int
    end: int
    text: str

    def shifted(self, by: int) -> "Splice":
        return Splice(self.start + by, self.end + by, self.text)


def narrowed(old: str, splice: Splice) -> Splice:
    """The same change, without what it leaves as it was at either end."""
    before, after = old[splice.start : splice.end], splice.text
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    return Splice(splice.start + head, splice.end - tail, after[head : len(after) - tail])


def differences(old: str, new: str) -> list[Splice]:
    if not old or not new or len(old) * len(new) > MOST_COMPARISONS:
        return [narrowed(old, Splice(0, len(old), new))] * (old != new)
    return [narrowed(old, splice) for splice in _changed_words(old, new)]


def _changed_words(old: str, new: str) -> list[Splice]:
    if old == new:
        return []
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    offsets = list(accumulate(map(len, before), initial=0))[head:]
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    return [
        Splice(offsets[i], offsets[j], "".join(after[k:m]))
        for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind != "equal"
    ]


def applied(text: str, splices: Sequence[Splice]) -> str:
    pieces, done = [], 0
    for splice in splices:
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join(pieces) + text[done:]


def moved(offset: int, splices: Sequence[Splice], *, past_insertion: bool = False) -> int:
    """Where an offset is after the splices. Text put exactly there comes after it, unless `past_insertion`."""
    growth = 0
    for start, end, text in splices:
        if offset < start or (offset == start and not (past_insertion and start == end)):
            break
        if offset < end:
            return start + growth + len(text)
        growth += len(text) - (end - start)
    return offset + growth


def merged(base: str, users: str, ours: str) -> str:
    """The user's version, with those of our changes that leave the user's alone.

    Where both changed the same place the user's version stands, but words that we bring are put after it: they are
    the rest of a paragraph from the next page, and would otherwise be lost.
    """
    if users == base:
        return ours
    edits = differences(base, users) if ours != base else []
    changes = []
    for words in _changed_words(base, ours):
        start, end, text = narrowed(base, words)
        if not any(edit.start < end and start < edit.end for edit in edits):
            start, end = moved(start, edits, past_insertion=True), moved(end, edits, past_insertion=start == end)
            changes.append(Splice(start, end, text))
        elif len(WORD.findall(words.text)) > len(WORD.findall(base[words.start : words.end])):
            end = moved(words.end, edits, past_insertion=True)
            changes.append(Splice(end, end, words.text))
    return applied(users, changes)


def _shared_start(a: Sequence[str], b: Sequence[str]) -> int:
    return next((index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
