import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from untypeset_desktop.text.formulas import formula_at, without_numbers
from untypeset_desktop.text.splices import applied, differences, merged
from untypeset_desktop.text.utf16 import from_units, to_units

TEXTS = st.text("ab \n$#𝔸", max_size=24)


@settings(derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_differences_lead_from_one_text_to_the_other(old, new):
    assert applied(old, differences(old, new)) == new
    assert merged(old, old, new) == merged(old, new, old) == new


@pytest.mark.parametrize(
    ("base", "users", "ours", "result"),
    [
        ("one two", "ONE two", "one two three", "ONE two three"),
        ("one two", "one two!", "one two three", "one two! three"),
        ("an exam-", "my exam-", "an example here", "my example here"),
        ("an exam-", "a test", "an example here", "a test example here"),
        ("## Title", "Title", "### Title", "Title"),
        ("see[^1] it", "see[^1] that", "see[^2] it", "see[^2] that"),
        ("a red rod", "a blue rod", "a green rod", "a blue rod"),
    ],
)
def test_a_merge_keeps_the_users_words_and_loses_none_of_ours(base, users, ours, result):
    assert merged(base, users, ours) == result


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("so $x^‸2$ is", "x^2"),
        ("so ‸$x$ is", "x"),
        ("so $x$‸ is", "x"),
        ("$a$ a‸nd $b$", None),
        (r"\$5 or‸ \$6, $x$", None),
        (r"$5 o‸r $6", None),
        (r"$a \$ ‸b$", r"a \$ b"),
        ("`$x‸$`", None),
        ("```\n$x‸$\n```", None),
        ("```\n$$\n```\n\n$x‸$", "x"),
        ("$$\na‸ = b \\tag{3}\n$$", "a = b"),
        ("$$\na\n$$\n\nte‸xt\n\n$$\nb\n$$", None),
        ("$$ unclosed\n\n$$\n‸b\n$$", "b"),
    ],
)
def test_the_formula_under_the_cursor(text, latex):
    found = formula_at(text.replace("‸", ""), text.index("‸"))
    assert (found and without_numbers(found.latex)) == latex


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_offsets_are_converted_as_utf16_counts(text):
    for offset in range(len(text) + 1):
        assert to_units(text, offset) == len(text[:offset].encode("utf-16-le")) // 2
        assert from_units(text, to_units(text, offset)) == offset
