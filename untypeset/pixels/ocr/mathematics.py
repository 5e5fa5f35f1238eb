"""Find the words of a scanned line that are mathematics. A scan has no fonts, so spelling, slant and scripts tell."""

import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from untypeset.assemble.english import is_english
from untypeset.formula.inline.tokens import SHORT_WORDS
from untypeset.formula.signs import NAMES
from untypeset.geometry import Box
from untypeset.numbering import EQUATION_NUMBER
from untypeset.pixels.ocr.faces import LEAST_LEAN
from untypeset.pixels.ocr.words import Word

# A script ends this far below the baseline, or this far above it, and is at least this tall.
LEAST_DROP_EM = 0.09
LEAST_RISE_EM = 0.25
LEAST_SCRIPT_EM = 0.26
TALLEST_STOP_EM = 0.36
SURE_OF_WORD = 0.6
MOST_VARIABLES = 3
LONGEST_NAME = 4
# From ink to ink, a thin space is narrower than this, and most word spaces are wider.
THIN_SPACE_EM = 0.31

_DESCENDING = frozenset("fgjpqyçJQ()[]{}/|@§;†‡$")
_OPERATOR = re.compile(r"[=<>+×·±∼~≤≥≠≈≡∈∉⊂⊆⊃⊇∪∩→←↦⇒⇔∘⊗⊕∧∨−|]|:=")
_NUMBER = re.compile(r"[-−+]?[\d.,/]*\d")
_APPLIED = re.compile(r"[^\W\d_][(\[](?!e?s\))")
_ADDRESS = re.compile(r"://|www\b|@|^doi", re.IGNORECASE)
_NAME_WITH_INITIAL = re.compile(r"[A-Z][a-z]+ [A-Z] [A-Z][a-z]")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_SUFFIX = re.compile(r"(?<=.)-(?:[A-Za-z][a-z]{3,}|th)$")


def mark_mathematics(line: list[Word], em: float) -> list[Word]:
    """The line's words, with each formula as one, and with what clings to a formula's ends as words of their own."""
    if len(line) == 1 and EQUATION_NUMBER.fullmatch(line[0].text):
        return line
    for word in line:
        word.text = re.sub(r"^[—–](?=\d)", "-", word.text)
    line[-1].text = re.sub(r"(?<=[a-z]{2})[−–]$", "-", line[-1].text)
    line = [part for word in line for part in _without_note_mark(word, em)]
    for before, word in zip([None, *line], line, strict=False):
        word.math = not word.raised and _is_mathematics(word, before, em)
    for left, word, right in zip(line, line[1:], line[2:], strict=False):
        if word.text in ("-", "–") and left.math and (right.math or _NUMBER.fullmatch(_core(right.text))):
            word.text, word.math = "−", True
        elif word.lean < LEAST_LEAN and _NAME_WITH_INITIAL.match(f"{left.text} {word.text} {right.text}"):
            word.math = False
    for _ in range(2):
        for left, right in (*pairwise(line), *reversed(list(pairwise(line)))):
            if _binds(left, right) or _is_applied(left, right, em):
                left.math = right.math = True
    return [part for word in _formulas_joined(line, em) for part in (_trimmed(word, em) if word.math else [word])]


def _core(text: str) -> str:
    return text.strip('.,;:!?()[]“”"‘’')


def _is_mathematics(word: Word, before: Word | None, em: float) -> bool:
    core = _SUFFIX.sub("", _core(word.text))
    if not word.text or any(map(_is_symbol, core)):
        return not _ADDRESS.search(core) and not core.endswith("++")
    letters = sum(map(str.isalpha, core))
    if not core or EQUATION_NUMBER.fullmatch(word.text.rstrip(".,;:")) or _ADDRESS.search(core):
        return False
    if _APPLIED.search(core) and not re.match(r"[A-Za-z]{4,}(?:\(\d{4}|\[\d)", core):
        return True
    if word.text.startswith("©") or _ORDINAL.fullmatch(core) or re.fullmatch(r"[A-Za-z][a-z]+-", word.text):
        return False
    if letters > MOST_VARIABLES and all(is_english(part) for part in re.findall(r"[^\W\d_]+", core.lower())):
        return False
    if has_script(word, em):
        return True
    if len(core) == 1 and core.isalpha():
        return _is_variable(core, word, before)
    short = 0 < letters <= MOST_VARIABLES and core.lower() not in SHORT_WORDS and not re.search(r"\w\.\w", core)
    is_word = len(core) == MOST_VARIABLES and core[1:].islower() and is_english(core.lower())
    return short and not is_word and (word.lean > LEAST_LEAN or word.probability < SURE_OF_WORD)


def _is_symbol(char: str) -> bool:
    greek = unicodedata.name(char, "").startswith(("GREEK", "SUBSCRIPT", "SUPERSCRIPT", "DOUBLE-STRUCK", "MATHEM"))
    return greek or unicodedata.category(char) == "Sm" or char in "{}^·"


def _is_variable(letter: str, word: Word, before: Word | None) -> bool:
    opens_sentence = before is None or before.raised or not (before.text[-1:].isalnum() or before.text.endswith(","))
    if letter == "A":
        return not opens_sentence and not word.bold and not (before and before.text.istitle() and len(before.text) > 4)
    if letter in "aI":
        return (word.lean > LEAST_LEAN and not word.italic) or (letter == "a" and word.text != "a")
    is_initial = letter.isupper() and word.text[1:2] == "." and word.lean < LEAST_LEAN
    is_marker = before is None and word.text[1:] in (".", ")") and word.lean < LEAST_LEAN
    return not (is_initial or is_marker)


def has_script(word: Word, em: float) -> bool:
    tall = [column for column in word.columns if column.height > LEAST_SCRIPT_EM * em]
    dropped = sum(column.y1 > word.level + LEAST_DROP_EM * em and column.y0 < word.level - 0.16 * em for column in tall)
    risen = sum(column.y1 < word.level - LEAST_RISE_EM * em for column in tall)
    quotes = sum(char in "'’‘" or 2 * (char in '"“”') for char in word.text)
    old_style_figures = _NUMBER.fullmatch(_core(word.text))
    return risen > 2 * quotes or (dropped > sum(char in _DESCENDING for char in word.text) and not old_style_figures)


def _without_note_mark(word: Word, em: float) -> list[Word]:
    """Raised figures after a word of prose or a stop, or before a word, are a footnote's mark."""
    text = unicodedata.normalize("NFKC", word.text)
    if match := re.fullmatch(r"(.*(?:[a-z]{4}|\D[.,;]))(\d{1,2}|[*†‡])([.,;]?)", text):
        start, end = len(word.columns) - len(match[2] + match[3]), len(word.columns) - len(match[3])
    elif match := re.fullmatch(r"()(\d{1,2}|[*†‡])([A-Z][A-Za-z]+.*)", text):
        start, end = 0, len(match[2])
    if not match or start < bool(match[1]) or end > len(word.columns) - bool(match[3]):
        return [word]
    if any(column.y1 > word.level - LEAST_RISE_EM * em for column in word.columns[start:end]):
        return [word]
    parts = zip(match.groups(), (word.columns[:start], word.columns[start:end], word.columns[end:]), strict=True)
    return [
        replace(word, text=text, columns=columns, raised=at == 1, attached=at > (not match[1]))
        for at, (text, columns) in enumerate(parts)
        if text
    ]


def _binds(left: Word, right: Word) -> bool:
    """Whether an operator, an open bracket or a function's name makes one formula of two neighbours."""
    if not (left.math or right.math) or left.raised or right.raised:
        return False
    other = right if left.math else left
    core = _core(other.text)
    is_operand = other.math or not core.isalpha() or core in NAMES or (len(core) <= 2 and core not in SHORT_WORDS)
    if _OPERATOR.fullmatch(left.text[-1:]) or _OPERATOR.match(right.text):
        return (is_operand or not is_english(core.lower())) and not left.text.endswith((".", ",", ";"))
    if left.math and re.fullmatch(r"\([a-zA-Z]\)\W?", right.text):
        return True
    if other.text in (":", "-", "/", "*", "...", "...,", ",", ".", ")", "(") and not other.attached:
        return True
    if left.math and _depth(left.text) > left.text.startswith("(") and is_operand:
        return True
    if right.math and _depth(right.text) < 0 < _depth(left.text) and not is_english(core.lower()):
        return True
    return right.math and (left.text in NAMES or left.text in (":", "-", "/"))


def _is_applied(name: Word, argument: Word, em: float) -> bool:
    return (
        argument.math
        and argument.text[:1] == "("
        and name.text.isalpha()
        and _is_close(name, argument, em)
        and name.text not in SHORT_WORDS
        and len(name.text) <= LONGEST_NAME
    )


def _is_close(left: Word, right: Word, em: float) -> bool:
    return right.box.x0 - left.box.x1 < THIN_SPACE_EM * em


def _depth(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _formulas_joined(line: list[Word], em: float) -> list[Word]:
    """A comma outside all brackets, or a full stop, ends a formula."""
    joined: list[Word] = []
    for word in line:
        last = joined[-1] if joined else None
        listed = last and (_depth(last.text) > 0 or ".." in last.text[-4:] + word.text[:2] or word.text == ".")
        close = last and last.text.endswith(",") and _is_close(last, word, em)
        if last and last.math and word.math and (listed or close or not last.text.endswith((",", ".", ";"))):
            joined[-1] = replace(last, text=last.text + word.text, columns=last.columns + word.columns)
        else:
            joined.append(word)
    return joined


def _trimmed(word: Word, em: float) -> list[Word]:
    """Stops, suffixes and the brackets of the sentence are not part of the formula."""
    text, columns, before, after = word.text, word.columns, list[Word](), list[Word]()
    while len(text) > 1 and len(columns) > 1:
        suffix = _SUFFIX.search(text)
        stop = text[-1] in ".," and columns[-1].height < TALLEST_STOP_EM * em and not text.endswith("..")
        if suffix and (count := _columns_from_hyphen(columns, em)):
            cut = len(suffix[0])
        elif stop or text[-1] in ";:”" or (text[-1] == ")" and _depth(text) < 0 and "=" not in text):
            count = cut = 1
        elif text[0] == "“" or (text[0] == "(" and _depth(text) > 0 and not _OPERATOR.match(text[-1])):
            before.append(replace(word, text=text[0], columns=columns[:1], math=False, attached=bool(before)))
            text, columns = text[1:], columns[1:]
            continue
        else:
            break
        after.insert(0, replace(word, text=text[-cut:], columns=columns[-count:], math=False, attached=True))
        text, columns = text[:-cut], columns[:-count]
    return [*before, replace(word, text=text, columns=columns, attached=word.attached or bool(before)), *after]


def _columns_from_hyphen(columns: list[Box], em: float) -> int:
    flat = (count for count in range(2, len(columns)) if columns[-count].height < LEAST_SCRIPT_EM * em / 1.5)
    return next(flat, 0)
