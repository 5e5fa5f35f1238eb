"""Grow formulas from their sure tokens, by the spaces that TeX puts inside a formula and not between words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from untypeset.formula.inline.boxes import admit_boxed_words
from untypeset.formula.inline.evidence import SHORT_WORDS, is_product
from untypeset.formula.inline.tokens import THIN_SPACE_EM, TIGHT_EM, Sort, Token
from untypeset.formula.signs import NAMES, OTHER_NAMES
from untypeset.formula.tree import Kind

# No space inside a formula is wider than \qquad and a word space.
MAX_SPACE_EM = 2.5
QUAD_EM = 0.8
# Brackets that hold more tokens than this are not trusted to hold one formula.
MAX_BRACKETED = 40
_OPERANDS = (Sort.SIGN, Sort.NUMBER)
# No sentence puts more marks than this round a formula.
MAX_TRIMS = 12
_BRACKETS = (Kind.OPEN, Kind.CLOSE)
_ENDINGS = ("s", "th", "st", "nd", "rd")
_BULLETS = frozenset("•∘∗⋆⋅▶▷⊳◊♢★■□✓−†‡")
_PROOF_ENDS = frozenset("□■∎◀◁⊲♢◊")
_IN_NUMBERS = frozenset(".,%−+")


def formula_runs(tokens: list[Token]) -> Iterator[list[Token]]:
    _set_aside_ornaments(tokens)
    _mark_spaced_signs(tokens)
    _bind_brackets(tokens)
    for left, right in pairwise(tokens):
        _admit_placeholder(left, right)
        right.bound |= left.text + right.text in ("=:", "::") and right.tight
    _admit_words(tokens)
    if any(token.boxed for token in tokens):
        admit_boxed_words(tokens)
    run: list[Token] = []
    for token in tokens:
        usable = token.sort is not Sort.PROSE and (token.sort is not Sort.WORD or token.sure or token.admitted)
        if run and not (usable and _links(run[-1], token)):
            if _is_formula(run := _trimmed(run)):
                yield run
            run = []
        if usable:
            run.append(token)
    if _is_formula(run := _trimmed(run)):
        yield run


def _set_aside_ornaments(tokens: list[Token]) -> None:
    """A bullet that starts a paragraph, and the sign that ends a proof."""
    if len(tokens) > 1 and tokens[0].text in _BULLETS and tokens[1].gap > 0.3 and not tokens[0].scripted:
        tokens[0].sort = Sort.PROSE
    for token, after in pairwise(tokens):
        if (
            token.text == "\\"
            and after.gap < 0.05
            and after.sort is Sort.WORD
            and len(after.text) > 1
            and not after.sure
        ):
            token.sort = Sort.PROSE  # it starts the name of a command
    for token in tokens:
        if token.text in ("▷", "⊳") and 0.9 < token.gap and not token.scripted:  # it starts a comment in an algorithm
            token.sort = Sort.PROSE
    if tokens and tokens[-1].text in _PROOF_ENDS and (tokens[-1].gap > 0.6 or tokens[-2].text == "."):
        tokens[-1].sort = Sort.PROSE


def _mark_spaced_signs(tokens: list[Token]) -> None:
    """A bar with space on both sides is a relation."""
    for token, after in pairwise(tokens):
        if token.text in ("|", "‖", "⊥", "\\") and token.sort is Sort.SIGN and min(token.gap, after.gap) > 0.13:
            if (token.sure or not (token.word_space and after.word_space)) and not token.scripted and token.gap < 1:
                token.kind = Kind.RELATION


def _admit_placeholder(left: Token, right: Token) -> None:
    """A dash beside an operator stands for its operand."""
    for dash, other in ((left, right), (right, left)):
        if dash.text == "–" and other.sure and not right.word_space and (other.is_operator or other.text == ","):
            dash.sort, dash.sure = Sort.SIGN, True


def _bind_brackets(tokens: list[Token]) -> None:
    """What a formula's own brackets hold is part of it, words and all."""
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind is Kind.OPEN and token.sort is Sort.SIGN:
            opened.append(index)
        elif token.kind is Kind.CLOSE and token.sort is Sort.SIGN and opened:
            start = opened.pop()
            first, inside = tokens[start], tokens[start + 1 : index + 1]
            applied = start and first.tight and tokens[start - 1].sure and tokens[start - 1].text not in ".,"
            if len(inside) > MAX_BRACKETED or inside[0].text == "see" or not (applied or (first.sure and token.sure)):
                continue
            if any(t.gap > MAX_SPACE_EM and not t.after_break for t in inside):
                continue
            if sum(t.sort is Sort.WORD and not t.sure for t in inside) <= 6:
                for held in inside:
                    held.bound = held.admitted = True
                    if held.sort is Sort.PROSE:
                        held.sort = Sort.SIGN


def _admit_words(tokens: list[Token]) -> None:
    for index, token in enumerate(tokens):
        if token.sort is Sort.WORD and not (token.sure or token.admitted):
            before = tokens[index - 1] if index else None
            after = tokens[index + 1] if index + 1 < len(tokens) else None
            # Most words stand between two others.
            if not (
                before and after and before.sort is after.sort is Sort.WORD and token.word_space and after.word_space
            ):
                token.admitted = _belongs(token, before, after, tokens, index)


def _belongs(word: Token, before: Token | None, after: Token | None, tokens: list[Token], index: int) -> bool:
    if before and word.tight and before.sort is Sort.PROSE and before.text in "-’'\\_":
        return False
    if is_product(word):
        return True
    if word.text == "mod" and before and after and not after.word_space:
        before.bound = before.kind is Kind.OPEN and before.gap < MAX_SPACE_EM
        word.bound = after.bound = True
        return True
    if word.text in NAMES or word.text in OTHER_NAMES:
        if before and after and _is_infix(before) and not word.word_space and after.sort is not Sort.PROSE:
            after.bound |= after.sure and after.gap < MAX_SPACE_EM
            return True
        if after and (after.close or word.scripted) and after.text not in ".,;:)":
            argument = tokens[min(index + 2, len(tokens) - 1)] if after.kind is Kind.OPEN else after
            spaced = word.text in NAMES and (after.gap > TIGHT_EM or word.scripted)
            word.sure = (
                after.close and (spaced or after.kind is Kind.OPEN) and (argument.sure or argument.sort is Sort.NUMBER)
            )
            return True
    if (
        not word.space
        and word.text.islower()
        and len(word.text) > 2
        and min(word.gap, after.gap if after else 1) > TIGHT_EM
    ):
        return False  # without other words on the line, there is no telling their space from an operator's
    if after and after.sort is not Sort.PROSE and _leads(word, after, tokens[index + 2 : index + 3]):
        return True
    if before and before.sort is not Sort.PROSE and _trails(word, before, after):
        return True
    if not (before and after and (before.sort in _OPERANDS or before.sure or before.admitted) and _is_quad(word)):
        return False
    after.bound |= (_is_quad(after) and after.sort in _OPERANDS) or (after.sure and word.text in ("for", "if", "with"))
    word.bound = after.bound and before.kind is not Kind.OPEN
    return word.bound


def _is_quad(token: Token) -> bool:
    return max(QUAD_EM, 1.8 * token.space) < token.gap < MAX_SPACE_EM


def _leads(word: Token, after: Token, rest: list[Token]) -> bool:
    if _is_infix(after):
        other = rest[0].gap if rest else after.gap
        return _is_formula_space(after, other, word) and after.gap > TIGHT_EM or (after.tight and after.sure)
    if after.kind is Kind.OPEN:
        return _hugs(word, after) and not (rest and rest[0].text == "s")
    return after.sure and _hugs(word, after) and after.text not in ".,;"


def _trails(word: Token, before: Token, after: Token | None) -> bool:
    if _is_infix(before):
        if word.tight:
            return before.sure
        return not word.after_break and before.gap > TIGHT_EM and _is_formula_space(word, before.gap, word)
    if word.text in _ENDINGS or not _hugs(word, word):
        return False
    if (
        len(word.text) > 1
        and word.text.islower()
        and not word.scripted
        and (not after or not after.close or after.text in ".,")
    ):
        return False  # the author forgot a space
    if before.kind in (Kind.OPEN, Kind.PUNCTUATION) or before.text in "/.":
        return before.sure or (len(word.text) == 1 and not word.tight)
    return before.sure or (not word.tight and before.sort is not Sort.WORD) or (before.admitted and not word.tight)


def _hugs(word: Token, second: Token) -> bool:
    """Whether the gap before `second` ties a word to a formula. A slanted letter's margins can narrow a word space."""
    if len(word.text) == 1 and word.text not in "aAI":
        return second.close
    if word.text.lower() in SHORT_WORDS:
        return second.gap < 0.05
    if second.gap < min(0.135, second.space / 2 or 1):
        return True
    return (
        abs(second.gap - THIN_SPACE_EM) < 0.02
        and second.space > 0.27
        and not (second is word and word.text.islower() and len(word.text) > 2)
    )


def _is_formula_space(token: Token, other_side: float, word: Token) -> bool:
    """Whether the gap before `token` is an operator's, which is the same on both its sides, and not a word's."""
    if token.gap > MAX_SPACE_EM or word.text.lower() in SHORT_WORDS:
        return False
    if word.font.italic and not word.font.computer_modern:
        return not token.word_space
    if len(word.text) == 1 and word.text not in "aAI":
        return True
    # The gap on the other side may hold an italic correction.
    return not token.word_space and -0.14 < token.gap - other_side < (
        0.09 if len(word.text) < 4 or word.scripted else 0.04
    )


def _is_infix(token: Token) -> bool:
    """A colon of the text font that hugs what is before it is punctuation."""
    return (
        token.is_operator
        and token.sort is Sort.SIGN
        and not (token.text == ":" and token.gap < 0.07 and not token.bound)
    )


def _links(a: Token, b: Token) -> bool:
    if b.bound:
        return True
    if b.after_break:
        return _is_infix(a) and a.gap < MAX_SPACE_EM
    if b.gap > MAX_SPACE_EM:
        return False
    if b.close or (a.text in ".,;" and b.gap > max(1, 3 * b.space) and (b.sure or b.kind is Kind.OPEN)):
        return True
    if a.kind is Kind.PUNCTUATION or a.text == "." or (a.text == ":" and not _is_infix(a)):
        return a.sure and (a.text != "." or b.text in ".," or (b.sure and not b.word_space and b.gap < b.space))
    if _is_infix(a) or _is_infix(b) or a.kind is Kind.OPERATOR:
        return True
    if b.kind is Kind.OPEN and not b.sure:
        return False
    if a.kind is Kind.CLOSE and is_product(b) and b.text[0] == "d":
        return True
    return (a.sure or a.text in NAMES or (a.kind is Kind.CLOSE and b.sure and not b.word_space)) and (
        b.sure or b.text in NAMES
    )


def _trimmed(run: list[Token]) -> list[Token]:
    """Without the sentence's own punctuation and brackets."""
    for _ in range(MAX_TRIMS):
        if not run:
            break
        first, last = run[0], run[-1]
        depth = _depth(run) if first.kind in _BRACKETS or last.kind in _BRACKETS else 0
        if first.text in "[]" and last.text in "[]" and _is_interval(run):
            break
        if (_is_loose_end(last, run) and not (last.text == "[" and _is_interval(run))) or (
            last.kind is Kind.CLOSE and not last.sure and depth < 0
        ):
            run = run[:-1]
        elif _is_loose_start(first, run) or (first.kind is Kind.OPEN and not first.sure and depth > 0):
            run = run[1:]
        elif _is_aside(run):
            run = run[1:-1]
        else:
            break
    return run


def _depth(run: list[Token]) -> int:
    """How many more brackets open than close."""
    is_interval = _is_interval(run)
    return sum((t.kind is Kind.OPEN) - (t.kind is Kind.CLOSE) for t in run if not (is_interval and t.text in "[]"))


def _is_interval(run: list[Token]) -> bool:
    """Square brackets may face either way, as in ]0, 1[."""
    marks = "".join(token.text for token in run if token.text in ("[", "]", ",", ";"))
    return bool(re.fullmatch(r"(?:[][][,;][][])+", marks))


def _is_loose_end(token: Token, run: list[Token]) -> bool:
    if token.text == ".":
        return [t.text for t in run[-4:]].count(".") != 3 or run[-3].text != "." or run[-2].text != "."
    if token.kind is Kind.PUNCTUATION or (token.text == ":" and token.tight):
        return True
    if token.text == "!":
        return token.font.italic
    return (
        not token.sure
        and not token.scripted
        and (token.kind is Kind.OPEN or token.text == "/" or token.is_operator and token.text in ":")
    )


def _is_loose_start(token: Token, run: list[Token]) -> bool:
    if token.text == ".":
        return not token.sure
    return token.kind is Kind.PUNCTUATION or (not token.sure and (token.kind is Kind.CLOSE or token.text in "/:!%"))


def _is_aside(run: list[Token]) -> bool:
    """Whether it is a formula in the parentheses of the text: (n = 5), and not (x, y) or (a + b)."""
    first, last = run[0], run[-1]
    if first.text + last.text != "()" or first.sure or last.scripted:
        return False
    depth, outer = 0, []
    for token in run[1:-1]:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if depth < 0:
            return False
        if not depth:
            outer.append(token)
    if any(token.kind is Kind.PUNCTUATION for token in outer):
        return False
    return any(t.kind is Kind.RELATION and t.text != ":" for t in outer) or len(outer) == 1


def _is_formula(run: list[Token]) -> bool:
    if not any(token.sure for token in run):
        # Arithmetic in the text's own font shows only in the spaces round its signs.
        signs = [token for token in run[1:-1] if token.text in "=+<>×" and token.gap > TIGHT_EM]
        return any(not sign.word_space and not sign.glyphs[0].spaced and sign.space > 0 for sign in signs)
    if (
        len(run) == 1
        and run[0].sort is Sort.WORD
        and len(run[0].glyphs) == len(run[0].text) > 3
        and not run[0].font.sans
    ):
        return run[0].text in NAMES
    if all(t.text in _IN_NUMBERS or _is_plain_digits(t, run) for t in run):
        has_digits = any(token.sort is Sort.NUMBER for token in run)
        return (
            any(t.text in "−+" for t in run[has_digits:])
            or any(t.scripted for t in run)
            or len(run) > 2
            and not has_digits
        )
    return any(token.sure and token.text not in "{}" for token in run) or any(t.sort is Sort.NUMBER for t in run)


def _is_plain_digits(token: Token, run: list[Token]) -> bool:
    return (
        token.sort is Sort.NUMBER
        and len(token.glyphs) == len(token.text)
        and not (token.font.bold and len(run) == 1 and token.text in "01")
    )
