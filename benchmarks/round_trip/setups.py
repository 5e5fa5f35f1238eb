"""The engines and font packages of the round trip."""

from typing import NamedTuple


class Setup(NamedTuple):
    preamble: str
    engine: str = "pdflatex"
    # Commands that these fonts print with one and the same glyph, so that no reader could tell them apart.
    alike: tuple[tuple[str, str], ...] = ()


def _packages(*names: str) -> str:
    return "".join(rf"\usepackage{name}" if name.startswith("[") else rf"\usepackage{{{name}}}" for name in names)


def _open_type(engine: str, font: str) -> Setup:
    preamble = rf"\usepackage{{unicode-math}}\setmathfont{{{font}}}"
    # Latin Modern Math lacks the character that unicode-math takes for \setminus.
    return Setup(preamble + r"\AtBeginDocument{\let\setminus\smallsetminus}", engine)


SETUPS = {
    "computer-modern": Setup(_packages("amssymb")),
    "lmodern": Setup(_packages("amssymb", "[T1]{fontenc}", "lmodern")),
    "times": Setup(_packages("amssymb", "times")),
    "mathptmx": Setup(_packages("amssymb", "mathptmx"), alike=((r"\mathscr", r"\mathcal"),)),
    "txfonts": Setup(_packages("txfonts")),
    "newtx": Setup(_packages("newtxtext", "newtxmath")),
    "mathpazo": Setup(_packages("amssymb", "mathpazo")),
    "newpx": Setup(_packages("newpxtext", "newpxmath")),
    "euler": Setup(_packages("amssymb", "palatino", "eulervm"), alike=((r"\leqslant", r"\le"), (r"\geqslant", r"\ge"))),
    "fourier": Setup(_packages("amssymb", "fourier")),
    "mathdesign": Setup(_packages("[charter]{mathdesign}")),
    "kpfonts": Setup(_packages("kpfonts")),
    "libertine": Setup(_packages("libertine", "[libertine]{newtxmath}")),
    "libertinus": Setup(_packages("amssymb", "libertinus", "libertinust1math")),
    "stix": Setup(_packages("stix")),
    "stix2": Setup(_packages("stix2")),
    "bitmap": Setup(_packages("amssymb") + r"\pdfmapfile{euler.map}"),
    "xetex": Setup(_packages("amssymb"), "xelatex"),
    "xetex-latin-modern": _open_type("xelatex", "latinmodern-math.otf"),
    "xetex-stix-two": _open_type("xelatex", "STIXTwoMath-Regular.otf"),
    "luatex-latin-modern": _open_type("lualatex", "latinmodern-math.otf"),
    "luatex-libertinus": _open_type("lualatex", "LibertinusMath-Regular.otf"),
}
