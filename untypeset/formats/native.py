"""Respell a checked formula for Pandoc's converter, which makes Word's equations and MathML."""

import re
import unicodedata

from untypeset.formula.signs import SIGNS

_TAG = re.compile(r"\s*\\tag(\*?)\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}")
_STRUCTURE = re.compile(r"\\(?:begin|end)\{\w+\}|\\\\|\\.|[{}&]")
_WORDS = re.compile(r"\\(?:text[a-z]*|operatorname\*?)\{(?:\\.|[^{}\\$]|\{[^{}]*\})*\}")
# The converter cannot make these grow.
_UNPAIRED = re.compile(r"\\(left|right)(/|\\(?:backslash|(?:[Uu]p|[Dd]own|[Uu]pdown)arrow|l[lr]corner))")
_REFUSED = re.compile(r"(?s)Could not convert TeX math (.*?), rendering as TeX")

_NEGATED = re.compile(r"\\not(?![A-Za-z])\s*(\\[A-Za-z]+|\\.|.)")
_CHARACTERS = {sign.command: char for char, sign in reversed(SIGNS.items())}
_STROKE = r"\text{/}\!\!\!"

# What the converter lacks, in one version or another, and the nearest thing that it has.
_SPELLINGS = {
    **{"cfrac": r"\dfrac", "nicefrac": r"\tfrac", "dbinom": r"\binom", "tbinom": r"\binom", "widecheck": r"\check"},
    **{"Bigl": r"\Big", "bigm": r"\big", "Bigm": r"\Big", "biggm": r"\bigg", "Biggm": r"\Bigg", "shortmid": r"\mid"},
    **{"textnormal": r"\text", "textup": r"\text", "hphantom": r"\phantom", "vphantom": r"\phantom", "hline": ""},
    **{"P": "¶", "S": "§", "circledS": "Ⓢ", "diagdown": "╲", "diagup": "╱", "smash": "", "thinspace": r"\,"},
    **{"surd": r"\text{√}", "cancel": _STROKE, "varliminf": r"\liminf", "varlimsup": r"\limsup"},
    **{"varinjlim": r"\underset{\longrightarrow}{\lim}", "varprojlim": r"\underset{\longleftarrow}{\lim}"},
    **{
        f"var{name}": f"\\{name}"
        for name in ["Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega"]
    },
}
_IN_WORDS = {"dag": "†", "ddag": "‡", "dots": "…", "pounds": "£", "!": ""} | dict.fromkeys(
    [*",:;", "quad", "qquad"], " "
)


def respelt(latex: str) -> tuple[str, str]:
    """The formula and its number, as printed. The numbers of several lines are set within it, in a last column."""
    if lines := re.fullmatch(r"(?s)\\begin\{(?:align|gather)\*\}(.*)\\end\{\w+\*\}", latex):
        return _respelt(_with_number_column(lines[1])), ""
    body, number = _untagged(latex)
    return _respelt(body), number


def beside(latex: str, number: str) -> str:
    return rf"{latex} \qquad \text{{{number}}}" if number else latex


def unconverted(warnings: str) -> list[str]:
    """The formulas that Pandoc says it left as their source."""
    return _REFUSED.findall(warnings)


def _respelt(latex: str) -> str:
    latex = _WORDS.sub(lambda words: _spelt(words[0], _IN_WORDS), latex)
    latex = _UNPAIRED.sub(lambda side: f"\\left.{side[2]}" if side[1] == "left" else f"{side[2]}\\right.", latex)
    return _spelt(_NEGATED.sub(_negated, latex), _SPELLINGS)


def _negated(negation: re.Match[str]) -> str:
    """The converter strikes few signs through, but takes any that Unicode has."""
    char = _CHARACTERS.get(negation[1], negation[1]).replace("|", "∣")
    struck = unicodedata.normalize("NFC", char + "\N{COMBINING LONG SOLIDUS OVERLAY}")
    return struck if len(struck) == 1 else _STROKE + negation[1]


def _spelt(latex: str, spellings: dict[str, str]) -> str:
    return re.sub(r"\\([A-Za-z]+|.)", lambda command: spellings.get(command[1], command[0]), latex)


def _untagged(latex: str) -> tuple[str, str]:
    tag = _TAG.search(latex)
    return (_TAG.sub("", latex), tag[2] if tag[1] else f"({tag[2]})") if tag else (latex, "")


def _with_number_column(body: str) -> str:
    rows = [(*_untagged(row), ampersands) for row, ampersands in _rows(body)]
    most = max(ampersands for _, _, ampersands in rows)
    lines = (row + "&" * (most - ampersands + 1) + beside("", number) for row, number, ampersands in rows)
    if not most:
        return "\\begin{array}{cr}" + "\\\\".join(lines) + "\\end{array}"
    return "\\begin{aligned}" + "\\\\".join(lines) + "\\end{aligned}"


def _rows(body: str) -> list[tuple[str, int]]:
    """Each of the outermost rows, with the number of its own ampersands."""
    rows, start, depth, ampersands = [], 0, 0, 0
    for mark in _STRUCTURE.finditer(body):
        depth += mark[0].startswith(("{", "\\begin")) - mark[0].startswith(("}", "\\end"))
        ampersands += not depth and mark[0] == "&"
        if not depth and mark[0] == "\\\\":
            rows.append((body[start : mark.start()], ampersands))
            start, ampersands = mark.end(), 0
    return [*rows, (body[start:], ampersands)]
