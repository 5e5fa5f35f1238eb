"""Each format, opened by the program that it is for."""

import re
import unicodedata
import zipfile

import pytest
from support.readers import compiled, needs, opened_in_libreoffice, printed_by_chromium, words_of

from untypeset import OverwriteError

pytestmark = needs("pandoc")

PAPER = r"""# Heat in $n$ Rods[^t]

## 1 Setting

Let $x_i \le \alpha$ cost \$5, *slanted*, <b>bold</b>, 2<sup>nd</sup>, β ≤ ℝ, 𝐱, é, � and 漢.[^1]
More. <!-- doubtful on page 1: odd -->

$$
a
+ b = c \tag{1.1}
$$

### 1.1 Lines

$$
\begin{align*}
u &= \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \tag{2a} \\
&= \frac{v}{w} \tag{2b}
\end{align*}
$$

- an item

  $$
  \begin{gather*}
  p \tag{3} \\
  q \tag{4}
  \end{gather*}
  $$

![Figure 1](my%20figures/a.png)

Figure 1: A teal plate of side $s$.

| (first) | second |
| --- | --- |
| (1, 2) | $\vert y\vert$ |

<table>
<tr><th rowspan="2">tall</th><th colspan="2">wide</th></tr>
<tr><td>- left</td><td>right</td></tr>
<tr><td>$z \lt 1$</td><td>&#36;3[^2]</td><td>LONG</td></tr>
</table>

```
print("λ")
```

[^t]: Thanks go here.

[^1]: A note on $k$.

[^2]: A note in a cell.
""".replace("LONG", "a cell of many words " * 9 + "ends")
FORMULAS = 9
WORDS = ["1 Setting", "1.1 Lines", "$5", "A teal plate", "(1, 2)", "- left", "$3", "Thanks go here", "A note in a cell"]
NUMBERS = ["(1.1)", "(2a)", "(2b)", "(3)", "(4)"]


@pytest.mark.parametrize("engine", [pytest.param(name, marks=needs(name)) for name in ("pdflatex", "xelatex")])
def test_tex_compiles_with_every_part(export, engine):
    path, as_source = export(PAPER, "tex")
    pdf, source = compiled(path, engine), path.read_text("utf-8")
    assert not as_source
    assert [part for part in (*WORDS, *NUMBERS, "β ≤", "ends") if part not in words_of(pdf)] == []
    assert "doubtful" not in source
    assert sum(len(page.get_images()) for page in pdf) == 1
    assert max(word[2] for page in pdf for word in page.get_text("words")) < pdf[0].rect.width - 60
    for command in (
        r"\title{",
        r"\section{",
        r"\subsection{",
        r"\begin{equation}",
        r"\begin{figure}",
        r"\multicolumn{2}",
    ):
        assert command in source


def test_word_gets_native_equations_tables_notes_and_styles(export):
    path, as_source = export(PAPER, "docx")
    with zipfile.ZipFile(path) as docx:
        body, notes = (docx.read(f"word/{part}.xml").decode() for part in ("document", "footnotes"))
        assert len([name for name in docx.namelist() if name.endswith(".png")]) == 1
    equations = re.findall("(?s)<m:oMath>.*?</m:oMath>", body + notes)
    assert (len(equations), as_source) == (FORMULAS, ())
    assert [number for number in NUMBERS if number not in "".join(equations)] == []
    assert {"Title", "Heading1", "Heading2", "ImageCaption"} <= set(re.findall(r'pStyle w:val="(\w+)"', body))
    assert (body.count("<w:tbl>"), body.count("<w:footnoteReference ")) == (2, 3)
    assert 'gridSpan w:val="2"' in body
    assert "vMerge" in body
    assert export(PAPER, "docx", "again")[0].read_bytes() == path.read_bytes()


@needs("soffice")
def test_libreoffice_opens_the_word_file_and_parses_each_equation(export):
    document = opened_in_libreoffice(export(PAPER, "docx")[0])
    text = re.sub("<[^>]*>", "", document)
    assert [part for part in (*WORDS, *NUMBERS) if part not in text] == []
    assert len(re.findall("<math[ >]", document)) == FORMULAS
    assert "<merror" not in document
    assert document.count("<table:table ") == 2


@needs("chromium")
def test_chromium_shows_the_mathematics_and_figures_of_the_one_file(export):
    path, as_source = export(PAPER, "html")
    assert [file.name for file in path.parent.iterdir()] == ["paper.html"]
    pdf = printed_by_chromium(path)
    words = unicodedata.normalize("NFKC", words_of(pdf))
    assert [part for part in (*WORDS, *NUMBERS) if part not in words] == []
    assert (path.read_text("utf-8").count("<math "), as_source) == (FORMULAS, ())
    assert "\\" not in words
    assert [image[2:4] for page in pdf for image in page.get_images()] == [(288, 144)]
    # A browser without MathML would set the fraction on one line.
    [(above, below)] = [(v[0], page.search_for("𝑤")[0]) for page in pdf if (v := page.search_for("𝑣"))]
    assert below.y0 > above.y0 + 5
    assert abs(below.x0 - above.x0) < 5


@needs("pdflatex")
def test_tex_compiles_without_its_optional_packages(export):
    path, _ = export(PAPER + "\n~~gone~~ $\\left\\llbracket \\cancel{a} \\right\\rrbracket$\n", "tex")
    path.write_text(path.read_text("utf-8").replace(r"\IfFileExists{", r"\IfFileExists{absent-"), "utf-8")
    words = words_of(compiled(path))
    assert [part for part in ("tall", "gone", *WORDS) if part not in words] == []


@needs("pdflatex")
def test_tex_compiles_what_latex_alone_would_refuse(export):
    nested = "".join(f"{'  ' * depth}- level{depth}\n" for depth in range(8))
    note = "Marked.[^1]\n\n[^1]: Code:\n\n    ```\n    100% #1\n    ```\n"
    pdf = compiled(export(f"{nested}\n{note}\n## A $\\substack{{a \\\\ b}}$ head\n\ne\u0301 $x^1^2$", "tex")[0])
    assert [part for part in ("level7", "100% #1", "head", "é") if part not in words_of(pdf)] == []


def test_an_export_replaces_no_picture_that_was_changed(export):
    path, _ = export(PAPER, "tex")
    [picture] = path.parent.glob("*/*.png")
    picture.write_bytes(b"retouched")
    with pytest.raises(OverwriteError):
        export(PAPER, "tex")
    assert picture.read_bytes() == b"retouched"
