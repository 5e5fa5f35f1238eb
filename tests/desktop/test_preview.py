import itertools
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from untypeset_desktop.look.theme import LIGHT
from untypeset_desktop.preview.markup import TAGS_OF_MARKDOWN, Pictures, to_html
from untypeset_desktop.preview.sheet import Setting, Sheet
from untypeset_desktop.text.chunks import chunk_starts

NAMED = Pictures(lambda latex, display: f"[{'D' if display else 'I'}]", lambda *_: "[F]")
PARTS = ["<img src='a'>", "<a href=a>", "<td background=a ", "<style>", "&lt;", "<", ">", "<!--", "-->", "<table>"]
PARTS += ["![a](a)", "[a](a)", "<http://a>", "$", "`", "\n", '"', "[^", "]", "img src=a"]


def pictures_in(source, typesetter, figures=None):
    sheet = Sheet(source, Setting(400, 16, 1.0, LIGHT), typesetter, figures or {}, time.monotonic() + 60)
    return sheet.document.toPlainText().count("\ufffc")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        (r"*a* $x_1 * y_2$ \$3[^4]", '<p><em>a</em> [I] $3<sup class="link">4</sup></p>'),
        ("  $$\n  a\n  - b\n  =\n  $$", "[D]"),
        ("3. `$x$` <!-- doubtful -->", '<ol start="3"><li><code>$x$</code> </li></ol>'),
    ],
)
def test_markdown_becomes_html(source, html):
    assert to_html(source, NAMED) == html


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
def test_no_text_can_name_a_file_or_an_address(source):
    for name, attributes in re.findall(r"</?([^\s>]*)([^>]*)>", to_html(source, NAMED)):
        assert name in TAGS_OF_MARKDOWN | {"span", "pre"}
        assert set(re.findall(r"(\w+)=", attributes)) <= {"class", "cellspacing", "cellpadding", "align"}


def test_only_the_documents_own_figures_are_shown(typesetter, tmp_path):
    picture, path = QImage(20, 20, QImage.Format.Format_RGB32), tmp_path / "a.png"
    picture.save(str(path))
    assert pictures_in(f"![]({path}) ![]({path.as_uri()}) <img src='{path}'>", typesetter) == 0
    assert pictures_in("![](figures/p1-1.png)", typesetter, {"p1-1.png": path.read_bytes()}) == 1


def test_formulas_in_tables_are_typeset(typesetter):
    assert pictures_in("| $a$ |\n| - |\n| $b$ |", typesetter) == 2
    assert pictures_in('<table>\n<tr><td colspan="2">$a \\lt b$</td></tr>\n</table>', typesetter) == 1


@pytest.mark.parametrize(
    "latex",
    [
        r"\left(\begin{array}{c|c} a & b \\ \hline c & d \\ e & f \\ g & h \end{array}\right)",
        r"\underbrace{a + b + c + d}_{\text{山 é <}} \xrightarrow{f} \bm{x} \coloneqq \llbracket y \rrbracket",
        "\\begin{align*}\na &= b \\tag{1} \\\\\nc &= d \\tag{2}\n\\end{align*}",
    ],
)
def test_what_mathjax_draws_qt_can_draw(typesetter, latex):
    formula = typesetter.get(latex, True, 60)
    assert not formula.error
    assert formula.svg.count("<svg") == 1
    assert QSvgRenderer(formula.svg.encode()).isValid()


@pytest.mark.parametrize("latex", [r"\href{a}{b}", r"\require{html}", r"\def\a{\a}\a", "{" * 2000 + "}" * 2000])
def test_a_formula_can_neither_link_nor_load_nor_hang(typesetter, latex):
    assert typesetter.get(latex, False, 60).error
    assert not typesetter.get("a + 1", False, 60).error


def test_chunks_keep_code_and_displays_whole():
    chunks = ["a\nb\n\n", "```\nc\n\nd\n```\n\n", "- e\n", "- f\n  - g\n\n", "$$\nh\n- i\n$$\n"]
    text, starts = "".join(chunks), chunk_starts("".join(chunks))
    assert [text[start:end] for start, end in itertools.pairwise(starts)] == chunks
