import pytest

from untypeset.assemble import assemble
from untypeset.document import Caption, Footnote, InlineFormula, LineEndHyphen, Page, Paragraph, Reader, Text


def said(text, **options):
    return Paragraph((Text(text),), **options)


def written(*pages):
    return assemble(Page.of(number, blocks) for number, blocks in pages).to_markdown().strip().split("\n\n")


def test_nothing_is_joined_over_a_page_that_has_not_been_read():
    assert written((1, [said("It goes")]), (3, [said("on here.")])) == ["It goes", "on here."]


def test_a_float_and_its_notes_move_out_of_the_sentence():
    notes = said("Values are means.", may_continue=False, may_go_on=False)
    second = [Caption((Text("Table 1"),)), notes, said("on here.")]
    assert written((1, [said("It goes")]), (2, second)) == ["It goes on here.", "Table 1", "Values are means."]


def test_the_models_paragraphs_are_joined_only_in_the_middle_of_a_sentence():
    first, second = (
        [said(text, reader=Reader.MODEL) for text in page] for page in (["One.", "It goes"], ["on.", "Two."])
    )
    assert written((1, first), (2, second)) == ["One.", "It goes on.", "Two."]


def test_a_formula_that_a_page_break_cut_is_one():
    halves = Paragraph((Text("Let "), InlineFormula("a ="))), Paragraph((InlineFormula("b"), Text(" hold.")))
    assert written((1, halves[:1]), (2, halves[1:])) == ["Let $a = b$ hold."]


def test_footnotes_that_restart_on_each_page_get_labels_of_their_own():
    def page(word):
        marked = Paragraph((Text(f"{word}."), Text("1", raised=True)), False, False)
        return [marked, Footnote((Text(f"On {word}."),), "1")]

    assert written((1, page("A")), (2, page("B"))) == ["A.[^1]", "B.[^p2-1]", "[^1]: On A.", "[^p2-1]: On B."]


def test_a_footnote_without_a_mark_stays_visible():
    assert written((1, [said("Text."), Footnote((Text("A note."),), "2")])) == ["Text.", "<sup>2</sup> A note."]


@pytest.mark.parametrize(
    ("left", "right", "elsewhere", "expected"),
    [
        ("inde", "pendent", "", "independent"),
        ("well", "known", "", "well-known"),
        ("work", "flow", "a workflow", "workflow"),
        ("data", "base", "a data-base", "data-base"),
        ("re", "parameterised", "its re-parameterisation", "re-parameterised"),
        ("SHA", "256", "", "SHA-256"),
        ("non", "Gaussian", "", "non-Gaussian"),
        ("state-of-the", "art", "", "state-of-the-art"),
        ("pre", "and post-war", "", "pre- and post-war"),
        ("thous", "and", "", "thousand"),
        ("Zeilen", "umbruch", "", "Zeilenumbruch"),
    ],
)
def test_a_hyphen_at_a_lines_end_stays_only_where_it_belongs_to_the_word(left, right, elsewhere, expected):
    broken = Paragraph((Text(left), LineEndHyphen(), Text(right)), False, False)
    assert written((1, [broken, said(elsewhere)]))[0] == expected
