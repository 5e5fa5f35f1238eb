from xml.etree import ElementTree

import pytest
from PySide6.QtWidgets import QApplication

from untypeset.document import Table
from untypeset.errors import UntypesetError
from untypeset.sample import SAMPLE_PDF
from untypeset_desktop.copying.clips import Clip, mime_data
from untypeset_desktop.text.atlas import inline_formulas

ROWS = "\\begin{align*}\na &= b \\tag{1} \\\\\nc &= d \\tag{2}\n\\end{align*}"
SPANNING = """<table>
<tr><th rowspan="2">A &amp; B</th><th colspan="2">$x_1$</th></tr>
<tr><td><b>50%</b></td><td>−2</td></tr>
</table>"""


def test_a_click_copies_a_formula_and_a_box_whatever_it_holds(user):
    user.convert(SAMPLE_PDF)
    display, [inline, *_] = user.block("b_n = "), inline_formulas(user.block("Let $u"))
    user.retype("u(x, t)", "v(x, t)")
    user.point_at(inline, click=False)
    user.wait(lambda: user.desk.pages.hovered is inline)
    user.point_at(inline)
    assert user.clipboard == "v(x, t)"

    numbered = user.block(r"\frac{\partial u}")
    user.point_at(numbered)
    assert user.clipboard == numbered.latex
    user.wait(lambda: not user.card.original.image.isNull())
    user.card.with_number.click()
    assert user.clipboard == numbered.latex + r" \tag{1}"
    user.card.source.setPlainText("y^2")
    user.choose(user.card.form, "dollars")
    assert user.clipboard == "$y^2$"

    user.drag_round(display.places[0])
    user.wait(lambda: user.clipboard == f"${display.latex}$")
    [table] = [block for block in user.paper.snapshot.document.blocks if isinstance(block, Table)]
    user.drag_round(table.places[0])
    user.wait(lambda: "| Copper | 111 | 6.3 |" in user.clipboard)
    user.choose(user.card.form, "cells")
    assert "\nCopper\t111\t6.3\n" in user.clipboard

    user.launch()
    history = user.window.controls.history
    history.aboutToShow.emit()
    next(entry for entry in history.actions() if entry.text() == "v(x, t)").trigger()
    assert QApplication.clipboard().text() == "$v(x, t)$"


@pytest.mark.parametrize(
    ("markdown", "form", "with_number", "text"),
    [
        ("$$\na \\tag{1}\n$$", "latex", False, "a"),
        ("$$\na \\tag{1}\n$$", "dollars", True, "$a$"),
        ("$$\na \\tag{1}\n$$\n\n<!-- doubtful on page 1: so -->", "brackets", True, "\\[\na \\tag{1}\n\\]"),
        ("$a$", "equation", False, "\\begin{equation}\na\n\\end{equation}"),
        (f"$$\n{ROWS}\n$$", "dollars", False, r"$\begin{aligned} a &= b \\ c &= d \end{aligned}$"),
        (f"$$\n{ROWS}\n$$", "equation", True, ROWS),
        ("$a$ and $b$", "markdown", False, "$a$ and $b$"),
        (SPANNING, "cells", False, "A & B\t$x_1$\t\n\t50%\t-2\n"),
        ('| =1+1 | @a | -b | "=c" |\n| - | - | - | - |', "cells", False, '\'=1+1\t\'@a\t\'-b\t"""=c"""\n'),
    ],
)
def test_the_forms(typesetter, markdown, form, with_number, text):
    assert mime_data(Clip.of(markdown), form, with_number, typesetter).text() == text


def test_a_table_as_latex_keeps_its_spans_and_escapes_its_text(typesetter):
    lines = mime_data(Clip.of(SPANNING), "latex", False, typesetter).text().splitlines()
    assert lines[0] == r"\begin{tabular}{lll}"
    assert r"A \& B & \multicolumn{2}{c}{$x_1$} \\" in lines
    assert r" & \textbf{50\%} & −2 \\" in lines


def test_mathml_and_a_picture(typesetter):
    clip = Clip("display", r"\frac{a}{b} < c")
    root = ElementTree.fromstring(mime_data(clip, "mathml", False, typesetter).text())
    assert [child.tag.partition("}")[2] for child in root] == ["mfrac", "mo", "mi"]
    picture = mime_data(clip, "picture", False, typesetter).imageData()
    middle = [picture.pixelColor(x, y).lightness() for x in range(picture.width()) for y in range(picture.height())]
    assert (min(middle), max(middle)) == (0, 255)
    for form in ("mathml", "picture"):
        with pytest.raises(UntypesetError, match="does not typeset"):
            mime_data(Clip("inline", r"\frac{a"), form, False, typesetter)
