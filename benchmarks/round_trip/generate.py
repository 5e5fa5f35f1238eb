"""Seeded random formulas, built as authors build theirs."""

from collections.abc import Callable
from random import Random

LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"
_GREEK_TABLE = r"""
    \alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \kappa \lambda \mu \nu \xi \pi \rho \sigma \tau \phi
    \varphi \chi \psi \omega \Gamma \Delta \Theta \Lambda \Sigma \Phi \Psi \Omega"""
GREEK = _GREEK_TABLE.split()
_CONSTANTS_TABLE = r"""
    \infty \partial \nabla \ell \emptyset \aleph"""
CONSTANTS = _CONSTANTS_TABLE.split()
_BINARY_TABLE = r"""
    + + + + - - - \times \cdot \pm \cup \cap \otimes \oplus \circ \wedge \vee \setminus *"""
BINARY = _BINARY_TABLE.split()
_RELATIONS_TABLE = r"""
    = = = = = < > \le \ge \neq \in \notin \subset \subseteq \approx \sim \equiv \to \mapsto \ll \propto \simeq \cong
    \Rightarrow \Leftrightarrow \longrightarrow \Longrightarrow \hookrightarrow \preceq \perp \mid \lesssim"""
RELATIONS = _RELATIONS_TABLE.split()
_ACCENTS_TABLE = r"""
    \hat \bar \tilde \dot \ddot \vec \check"""
ACCENTS = _ACCENTS_TABLE.split()
WIDE_ACCENTS = (r"\widehat", r"\widetilde")
_NAMES_TABLE = r"""
    \sin \cos \log \exp \tanh \det \ln \operatorname{rank} \operatorname{tr}"""
NAMES = _NAMES_TABLE.split()
FENCES = (("(", ")"), ("(", ")"), ("[", "]"), (r"\{", r"\}"), ("|", "|"), (r"\|", r"\|"), (r"\langle", r"\rangle"),
          (r"\lfloor", r"\rfloor"))  # fmt: skip


class Generator:
    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)
        self._pick = self._random.choice

    def inline(self) -> str:
        return self._statement(1, display=False) if self._chance(0.7) else self._scripted(1)

    def display(self) -> str:
        if self._chance(0.12):
            lines = [f"{self._term(1, True)} &= {self._sum(2, True)}"]
            lines += [rf"&{self._pick(RELATIONS[:9])} {self._sum(2, True)}" for _ in range(self._random.randint(1, 2))]
            return r"\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}"
        if self._chance(0.07):
            rows = rf"{self._sum(1, False)} & \text{{if }} {self._condition()} \\ "
            rows += rf"{self._sum(1, False)} & \text{{otherwise}}"
            return rf"{self._scripted(1)} = \begin{{cases}} {rows} \end{{cases}}"
        return self._statement(2, display=True)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _statement(self, depth: int, display: bool) -> str:
        return f"{self._term(depth - 1, display)} {self._pick(RELATIONS)} {self._sum(depth, display)}"

    def _condition(self) -> str:
        return f"{self._letter()} {self._pick(RELATIONS[:12])} {self._simple()}"

    def _sum(self, depth: int, display: bool) -> str:
        terms = [self._term(depth, display) for _ in range(self._pick((1, 1, 2, 2) if depth < 2 else (1, 2, 2)))]
        return f" {self._pick(BINARY)} ".join(terms)

    def _term(self, depth: int, display: bool) -> str:
        if depth <= 0:
            return self._scripted(0) if self._chance(0.6) else self._simple()

        def inner() -> str:
            return self._sum(depth - 1, display)

        def small() -> str:
            return self._sum(depth - 1, False)

        choices: list[tuple[float, Callable[[], str]]] = [
            (5, lambda: self._scripted(depth)),
            (2, lambda: f"{self._simple()} {self._scripted(depth - 1)}"),
            (3, lambda: rf"\frac{{{small()}}}{{{small()}}}"),
            (1, lambda: rf"\sqrt{{{inner()}}}"),
            (0.3, lambda: rf"\sqrt[{self._pick('3nk')}]{{{inner()}}}"),
            (2, lambda: self._fenced(inner())),
            (2, lambda: f"{self._letter()}({self._scripted(0)}, {self._simple()})"),
            (1.5, lambda: f"{self._pick(NAMES)} {self._scripted(0)}"),
            (2, lambda: f"{self._big_operator()} {self._term(depth - 1, display)}"),
            (0.5, lambda: rf"\overline{{{self._letter()} {self._scripted(0)}}}"),
            (0.4, lambda: f"{self._pick(WIDE_ACCENTS)}{{{self._letter()} {self._letter()}}}"),
            (0.4, lambda: rf"\binom{{{self._simple()}}}{{{self._simple()}}}"),
            (0.5, lambda: rf"({self._scripted(0)}, \dots, {self._scripted(0)})"),
        ]
        if display:
            choices += [
                (0.8, self._matrix),
                (0.4, lambda: rf"\underbrace{{{self._letter()} + {self._sum(0, True)}}}_{{{self._simple()}}}"),
                (0.2, lambda: rf"\overbrace{{{self._letter()} + {self._sum(0, True)}}}^{{{self._simple()}}}"),
                (0.3, lambda: rf"\sum_{{\substack{{{self._condition()} \\ {self._condition()}}}}} {self._letter()}"),
                (0.3, lambda: rf"\operatorname*{{arg\,min}}_{{{self._condition()}}} {self._scripted(0)}"),
                (0.2, lambda: rf"{self._letter()} \xrightarrow{{{self._simple()}}} {self._letter()}"),
                (0.2, lambda: rf"{self._letter()} \overset{{{self._letter()}}}{{=}} {self._letter()}"),
                (0.1, lambda: rf"\boxed{{{self._sum(0, True)}}}"),
            ]
        weights, makers = zip(*choices, strict=True)
        maker: Callable[[], str] = self._random.choices(makers, weights)[0]
        return maker()

    def _fenced(self, body: str) -> str:
        left, right = self._pick(FENCES)
        return rf"\left{left} {body} \right{right}" + ("^2" if self._chance(0.25) else "")

    def _big_operator(self) -> str:
        index = self._pick("ijkn")
        return self._pick(
            (
                rf"\sum_{{{index}=1}}^{{{self._simple()}}}",
                rf"\prod_{{{self._condition()}}}",
                rf"\int_{{{self._simple()}}}^{{{self._simple()}}}",
                rf"\bigcup_{index}",
                rf"\lim_{{{index} \to \infty}}",
                rf"\max_{{{self._condition()}}}",
            )
        )

    def _matrix(self) -> str:
        name, columns = self._pick(("pmatrix", "bmatrix", "vmatrix")), self._random.randint(2, 3)
        rows = [" & ".join(self._term(0, False) for _ in range(columns)) for _ in range(self._random.randint(2, 3))]
        return rf"\begin{{{name}}} " + r" \\ ".join(rows) + rf" \end{{{name}}}"

    def _scripted(self, depth: int) -> str:
        base = self._symbol()
        if self._chance(0.08):
            return base + "'"
        below = f"_{{{self._script(depth)}}}" if self._chance(0.65) else ""
        above = f"^{{{self._script(depth)}}}" if not below or self._chance(0.3) else ""
        return base + below + above

    def _script(self, depth: int) -> str:
        if depth > 0 and self._chance(0.3):
            return self._scripted(depth - 1)
        return f"{self._letter()}{self._pick('+-,')}{self._simple()}" if self._chance(0.25) else self._simple()

    def _symbol(self) -> str:
        if self._chance(0.14):
            return f"{self._pick(ACCENTS)}{{{self._letter()}}}"
        if self._chance(0.2):
            face = self._pick((r"\mathbf", r"\mathbb", r"\mathcal", r"\mathfrak"))
            letter = self._pick("xvwAB" if face == r"\mathbf" else "CNQZ")
            return f"{face}{{{letter}}}"
        return self._letter()

    def _letter(self) -> str:
        return f"{self._pick(GREEK)} " if self._chance(0.3) else self._pick(LETTERS)

    def _simple(self) -> str:
        if self._chance(0.3):
            return str(self._pick((0, 1, 2, 2, 3, 10, 47)))
        return f"{self._pick(CONSTANTS)} " if self._chance(0.08) else self._letter()
