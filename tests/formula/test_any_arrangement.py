"""Whatever is painted, the parser ends, loses no letter, and lets no text become a command."""

import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from untypeset.fonts import pieces
from untypeset.fonts.families import FontFacts, describe_font
from untypeset.fonts.identify import GlyphFacts, identify
from untypeset.formula.display import read_display
from untypeset.formula.inline import find_formulas
from untypeset.layout.line import Line
from untypeset.pdf.ink import Glyph, Rule

FONTS = [describe_font(FontFacts(name)) for name in ("CMMI10", "CMR10", "CMEX10", "Times-Italic", "Times-Bold")]
# No command's name holds one of these, so each can be counted in the LaTeX.
COUNTED = "JQXYZ789"
OTHERS = "()[]{}|‖√∑∫=+−→←/.,⋅ˆ˜¯′⎛⎝⎪⏟╭╮╰╯\\$%#_^~&\ufffd" + pieces.NOT + pieces.SHAFT + pieces.MAPS_TAIL


def glyph(font, char, x, y, size, order, height=0.7):
    symbol = identify(font, GlyphFacts("", 0, char, 0, height))
    return Glyph(symbol, x, y, x + size / 2, size, x, y - height * size, x + size / 2, y, order)


def rule(x, y, length, upright, order):
    return Rule(x, y, x + (0.4 if upright else length), y + (length if upright else 0.4), order)


places = st.integers(0, 16).map(lambda step: 2.5 * step)
painted = st.tuples(
    st.sampled_from(FONTS),
    st.sampled_from(COUNTED * 3 + OTHERS),
    places,
    places,
    st.sampled_from([0, 5, 7, 10, 10, 10]),
    st.sampled_from([0.1, 0.7, 0.7, 2.4]),
)
glyph_lists = st.lists(painted, max_size=24).map(
    lambda rows: [glyph(*row[:5], order, row[5]) for order, row in enumerate(rows)]
)
rule_lists = st.lists(st.builds(rule, places, places, places, st.booleans(), st.integers(0, 24)), max_size=5)


def counted(text):
    return Counter(char for char in text if char in COUNTED)


def assert_well_formed(latex):
    bare = re.sub(r"\\.", "", latex)
    depths = [0]
    for char in bare:
        depths.append(depths[-1] + (char == "{") - (char == "}"))
    assert min(depths) == depths[-1] == 0
    assert not set(bare) & set("$%#\ufffd")
    assert not re.search(rf"(?<!\\)\\[a-zA-Z]*[{COUNTED[:5]}]", latex)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(glyph_lists, rule_lists)
def test_a_display_keeps_every_letter(glyphs, rules):
    latex = read_display(glyphs, rules).latex
    assert counted(latex) == counted("".join(g.symbol.char for g in glyphs))
    assert_well_formed(latex)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(glyph_lists, rule_lists)
def test_a_glyph_of_a_line_is_in_at_most_one_formula(glyphs, rules):
    for moved in glyphs[::2]:
        moved.y = 20
    found = find_formulas([Line(sorted(glyphs, key=lambda g: g.x), rules, 20, 10, 0, 0, 50, 40)])
    taken = [g for formula in found for g in formula.glyphs]
    assert len(taken) == len(set(taken))
    for formula in found:
        assert counted(formula.latex) == counted("".join(g.symbol.char for g in formula.glyphs))
        assert_well_formed(formula.latex)


def test_nesting_without_end_is_cut_off_and_doubted():
    """Each fraction has all the earlier ones for its numerator."""
    glyphs = [glyph(FONTS[0], "X", 0, 12 * n, 10, 2 * n) for n in range(1500)]
    rules = [Rule(-n / 2, 12 * n - 9.5, 5 + n / 2, 12 * n - 9.1, 2 * n) for n in range(1, 1500)]
    formula = read_display(glyphs, rules)
    assert formula.doubt
    assert formula.latex.count("X") == 1500


def test_a_tower_of_scripts_is_cut_off_and_doubted():
    glyphs = [glyph(FONTS[0], "X", 5 * n, -3.5 * n, 10 if n == 0 else 5, n) for n in range(1500)]
    formula = read_display(glyphs, [])
    assert formula.doubt
    assert formula.latex.count("X") == 1500


def test_a_stack_of_accents_is_cut_off_and_doubted():
    accents = [glyph(FONTS[1], "ˆ", 0, -8 - 2 * n, 10, 1500 - n, 0.15) for n in range(1500)]
    assert read_display([*accents, glyph(FONTS[0], "X", 0, 0, 10, 1501)], []).doubt
