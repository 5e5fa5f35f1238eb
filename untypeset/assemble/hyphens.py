"""Decide for each hyphen at a line's end whether it belongs to its word."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from untypeset.document import Block, LineEndHyphen, Span, Spans, Text

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_WORD_AT_END = re.compile(r"[^\W_]+(?:-[^\W_]+)*$")
# A typesetter leaves at least this many letters on each side of a break.
MIN_LETTERS_AT_BREAK = 2
# English compounds that keep their hyphen nearly always start or end with one of these.
COMPOUND_STARTS = frozenset(
    "all cross well ill self half quasi non high low higher lower long short large small fine coarse real open "
    "first second third two three four five single left right so".split()
)
COMPOUND_ENDS = frozenset(
    "based known defined dimensional valued specific driven free like level order scale term time dependent "
    "independent invariant aware oriented related grained purpose step type bit byte layer world art".split()
)
# Words in their own right that far more often are the first or last syllable of another.
AFFIXES = frozenset(
    "a an as at be by con de do for he in inter is it log me no of on or out over per pre pro re sub sup the there to "
    "un under up us we where with how some any more can not able age ally ate ed er ing less ness ward ever fore "
    "set tion our its ten her his man".split()
)


def with_hyphens_settled(blocks: list[Block]) -> list[Block]:
    broken = {id(b) for b in blocks if any(isinstance(span, LineEndHyphen) for span in b.all_spans())}
    if not broken:
        return blocks
    settle = partial(_settled, _vocabulary(blocks))
    return [block.with_spans(settle) if id(block) in broken else block for block in blocks]


def _vocabulary(blocks: list[Block]) -> Counter[str]:
    """How often the document spells each word, leaving out the halves of broken ones."""
    spans = (span for block in blocks for span in (*block.all_spans(), None))
    text = "".join(s.text if isinstance(s, Text) else "ǀ" if isinstance(s, LineEndHyphen) else " " for s in spans)
    words = Counter(_WORD.findall(text.lower()))
    for compound in [word for word in words if "-" in word and "ǀ" not in word]:
        parts = compound.split("-")
        words.update(f"{left}-" for left in parts[:-1])
        words.update(f"-{right}" for right in parts[1:])
    return words


def _settled(words: Counter[str], spans: Spans) -> Spans:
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


def _hyphen(words: Counter[str], before: str, after: str) -> str:
    left, right = _WORD_AT_END.search(before[-60:]), _WORD.match(after)
    if not (left and right):
        return "-"
    if right[0] in ("and", "or") and not words[(left[0] + right[0]).lower()] and len(left[0]) > MIN_LETTERS_AT_BREAK:
        return "- "  # "pre- and post-"
    return "-" if _is_compound(words, left[0], right[0]) else ""


def _is_compound(words: Counter[str], left: str, right: str) -> bool:
    head, tail = left.rpartition("-")[2], right.partition("-")[0]
    first, second = head.lower(), tail.lower()
    hyphenated = words[f"{left}-{right}".lower()] + _forms(words, f"{first}-{second}")
    solid = words[f"{left}{right}".lower()] + _forms(words, first + second)
    if hyphenated or solid:
        return hyphenated > solid
    if not (head + tail).isalpha() or min(len(head), len(tail)) < MIN_LETTERS_AT_BREAK:
        return True
    if tail[0].isupper() != head.isupper():
        return True
    if first in COMPOUND_STARTS or second in COMPOUND_ENDS:
        return first not in AFFIXES and second not in AFFIXES
    both_words = bool(words[first] or words[f"{first}-"]) and bool(words[second] or words[f"-{second}"])
    if "-" in left + right:  # TeX breaks a word that has hyphens only at one of them
        return both_words or bool(words[first] or words[second]) or first in AFFIXES
    return both_words and first not in AFFIXES and second not in AFFIXES


def _forms(words: Counter[str], word: str) -> int:
    stem = word.removesuffix("s")
    return words[stem] + words[stem + "s"] + words[word + "-"] + words["-" + word]
