"""Decide which tokens can only be mathematics, from their fonts, their scripts and the rules over them."""

from collections import Counter
from itertools import groupby, pairwise

from untypeset.fonts.symbol import Face, Font
from untypeset.formula.inline.tokens import ON_BASELINE_EM, Sort, Token
from untypeset.formula.signs import NAMES, SIGNS
from untypeset.formula.tree import Kind
from untypeset.pdf.ink import Rule

# Short words that are not products of variables.
SHORT_WORDS = frozenset(
    "an as at be by do et al if in is it no of on or so to up we all and any are but can for has its let may non not"
    " one per see set the two via was vs cf ie eg de th st nd rd".split()
)
# A script follows its base at no more than an italic correction.
MAX_SCRIPT_GAP_EM = 0.19
# What TeX adds after a script.
SCRIPT_SPACE_POINTS = 0.5
_BRACKETS = (Kind.OPEN, Kind.CLOSE)


def weigh(tokens: list[Token]) -> list[Token]:
    """The tokens with their scripts attached, and marked where they are sure."""
    _settle_greek(tokens)
    prose = _prose_font(tokens)
    if prose:
        _mark_foreign_fonts(tokens, prose)
    for line, group in groupby(tokens, key=lambda token: token.line):
        if line.rules:
            _mark_ruled(list(group), line.rules)
    _mark_variables(tokens, prose)
    tokens = _with_scripts_attached(tokens, prose)
    _mark_products(tokens, prose)
    if prose and not prose.sans and any(token.sure for token in tokens):
        _mark_sans_serif(tokens)
    return tokens


def _mark_sans_serif(tokens: list[Token]) -> None:
    """Among formulas, a word in sans-serif type is a symbol. A phrase is not."""
    sans = [token.sort is Sort.WORD and token.font.face is Face.SANS and not token.font.bold for token in tokens]
    spaced = [a and b and token.word_space for (a, b), token in zip(pairwise(sans), tokens[1:], strict=True)]
    for index, token in enumerate(tokens):
        token.sure |= sans[index] and not any(spaced[max(index - 1, 0) : index + 1])


def is_product(token: Token) -> bool:
    """Whether it may be a few variables, where formulas take their letters from the text's italic."""
    slanted = token.font.italic and not token.font.computer_modern
    return token.sort is Sort.WORD and slanted and len(token.text) <= 3 and token.text.lower() not in SHORT_WORDS


def _settle_greek(tokens: list[Token]) -> None:
    """TeX takes Greek capitals from the text font. An upright small letter may be prose, as in α-helix."""
    greek = [token for token in tokens if token.sort is Sort.GREEK]
    is_prose = any(
        (len(t.text) > 2 and not t.text.isupper()) or len(t.text) > 4 or any(c not in SIGNS for c in t.text)
        for t in greek
    )
    for token in greek:
        token.sort = Sort.WORD if is_prose else Sort.SIGN
        token.sure |= not is_prose and (token.text[0] in "ΓΔΘΛΞΠΣΥΦΨΩ" or token.font.italic)


def _mark_products(tokens: list[Token], prose: Font | None) -> None:
    """Where single letters of a text font are variables, so are others in that font that are no word."""
    fonts = {
        t.font
        for t in tokens
        if t.sure and t.sort is Sort.WORD and len(t.text) == 1 and (t.font.italic or _is_lowered(t))
    }
    for index, token in enumerate(tokens if fonts else ()):
        if token.sort is not Sort.WORD or token.sure or token.font not in fonts or len(token.text) > 2:
            continue
        near = [t for t in (*tokens[max(index - 1, 0) : index], *tokens[index + 1 : index + 2]) if not t.sure]
        if token.font == prose and not token.font.italic:
            token.sure = (
                len(token.text) == 1
                and token.text not in "aAIs"
                and not _is_initial(tokens, index)
                and not any(t.text in "-’." and (t.tight or token.tight) and t.sort is Sort.PROSE for t in near)
            )
        elif is_product(token) and len(token.text) == 2:
            token.sure = not any(t.font == token.font and t.sort is Sort.WORD for t in near)


def _is_initial(tokens: list[Token], index: int) -> bool:
    return tokens[index].text.isupper() and [token.text for token in tokens[index + 1 : index + 2]] == ["."]


def _prose_font(tokens: list[Token]) -> Font | None:
    words = [
        t for t in tokens if t.sort is Sort.WORD and len(t.text) > 1 and t.text not in NAMES and not t.font.monospace
    ]
    # Formulas can hold more letters of a sans-serif font than the words round them have of theirs.
    letters = Counter[Font]()
    for word in words:
        letters[word.font] += 1 if word.font.sans else 4
    return max(letters, key=letters.__getitem__, default=None)


def _is_foreign(font: Font, prose: Font) -> bool:
    """Many papers change the font of their text, and leave formulas in Computer Modern."""
    if not font.computer_modern or font.monospace or font.sans or font.small_capitals:
        return False
    return not prose.computer_modern or (font.name[:2].upper() == "CM" != prose.name[:2].upper())


def _mark_foreign_fonts(tokens: list[Token], prose: Font) -> None:
    foreign = {font for font in {token.font for token in tokens} if _is_foreign(font, prose)}
    for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False) if foreign else ():
        if b.word_space and c.word_space and a.sort is b.sort is c.sort is Sort.WORD and a.font == b.font == c.font:
            foreign.discard(a.font)  # it sets prose too
    if foreign:
        for token in tokens:
            token.sure |= token.font in foreign and token.sort in (Sort.WORD, Sort.NUMBER, Sort.SIGN)
    brackets = [token for token in tokens if token.kind in _BRACKETS and token.text in "()[]"]
    # Where formulas have brackets of their own, those of the text font are prose. So are slanted ones anywhere.
    own = any(token.sure and not token.glyphs[0].symbol.hanging for token in brackets)
    for token in brackets:
        if not token.sure and (own or token.font.italic):
            token.sort = Sort.PROSE


def _mark_ruled(tokens: list[Token], rules: list[Rule]) -> None:
    """What is under a bar is mathematics, unless the bar is the underline of the line above."""
    line = tokens[0].line
    for rule in rules[:100]:
        if not rule.horizontal or rule.y1 > line.baseline - ON_BASELINE_EM * line.size:
            continue
        slack = 0.3 * line.size
        under = [token for token in tokens if token.x0 < rule.x1 - slack / 3 and rule.x0 + slack / 3 < token.x1]
        glyphs = [glyph for token in under for glyph in token.glyphs if rule.x0 < (glyph.x + glyph.end) / 2 < rule.x1]
        below = [glyph for glyph in glyphs if glyph.y0 > rule.y0]
        if not below or any(glyph.y0 < rule.y0 and glyph.y1 > rule.y1 for glyph in glyphs):
            continue
        is_fraction = len(below) < len(glyphs)
        words = sum(token.sort is Sort.WORD for token in under)
        spans = glyphs[0].x - rule.x0 < slack and rule.x1 - max(glyph.end for glyph in glyphs) < slack
        if is_fraction or (spans and words < 3 and min(glyph.y0 for glyph in below) - rule.y1 < slack):
            for token in under:
                token.sure, token.bound = True, token is not under[0]
                if token.sort is Sort.PROSE:
                    token.sort = Sort.SIGN


def _mark_variables(tokens: list[Token], prose: Font | None) -> None:
    """A lone letter in the text's italic or bold."""
    has_math = any(token.sure for token in tokens)
    own_letters = any(t.sure and t.sort is Sort.SIGN and t.text.isascii() and t.glyphs[0].symbol.face is Face.ITALIC
                      and t.text.isalpha() and t.text not in "gvwy" for t in tokens)  # fmt: skip
    for index, token in enumerate(tokens):
        if token.sort is not Sort.WORD or len(token.text) > 1 or token.sure or token.font.monospace:
            continue
        font = token.font
        if not (font.bold or (font.italic and not font.computer_modern and not own_letters)):
            continue
        before, after = tokens[max(index - 2, 0) : index], tokens[index + 1 : index + 3]
        if after and after[0].tight and after[0].font == font and after[0].text in ".’')":
            continue  # an initial, an abbreviation or a label
        if token.text + "".join(t.text for t in after) in ("e.g", "i.e"):
            continue
        if before and token.tight and before[-1].text in "’'." and not before[-1].sure:
            continue
        neighbours = [t for t in (*before, *after) if t.font == font and t.sort is not Sort.RAISED and not t.sure]
        if not any(len(t.text) > 1 and not is_product(t) for t in neighbours) and font != prose:
            token.sure = not font.bold or has_math or (prose is not None and token.text.lower() > "h")
        elif font.italic and token.text not in "aAI":
            token.sure = has_math or (token.text.islower() and not (after and after[0].text == "-"))


def _with_scripts_attached(tokens: list[Token], prose: Font | None) -> list[Token]:
    own_digits = any(t.sort is Sort.NUMBER and prose and (t.font.math or _is_foreign(t.font, prose)) for t in tokens)
    result: list[Token] = []
    for index, token in enumerate(tokens):
        if token.sort is not Sort.RAISED:
            result.append(token)
            continue
        base = result[-1] if result and _follows_closely(result[-1], token) else None
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        is_mark = own_digits and token.text.isdigit() and token.font == prose and not _is_lowered(token)
        if token.sure or _is_stack(token):
            token.sort, token.sure = Sort.SIGN, True
            if base and base.sort is Sort.WORD and token.tight:
                base.admitted = True
        elif base and not is_mark and base.sort is not Sort.PROSE and base.text not in ".,;:":
            base.sure |= _makes_mathematics(base, token)
            base.scripted = True
            base.take(token)
            if following:
                following.gap -= SCRIPT_SPACE_POINTS / token.line.size
            continue
        else:
            before_formula = following is not None and following.sure and following.tight
            token.sure = before_formula and (_has_variables(token) or _is_lowered(token) or token.gap < 1)
            token.sort = Sort.SIGN if token.sure else Sort.PROSE
        result.append(token)
    return result


def _follows_closely(base: Token, script: Token) -> bool:
    overhang = max(base.glyphs[-1].x1 - base.x1, 0) / base.line.size if base.font.italic else 0
    return script.gap - overhang < MAX_SCRIPT_GAP_EM + 0.08 * base.font.italic and (base.sure or not script.word_space)


def _is_lowered(script: Token) -> bool:
    return any(glyph.y > script.line.baseline + ON_BASELINE_EM * glyph.size for glyph in script.glyphs)


def _is_stack(token: Token) -> bool:
    """Type of full size both above and below the baseline."""
    line = token.line
    return len({glyph.y > line.baseline for glyph in token.glyphs if glyph.size >= line.size}) == 2


def _has_variables(script: Token) -> bool:
    symbols = [glyph.symbol for glyph in script.glyphs]
    return any(s.char == "′" or (s.char.isalpha() and (s.math or s.font.italic)) for s in symbols)


def _makes_mathematics(base: Token, script: Token) -> bool:
    """A footnote mark, an affiliation or an ordinal is no exponent."""
    if _is_lowered(script) or is_product(base) or (base.font.bold and len(base.text) <= 2 and base.text.isalpha()):
        return True
    if base.sort is Sort.NUMBER:
        is_year = len(base.text) == 4 and base.text.startswith(("19", "20"))
        is_power = script.text.lstrip("−-+").isdigit() or script.text == "∘"
        return (is_power and not is_year) or (_has_variables(script) and script.text not in ("st", "nd", "rd", "th"))
    return _has_variables(script) and len(base.text) <= 3 and base.sort is Sort.WORD and base.text not in SHORT_WORDS
