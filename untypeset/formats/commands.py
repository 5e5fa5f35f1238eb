"""The commands that an exported formula may hold. None reads or writes a file, runs a program or defines anything."""

import re

from untypeset.pixels import commands as model


def _named(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


TEXT_FONTS = model.WORDS
TEXT_SYMBOLS = _named("textbackslash textasciitilde textasciicircum dots ldots S P dag ddag pounds quad qquad")
TEXT_SYMBOLS |= _named("# $ % & _ { } , ; : !") | {"\\ "}
TEXT_ACCENTS = _named("^ ~ ' ` \" = .")

ARGUMENTS = model.ARGUMENTS | dict.fromkeys(_named("underleftarrow underrightarrow mathopen mathclose mathpunct"), 1)
ARGUMENTS |= dict.fromkeys(_named("smash ddddot pod mod"), 1) | {"\\nicefrac": 2}
WITH_OPTION = _named("sqrt xrightarrow xleftarrow")
OPERATORS = model.BIG_OPERATORS | model.FUNCTIONS | _named("operatorname mathop overbrace underbrace oiint")
SIZES = model.SIZES
DELIMITERS = model.DELIMITERS | _named("updownarrow Uparrow Downarrow Updownarrow llcorner lrcorner")

# Some of the readers' signs are made of several commands.
SYMBOLS = frozenset(command for sign in model.KNOWN for command in re.findall(r"\\[A-Za-z]+|\\.", sign))
SYMBOLS |= DELIMITERS | _named("displaystyle textstyle scriptstyle scriptscriptstyle dotsm dotsi dotso thinspace")
SYMBOLS |= _named("varsubsetneq vartriangle triangledown cdotp owns varpropto")
SYMBOLS -= {*ARGUMENTS, *TEXT_FONTS, *SIZES, "\\\\", "\\hline", "\\limits", "\\nolimits"}
# These are whole by themselves, so they need no braces as a script.
LETTERS = model.LETTERS | _named("prime circ dagger star perp bot pm ell")

SYNONYMS = model.SYNONYMS | {"\\lt": "<", "\\gt": ">"}
OLD_FONTS = {"\\rm": "\\mathrm", "\\bf": "\\mathbf", "\\it": "\\mathit", "\\sf": "\\mathsf", "\\tt": "\\mathtt"}
OLD_FONTS |= {"\\cal": "\\mathcal"}
DROPPED = model.DROPPED - SYMBOLS - OLD_FONTS.keys() - {"\\middle"}
DROPPED_WITH_ARGUMENT = model.DROPPED_WITH_ARGUMENT

# Each environment, with the most columns that it takes.
MOST_COLUMNS = 100
ENVIRONMENTS = dict.fromkeys([*model.ENVIRONMENTS, "aligned"], MOST_COLUMNS) | {"cases": 2, "gathered": 1}
# These make a whole display, and number its lines.
DISPLAYS = {"align": MOST_COLUMNS, "gather": 1}
