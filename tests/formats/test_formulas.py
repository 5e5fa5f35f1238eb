import random
from contextlib import suppress

import pytest
from support.readers import compiled, needs

from untypeset.formats import commands
from untypeset.formats.formulas import Refused, checked
from untypeset.formula.signs import SIGNS

EVERY_COMMAND = sorted(
    [
        *(f"a {symbol} b" for symbol in commands.SYMBOLS),
        *(f"a {sign.command}{{b}}" for sign in SIGNS.values()),
        *(f"{command}{{a}}{{b}}" for command in (*commands.ARGUMENTS, *commands.TEXT_FONTS)),
        *(rf"\text{{a{symbol}{{}}b}}" for symbol in commands.TEXT_SYMBOLS | commands.TEXT_ACCENTS),
        *(rf"\left{delimiter} a \right{delimiter}" for delimiter in commands.DELIMITERS),
        *(r"\dots \boldsymbol{\mathsf{r}}", r"\operatorname*{arg\,min}_q a", r"a \not\bot b \not| c \not x", r"\surd"),
        *(f"{size}( a" for size in commands.SIZES),
        *(rf"\begin{{{name}}}{{c}} a \\ b \end{{{name}}}" for name in commands.ENVIRONMENTS),
    ]
)
PIECES = r"""a 1 { } {a} ^ _ ' & \\ [ ] * % # ~ é α
\frac \sqrt \hat \sum \limits \left( \right) \middle| \big( \text{ \text{a} $
\tag{1} \hline \mathrm \rm \not \neq \log \substack{ \operatorname \underbrace \begin{cases} \end{cases} \begin{aligned}
\end{aligned} \begin{array}{c} \end{array} \displaystyle \, \dots \nonumber \mod \xrightarrow \^"""


def displays(formulas):
    return "\n\n".join(f"$$\n{formula}\n$$" for formula in formulas)


@pytest.mark.parametrize(
    "latex",
    [r"x_i^2 + \frac{a}{b}", r"\left( \sum\limits_{i} x' \right)^\alpha", r"\sqrt[3]{x}\,\text{if }\{a\} \tag{1}"],
)
def test_a_sound_formula_is_left_as_it_is(latex):
    assert checked(latex, display=True) == latex


@pytest.mark.parametrize(
    ("latex", "mended"),
    [
        ("x^1^2", "x^1{}^2"),
        (r"x^\hat a", r"x^{\hat{a}}"),
        ("5%", r"5\%"),
        ("αb", r"\alpha b"),
        (r"\bm x", r"\boldsymbol{x}"),
    ],
)
def test_what_only_tex_objects_to_is_mended(latex, mended):
    assert checked(latex, display=False) == mended


@pytest.mark.parametrize(
    "latex",
    [
        r"\def\a{b}",
        "^^41",
        "{a",
        "a}",
        "a & b",
        r"\frac{a}",
        r"\left( a",
        r"a \tag{1}",
        "a$b",
        "{" * 999,
        r"\hat" * 999,
    ],
)
def test_unknown_and_malformed_formulas_are_refused(latex):
    with pytest.raises(Refused):
        checked(latex, display=False)


@needs("pandoc", "pdflatex")
def test_every_allowed_command_compiles(export):
    path, as_source = export(displays(EVERY_COMMAND), "tex")
    assert as_source == ()
    assert compiled(path).page_count > 10


@needs("pandoc")
def test_every_allowed_command_is_native_in_word(export):
    assert export(displays(EVERY_COMMAND), "docx")[1] == ()


@needs("pandoc", "pdflatex")
def test_any_jumble_that_is_let_through_compiles(export):
    chance, pieces, passed = random.Random(0), PIECES.split(), set()
    for _ in range(20_000):
        latex = " ".join(chance.choices(pieces, k=chance.randint(1, 6)))
        with suppress(Refused):
            checked(latex, display=True)
            passed.add(latex)
    assert len(passed) > 1000
    assert compiled(export(displays(sorted(passed)), "tex")[0]).page_count > 10
