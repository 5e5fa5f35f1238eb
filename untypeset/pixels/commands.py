"""The LaTeX commands that the model may write. Any other stays a word: a page must not be able to run `\\input`."""

from untypeset.formula.signs import NAMES, SIGNS
from untypeset.formula.tree import Kind


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _signs(*kinds: Kind) -> frozenset[str]:
    return frozenset(sign.command for sign in SIGNS.values() if sign.kind in kinds)


# Beside each of the glyph reader's signs, the other spellings that authors use.
RELATIONS = _signs(Kind.RELATION) | _commands("""
    coloneqq eqqcolon geq gets iff impliedby implies leadsto leq ne perp restriction rightarrow vDash
""")
BINARY = _signs(Kind.BINARY) - {"*"} | _commands("""
    ast bigtriangleup bmod land lhd lor rhd smallsetminus unlhd unrhd
""")
BIG_OPERATORS = _signs(Kind.OPERATOR)
FUNCTIONS = _commands(" ".join(NAMES)) | _commands("varinjlim varprojlim varliminf varlimsup")
FRACTIONS = _commands("frac dfrac cfrac binom dbinom")
WORDS = _commands("text textrm textit textbf textsf texttt textnormal textup")
QUADS = _commands("quad qquad")
SPACES = QUADS | _commands(", ; : !") | {"\\ ", "~"}
SIZES = _commands("big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm")
DELIMITERS = frozenset("()[]|/.<>") | _commands("""
    { } | langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert vert Vert lbrace rbrace lbrack rbrack
    backslash llbracket rrbracket uparrow downarrow ulcorner urcorner
""")
LETTERS = frozenset(sign.command for char, sign in SIGNS.items() if char.isalpha()) | {"\\infty", "\\top"}

ARGUMENTS = dict.fromkeys(
    _commands("""
    mathrm mathit mathbf mathsf mathtt mathcal mathscr mathfrak mathbb boldsymbol pmb operatorname mathop mathbin
    mathrel mathord sqrt hat widehat tilde widetilde bar overline underline vec overrightarrow overleftarrow
    overleftrightarrow dot ddot dddot check widecheck breve acute grave mathring overbrace underbrace boxed substack
    xrightarrow xleftarrow pmod phantom vphantom hphantom cancel
    """),
    1,
) | dict.fromkeys(FRACTIONS | _commands("tfrac tbinom overset underset stackrel"), 2)

KNOWN = frozenset().union(
    *(_signs(*Kind), RELATIONS, BINARY, FUNCTIONS, WORDS, SPACES, SIZES, DELIMITERS, ARGUMENTS, ["\\\\"]),
    _commands("""
    Bbbk Box colon dag ddag dotsb dotsc hline hslash ldots limits lnot mod nolimits not oiint varDelta varGamma
    varLambda varOmega varPhi varPi varPsi varSigma varTheta varUpsilon varXi
    """),
)
SYNONYMS = {
    "\\eqno": "\\quad",
    "\\bm": "\\boldsymbol",
    "\\mathds": "\\mathbb",
    "\\mathbbm": "\\mathbb",
    "\\Bbb": "\\mathbb",
} | dict.fromkeys(_commands("mbox hbox intertext textsc textsl emph"), "\\text")
# They show nothing, or nothing that a reader would miss.
DROPPED = _commands("""
    nonumber notag displaystyle textstyle scriptstyle scriptscriptstyle middle hfill allowbreak protect relax small
    strut mathstrut rm bf it cal sf tt
""")
DROPPED_WITH_ARGUMENT = _commands("label hspace vspace color")
ENVIRONMENTS = frozenset(
    ("array", "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "smallmatrix", "cases", "gathered")
)
