"""The LaTeX commands that the model may write. Any other stays a word: a page must not be able to run `\\input`."""


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


RELATIONS = frozenset("=<>") | _commands("""
    le leq ge geq ne neq leqslant geqslant leqq geqq ll gg lll ggg equiv sim simeq approx approxeq cong ncong nsim
    propto asymp doteq triangleq coloneqq eqqcolon lesssim gtrsim lessgtr gtrless nleq ngeq nless ngtr lneq gneq prec
    succ preceq succeq nprec nsucc npreceq nsucceq preccurlyeq succcurlyeq precsim succsim in ni notin subset supset
    subseteq supseteq subsetneq supsetneq subsetneqq supsetneqq subseteqq supseteqq nsubseteq nsupseteq Subset Supset
    sqsubset sqsupset sqsubseteq sqsupseteq mid nmid parallel nparallel perp vdash dashv vDash Vdash nvdash nvDash
    models bowtie smile frown pitchfork trianglelefteq trianglerighteq vartriangleleft vartriangleright to gets mapsto
    longmapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow longleftarrow
    longleftrightarrow Longrightarrow Longleftarrow Longleftrightarrow implies impliedby iff hookrightarrow
    hookleftarrow twoheadrightarrow twoheadleftarrow rightarrowtail rightharpoonup rightharpoondown leftharpoonup
    leftharpoondown rightleftharpoons leftrightharpoons rightleftarrows leftrightarrows rightrightarrows
    leftleftarrows rightsquigarrow leadsto nrightarrow nleftarrow nRightarrow nLeftarrow nleftrightarrow uparrow
    downarrow updownarrow Uparrow Downarrow Updownarrow nearrow searrow nwarrow swarrow upharpoonright restriction
    curvearrowright curvearrowleft multimap therefore because
""")
BINARY = frozenset("+-") | _commands("""
    pm mp times div cdot ast star circ bullet cap cup sqcap sqcup uplus vee wedge lor land setminus smallsetminus wr
    oplus ominus otimes oslash odot circledast circledcirc boxplus boxminus boxtimes boxdot ltimes rtimes diamond amalg
    triangleleft triangleright bigtriangleup bigtriangledown lhd rhd unlhd unrhd bmod barwedge veebar dotplus
""")
BIG_OPERATORS = _commands("""
    sum prod coprod int iint iiint oint oiint bigcup bigcap bigsqcup biguplus bigvee bigwedge bigoplus bigotimes bigodot
""")
FUNCTIONS = _commands("""
    sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg lim liminf limsup max min sup inf
    arg det dim deg gcd hom ker Pr varinjlim varprojlim varliminf varlimsup
""")
FRACTIONS = _commands("frac dfrac cfrac binom dbinom")
WORDS = _commands("text textrm textit textbf textsf texttt textnormal textup")
QUADS = _commands("quad qquad")
SPACES = QUADS | _commands(", ; : !") | {"\\ ", "~"}
SIZES = _commands("big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm")
DELIMITERS = frozenset("()[]|/.<>") | _commands("""
    { } | langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert vert Vert lbrace rbrace lbrack rbrack
    backslash llbracket rrbracket uparrow downarrow ulcorner urcorner
""")
GREEK = _commands("""
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi rho
    varrho sigma varsigma tau upsilon phi varphi chi psi omega digamma Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi
    Psi Omega varGamma varDelta varTheta varLambda varXi varPi varSigma varUpsilon varPhi varPsi varOmega
""")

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
    *(RELATIONS, BINARY, BIG_OPERATORS, FUNCTIONS, WORDS, SPACES, SIZES, DELIMITERS, GREEK, ARGUMENTS),
    _commands("""
    infty partial nabla forall exists nexists neg lnot emptyset varnothing ell hbar hslash imath jmath wp Re Im aleph
    beth gimel eth mho Bbbk complement prime backprime top bot intercal dagger ddagger dag ddag angle measuredangle
    triangle square Box blacksquare blacktriangleright blacktriangleleft lozenge Diamond bigcirc bigstar checkmark flat
    sharp natural clubsuit diamondsuit heartsuit spadesuit surd S P dots ldots cdots vdots ddots dotsc dotsb colon not
    mod limits nolimits hline % $ # & _ \\
    """),
)
SYNONYMS = {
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
