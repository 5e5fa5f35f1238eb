import pytest

from untypeset.write.dialect import Dialect, restyle

TEXT = r"""Pay \$1 or \$2 for $x_1$, `$y$` and a\](b).

- item

  $$
  a \tag{1}
  $$

```
$z$ ![](f/a.png)
```

<table>
<tr><td>$t$</td></tr>
</table>
"""
FIGURE = "![Figure 1](my%20f/a.png)\n\nCaption.\n"


def restyled(text, **choices):
    return restyle(text, {"a.png": b"\x89PNG"}, "my f", Dialect(**choices))


def test_brackets_replace_dollars_except_in_text_and_code():
    expected = TEXT.replace("$x_1$", r"\(x_1\)").replace("$t$", r"\(t\)").replace(r"\]", "&#93;")
    assert restyled(TEXT, math="brackets") == expected.replace("$$\n  a", "\\[\n  a").replace("$$", r"\]")


def test_github_gets_its_own_form():
    expected = TEXT.replace("$x_1$", "$`x_1`$").replace("$$\n  a", "```math\n  a").replace("$$", "```")
    assert restyled(TEXT, math="github") == expected


def test_figures_are_linked_embedded_or_left_out():
    assert restyled(TEXT + FIGURE) == TEXT + FIGURE
    assert restyled(TEXT + FIGURE, figures="none") == TEXT + "Caption.\n"
    assert restyled(FIGURE, figures="embedded") == "![Figure 1](data:image/png;base64,iVBORw==)\n\nCaption.\n"
    assert restyled("![](elsewhere/a.png)", figures="embedded") == "![](elsewhere/a.png)"


@pytest.mark.parametrize(
    "byline",
    [
        "Ada Noether,<sup>1,2</sup>[^1] and Émile van der Berg<sup>3</sup>\n\n<sup>1</sup>*Diamond Light Source*",
        "**Ada Noether**\n\nComputing Matters\n\n**Émile van der Berg** `e@e.org`",
        "| **Ada Noether** | **Émile van der Berg** |\n| --- | --- |\n| Tall Towers | Low Lands |",
        "Ada Noether, Lund University, Skåne County\n\nSanta Clara, CA\n\nÉmile van der Berg\n\nJuly 24, 2017",
    ],
)
def test_front_matter_holds_the_title_and_the_names_of_the_byline(byline):
    text = f'<!-- page 1 -->\n\n# On "*Large*" $t$: A Study[^2]\n\n{byline}\n\n## Abstract\n\nGreat Britain\n'
    matter = '---\ntitle: "On \\"Large\\" $t$: A Study"\nauthor:\n  - "Ada Noether"\n  - "Émile van der Berg"\n---\n\n'
    assert restyled(text, front_matter=True) == matter + text


def test_a_title_stays_text_in_front_matter():
    title = restyled("# \\<script>go()\\</script> \\\\input{a}\n", front_matter=True).splitlines()[1]
    assert title == r'title: "< script>go()< /script> \\\\input{a}"'


def test_without_a_title_there_is_no_front_matter():
    assert restyled("## Methods\n", front_matter=True) == "## Methods\n"
