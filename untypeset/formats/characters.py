"""Tell TeX how to set each character of a text that its usual fonts lack. The text itself stays as it is."""

import re
import unicodedata

from untypeset.formats import commands
from untypeset.formula.signs import SIGNS

# The letters and punctuation that every engine sets with Latin Modern.
_USUAL = re.compile(
    "[\x00-\x7f\xa1-\xff\u0100-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”„†‡•…€™]"
)
_STAND_INS = {
    "‐": "-",
    "‑": "-",
    "‒": "--",
    "―": "---",
    "\xad": r"\-",
    "\xa0": "~",
    "″": r"\ensuremath{{}''}",
    "′": r"\ensuremath{{}'}",
}
_ALPHABETS = {"DOUBLE-STRUCK": "mathbb", "FRAKTUR": "mathfrak", "SCRIPT": "mathcal", "BOLD": "boldsymbol"}

_DECLARE = r"""% \character{code}{character}{what to set}
\ifPDFTeX
  \newcommand{\character}[3]{\DeclareUnicodeCharacter{#1}{#3}}
\else
  \newcommand{\character}[3]{\catcode"#1=\active\begingroup\lccode`\~="#1\lowercase{\endgroup\protected\def~}{#3}}
\fi"""
_BORROW = r"""% xelatex and lualatex borrow these from a system font. Failing that, the code is shown.
\newcommand{\charactercode}[1]{{\normalfont\footnotesize[U+#1]}}
\ifPDFTeX
  \newcommand{\borrowed}[2]{\charactercode{#2}\allowbreak}
\else
  \newcommand{\borrowed}[2]{\hbox{#1\iffontchar\font"#2 \char"#2 \else\charactercode{#2}\fi}\allowbreak}
\fi"""
# For each kind of script, a font that Linux, Windows and macOS commonly have.
_FONTS = {
    r"\alphabetfont": ("DejaVu Serif", "Times New Roman"),
    r"\ideographfont": ("Noto Serif CJK SC", "SimSun", "Songti SC"),
}


def declarations(text: str) -> str:
    """For the preamble."""
    unusual = sorted(set(_USUAL.sub("", text)))
    lines = [f"\\character{{{ord(char):04X}}}{{{_shown(char)}}}{{{_setting(char)}}}" for char in unusual]
    fonts = [_font(command, names) for command, names in _FONTS.items() if any(command in line for line in lines)]
    return "\n".join([_DECLARE, *[_BORROW] * bool(fonts), *fonts, *lines]) if lines else ""


def _shown(char: str) -> str:
    return char if char.isprintable() else ""


def _font(command: str, names: tuple[str, ...]) -> str:
    choice = ""
    for name in reversed(names):
        choice = f"\\IfFontExistsTF{{{name}}}{{\\renewfontfamily{command}{{{name}}}}}{{{choice}}}"
    return f"\\ifPDFTeX\\else\\newfontfamily{command}{{lmroman10-regular.otf}}{choice}\\fi"


def _setting(char: str) -> str:
    name, plain = unicodedata.name(char, ""), unicodedata.normalize("NFKC", char)
    if char in _STAND_INS:
        return _STAND_INS[char]
    if char.isspace() or unicodedata.category(char) == "Cf":
        return r"\space" * char.isspace()
    if latex := _mathematics(char) or _styled_letter(name, plain):
        return f"\\ensuremath{{{latex}}}"
    if plain.isascii() and plain.isalnum():
        script = next((kind for kind in ("superscript", "subscript") if kind.upper() in name), "")
        return f"\\text{script}{{{plain}}}" if script else plain
    font = r"\ideographfont" if unicodedata.east_asian_width(char) in "WF" else r"\alphabetfont"
    return f"\\borrowed{{{font}}}{{{ord(char):04X}}}"


def _mathematics(char: str) -> str:
    sign = SIGNS.get(char)
    return sign.command if sign and sign.command not in commands.ARGUMENTS else ""


def _styled_letter(name: str, plain: str) -> str:
    letter = plain if plain.isascii() and plain.isalnum() else _mathematics(plain)
    alphabet = next((command for word, command in _ALPHABETS.items() if word in name.split()), "")
    if not letter or not (alphabet or name.startswith("MATHEMATICAL")):
        return ""
    # TeX's blackboard and script alphabets have only capitals.
    fits = alphabet == "boldsymbol" or (alphabet and letter.isascii() and letter.isalpha() and letter.isupper())
    return f"\\{alphabet}{{{letter}}}" if fits else letter
