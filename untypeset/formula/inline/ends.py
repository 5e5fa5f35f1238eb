"""Take the sentence's own punctuation off the ends of a run, and tell whether a formula is left."""

import re

from untypeset.formula.inline.tokens import Sort, Token
from untypeset.formula.signs import NAMES
from untypeset.formula.tree import Kind

# No sentence puts more marks than this round a formula.
MAX_TRIMS = 12
_IN_NUMBERS = frozenset(".,%−+")


def trimmed(run: list[Token]) -> list[Token]:
    for _ in range(MAX_TRIMS):
        if not run or (run[0].text in "[]" and run[-1].text in "[]" and _is_interval(run)):
            break
        if _ends_loosely(run):
            run = run[:-1]
        elif _starts_loosely(run):
            run = run[1:]
        elif _is_aside(run):
            run = run[1:-1]
        else:
            break
    return run


def is_formula(run: list[Token]) -> bool:
    if not any(token.sure for token in run):
        # Arithmetic in the text's own font shows only in the spaces round its signs.
        signs = [token for token in run[1:-1] if token.text in "=+<>×" and not token.tight]
        return any(sign.space and not sign.word_space and not sign.glyphs[0].spaced for sign in signs)
    first = run[0]
    if len(run) == 1 and first.sort is Sort.WORD and len(first.text) > 3 and _is_bare(first) and not first.font.sans:
        return first.text in NAMES
    if _is_plain_number(run):
        return False
    # The oldest text fonts have no braces, and borrow those of formulas.
    return any((token.sure and token.text not in "{}") or token.sort is Sort.NUMBER for token in run)


def _is_bare(token: Token) -> bool:
    """It has neither a script nor an accent."""
    return sum(len(glyph.symbol.char) for glyph in token.glyphs) == len(token.text)


def _is_plain_number(run: list[Token]) -> bool:
    """Such a number reads the same as text. A bold 0 or 1 is a vector."""
    if len(run) == 1 and run[0].font.bold and run[0].text in "01":
        return False
    if not all(_is_bare(token) and (token.sort is Sort.NUMBER or token.text in _IN_NUMBERS) for token in run):
        return False
    has_digits = any(token.sort is Sort.NUMBER for token in run)
    return not any(token.text in "−+" for token in run[has_digits:]) and (has_digits or len(run) < 3)


def _ends_loosely(run: list[Token]) -> bool:
    last = run[-1]
    if last.text == ".":
        stops = "".join(token.text for token in run[-4:])
        return not stops.endswith("...") or stops == "...."
    if last.kind is Kind.PUNCTUATION or (last.text == ":" and (last.tight or not last.sure)):
        return True
    if last.sure:
        return False
    if last.kind is Kind.CLOSE:
        return _depth(run) < 0
    if last.kind is Kind.OPEN:
        return not _is_interval(run)
    return last.text == "/" or (last.text == "!" and last.font.italic)


def _starts_loosely(run: list[Token]) -> bool:
    first = run[0]
    if first.kind is Kind.PUNCTUATION:
        return True
    if first.sure:
        return False
    return _depth(run) > 0 if first.kind is Kind.OPEN else first.kind is Kind.CLOSE or first.text in "./:!%"


def _depth(run: list[Token]) -> int:
    """How many more brackets open than close."""
    is_interval = _is_interval(run)
    return sum(token.nesting for token in run if not (is_interval and token.text in "[]"))


def _is_interval(run: list[Token]) -> bool:
    """Square brackets may face either way, as in ]0, 1[."""
    marks = "".join(token.text for token in run if token.text in ("[", "]", ",", ";"))
    return bool(re.fullmatch(r"(?:[][][,;][][])+", marks))


def _is_aside(run: list[Token]) -> bool:
    """Whether it is a formula in the parentheses of the text: (n = 5), and not (x, y) or (a + b)."""
    first, last = run[0], run[-1]
    if first.text + last.text != "()" or first.sure or last.scripted:
        return False
    depth, outer = 0, []
    for token in run[1:-1]:
        depth += token.nesting
        if depth < 0:
            return False
        if not depth:
            outer.append(token)
    if any(token.kind is Kind.PUNCTUATION for token in outer):
        return False
    return len(outer) == 1 or any(token.kind is Kind.RELATION and token.text != ":" for token in outer)
