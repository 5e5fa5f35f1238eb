"""Turn the text of an element into spans. The model writes scripts as `x$_{i}$`, and little other mathematics."""

import re
import unicodedata
from collections.abc import Iterator

from untypeset.document import InlineFormula, Place, Reader, Span, Spans, Text
from untypeset.formula.signs import SIGNS
from untypeset.pixels import commands
from untypeset.pixels.latex import tidy_inline

_SCRIPT = r"\$([_^])\{([^$]{1,80}?)\}\$"
_MATH = re.compile(
    rf"(?P<base>[^\W\d_]+|\d+|[^\s$])?(?P<scripts>(?:{_SCRIPT})+)|\$(?P<latex>[^$]{{0,200}}[\\_^][^$]{{0,200}})\$(?!\d)"
)
_MARKS = re.compile(r"[\d*∗†‡§,\s–-]+|st|nd|rd|th")
# Letters in a base up to this long are variables side by side; a longer base is a name.
MOST_VARIABLES = 2


def spans_of(text: str, place: Place) -> Spans:
    """The model places only whole elements, so an inline formula has the place of its block."""
    return tuple(span for span in _spans(clean(text), place) if span != Text(""))


def clean(text: str) -> str:
    """One line, without the spaces that the model puts round punctuation near mathematics."""
    # It marks a glyph that it cannot name with a private character.
    text = re.sub("[\ue000-\uf8ff]", "\N{REPLACEMENT CHARACTER}", " ".join(text.split()))
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    return re.sub(r"(?<=[^\s.,]) (?=[,;)\]]|\.(?: [^.]|$))|(?<=[(\[]) ", "", text)


def _spans(text: str, place: Place) -> Iterator[Span]:
    at = 0
    for match in _MATH.finditer(text):
        yield Text(text[at : match.start()])
        at = match.end()
        base, scripts = match["base"] or "", re.findall(_SCRIPT, match["scripts"] or "")
        if scripts == [("^", "'")]:
            yield Text(base + "′")
        elif _is_mark(base, scripts):
            yield from (Text(base), Text("".join(body for _, body in scripts), raised=True))
        elif latex := tidy_inline(match["latex"] or _scripted(base, scripts)):
            yield InlineFormula(latex, places=(place,), reader=Reader.MODEL)
    yield Text(text[at:])


def _is_mark(base: str, scripts: list[tuple[str, str]]) -> bool:
    """A footnote's mark, a citation or an ordinal's ending, rather than an exponent."""
    if not scripts or any(side == "_" or not _MARKS.fullmatch(body) for side, body in scripts):
        return False
    return scripts[0][1].isalpha() or base in ("", *".,;:?!\"'”’") or (base.isalpha() and len(base) > MOST_VARIABLES)


def _scripted(base: str, scripts: list[tuple[str, str]]) -> str:
    name = base.isascii() and base.isalpha() and len(base) > MOST_VARIABLES
    latex = (f"\\{base}" if f"\\{base}" in commands.FUNCTIONS else f"\\mathrm{{{base}}}") if name else spelt(base)
    sides = {side: " ".join(spelt(body) for each, body in scripts if each == side) for side, _ in scripts}
    return (latex or "{}") + "".join(f"{side}{{{body}}}" for side, body in sides.items())


def spelt(text: str) -> str:
    # The ohm and micro signs stand for the Greek letters.
    plain = unicodedata.normalize("NFC", text).replace("\N{MICRO SIGN}", "μ")
    return " ".join(SIGNS[char].command if char in SIGNS else char for char in plain)
