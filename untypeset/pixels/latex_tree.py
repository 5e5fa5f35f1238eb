"""Parse the model's LaTeX, which is often unbalanced, into a tree that always typesets."""

import re
from dataclasses import dataclass, field

from untypeset.pixels import commands

ROW = "\\\\"
# Deeper than any real formula, and far from Python's own limit.
DEEPEST = 40
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|\S)", re.S)
_NAME = re.compile(r"\s*\{([^{}]*)\}")
_ESCAPES = {"$": "\\$", "%": "\\%", "#": "\\#", "`": "'"}


@dataclass(slots=True)
class Command:
    """A group in braces is a command with no name."""

    name: str
    arguments: list[list["Node"]]
    option: list["Node"] | None = None


@dataclass(slots=True)
class Words:
    command: str
    text: str


@dataclass(slots=True)
class Script:
    side: str
    body: list["Node"]


@dataclass(slots=True)
class Fenced:
    """`right` is None where the model never closed it."""

    left: str
    body: list["Node"]
    right: str | None


@dataclass(slots=True)
class Environment:
    name: str
    columns: str
    body: list["Node"]


Node = str | Command | Words | Script | Fenced | Environment


@dataclass(slots=True)
class Parser:
    """`mended` says that something had to be guessed."""

    source: str
    mended: bool = False
    _at: int = 0
    _open: list[str] = field(default_factory=list)

    def parse(self) -> list[Node]:
        return self._until("")

    def _until(self, closer: str) -> list[Node]:
        """Nodes up to the closer, or up to that of anything further out. The closer itself is not taken."""
        nodes: list[Node] = []
        self._open.append(closer)
        while (token := self._peek()) and not self._ends(token):
            nodes += self._node(self._take())
        self._open.pop()
        return nodes

    def _ends(self, token: str) -> bool:
        # \left and \right cannot reach across a brace, a cell or a row.
        innermost = self._open[-1]
        if token in ("\\right", "]", "&", ROW):
            return token == innermost or (innermost == "\\right" and token != "]")
        return token in self._open

    def _node(self, token: str) -> list[Node]:
        token = commands.SYNONYMS.get(token, token)
        if len(self._open) > DEEPEST:
            self._at, self.mended = len(self.source), True
            return []
        if token == "{":
            return [Command("", [self._enclosed("}")])]
        if token in ("_", "^"):
            return [Script(token, self._argument())]
        if token == "\\tag":
            return [Words(token, self._words())]
        if token in commands.WORDS:
            return self._sentence(token)
        if token in commands.ARGUMENTS:
            return [self._command(token)]
        if token == "\\left":
            left, body = self._delimiter(), self._until("\\right")
            return [Fenced(left, body, self._delimiter() if self._accept("\\right") else None)]
        if token == "\\begin":
            return [self._environment()]
        return self._leaf(token)

    def _leaf(self, token: str) -> list[Node]:
        if token == "\\right" or token in commands.SIZES:
            return [delimiter] if (delimiter := self._delimiter()) != "." else []
        if token in commands.DROPPED_WITH_ARGUMENT or token == "\\end":
            self._name()
        elif token == "}":
            self.mended = True
        elif token in commands.KNOWN or len(token) == 1:
            return [_ESCAPES.get(token, token)] if token.isprintable() and token != "\\" else []
        elif token not in commands.DROPPED and token[1:].isascii() and token[1:].isalpha():
            self.mended = True
            return [Words("\\text", token[1:])]
        return []

    def _command(self, name: str) -> Command:
        if name == "\\operatorname" and self._accept("*"):
            name += "*"
        takes_option = name in ("\\sqrt", "\\xrightarrow", "\\xleftarrow")
        option = self._enclosed("]") if takes_option and self._accept("[") else None
        return Command(name, [self._argument() for _ in range(commands.ARGUMENTS.get(name, 1))], option)

    def _argument(self) -> list[Node]:
        if self._accept("{"):
            return self._enclosed("}")
        token = self._peek()
        if not token or token in ("&", ROW, "_", "^") or self._ends(token):
            self.mended = True
            return []
        self._open.append(self._open[-1])
        nodes = self._node(self._take())
        self._open.pop()
        return nodes

    def _enclosed(self, closer: str) -> list[Node]:
        nodes = self._until(closer)
        self.mended |= not self._accept(closer)
        return nodes

    def _environment(self) -> Environment:
        name = self._name()
        columns = self._name() if name in ("array", "subarray") else ""
        body = self._enclosed("\\end")
        if self.source.endswith("\\end", 0, self._at):
            self._name()
        name = {"subarray": "array", "dcases": "cases", "gather": "gathered"}.get(name, name)
        return Environment(name if name in commands.ENVIRONMENTS else "aligned", re.sub("[^lcr|]", "", columns), body)

    def _delimiter(self) -> str:
        return self._take() if self._peek() in commands.DELIMITERS else "."

    def _sentence(self, command: str) -> list[Node]:
        """Mathematics inside the words is brought out beside them."""
        nodes: list[Node] = []
        for at, part in enumerate(re.split(r"(?<!\\)\$", self._words())):
            nodes += Parser(part).parse() if at % 2 else [Words(command, part)]
        return nodes

    def _words(self) -> str:
        if not self._accept("{"):
            return self._take() if self._peek().isalnum() else ""
        start, depth = self._at, 1
        for brace in re.finditer(r"\\.|[{}]", self.source[start:], re.S):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                self._at = start + brace.end()
                return self.source[start : self._at - 1]
        self._at, self.mended = len(self.source), True
        return self.source[start:]

    def _name(self) -> str:
        name = _NAME.match(self.source, self._at)
        self._at = name.end() if name else self._at
        return "".join(name[1].split()).rstrip("*") if name else ""

    def _peek(self) -> str:
        token = _TOKEN.match(self.source, self._at)
        return token[1] if token else ""

    def _take(self) -> str:
        token = _TOKEN.match(self.source, self._at)
        self._at = token.end() if token else len(self.source)
        return token[1] if token else ""

    def _accept(self, token: str) -> bool:
        return self._peek() == token and bool(self._take())
