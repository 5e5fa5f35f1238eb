"""Check that a formula is well-formed and holds only known commands, and mend what TeX alone is strict about.

A formula is arbitrary text: the model reads it from pixels, and the user edits it.
"""

import re
from collections import deque

from untypeset.formats import commands
from untypeset.formula.signs import SIGNS

# TeX allows 255 levels of groups, and some constructs take several.
DEEPEST_NESTING = 30

_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[A-Za-z]+\*?\}|\\[A-Za-z]+|\\\\(?:\[-?[0-9.]+(?:pt|ex|em|mm)\])?|\\.|\s+|.")
_WRAPPED = re.compile(r"(?s)\\begin\{(equation\*?)\}(.*)\\end\{\1\}")
_END = ""


class Refused(ValueError):
    """The formula would be unsafe, or would not compile."""


def checked(latex: str, *, display: bool) -> str:
    """The formula as it may be handed to TeX. An environment of `commands.DISPLAYS` comes back with a star."""
    # TeX reads ^^5c as a backslash, even in the middle of a command's name.
    if "^^" in latex:
        raise Refused("^^")
    wrapped = _WRAPPED.fullmatch(latex.strip())
    source = re.sub(
        r"(?s)\\.", lambda pair: "\\ " if pair[0][1].isspace() else pair[0], wrapped[2] if wrapped else latex
    )
    source = re.sub(r"\\(begin|end)\{split\}", r"\\\1{aligned}", source)
    # What follows a formula must never find a backslash before it.
    return re.sub(r"\\\Z", r"\\ {}", _Checker(source).whole(display).strip()) or "{}"


class _Checker:
    def __init__(self, latex: str) -> None:
        self._tokens = deque(commands.SYNONYMS.get(token, token) for token in _TOKEN.findall(latex))
        self._depth = 0

    def whole(self, display: bool) -> str:
        name = _environment(self._peek(), "begin").removesuffix("*")
        if display and name in commands.DISPLAYS:
            ending = self._take().replace("begin", "end")
            rows = self._rows(ending, commands.DISPLAYS[name], tags=True)
            written = f"\\begin{{{name}*}}{rows}\\end{{{name}*}}"
        else:
            written = self._row(tags=display)
        self._expect(_END)
        return written

    def _peek(self) -> str:
        return next((token for token in self._tokens if not token.isspace()), _END)

    def _space(self) -> str:
        """A blank line would end TeX's paragraph."""
        space = self._tokens.popleft() if self._tokens and self._tokens[0].isspace() else ""
        return "\n" if "\n" in space else " " * bool(space)

    def _take(self) -> str:
        self._space()
        return self._tokens.popleft() if self._tokens else _END

    def _expect(self, token: str) -> None:
        if self._take() != token:
            raise Refused(f"{token} is missing")

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise Refused("nested too deeply")

    def _row(self, *stops: str, tags: bool = False) -> str:
        """Up to the first token that ends something, which is left for the caller."""
        self._descend()
        written, scripts, operator = self._space(), "", False
        while (token := self._peek()) not in (_END, "}", "&", "\\right", *stops) and not _ends_line(token):
            self._take()
            if token in ("^", "_", "'"):
                place = "_" if token == "_" else "^"
                follows_prime = place == "^" and written.endswith("'")
                if place in scripts and not follows_prime:
                    written, scripts, operator = written + "{}", "", False
                scripts += place
                piece = token if token == "'" else token + self._argument(script=True)
            elif token in ("\\limits", "\\nolimits"):
                piece = token * operator
            elif token == "\\tag" and tags:
                tags, star = False, self._take() if self._peek() == "*" else ""
                piece = f"\\tag{star}{self._text()}"
            elif token in commands.OLD_FONTS:
                piece = f"{commands.OLD_FONTS[token]}{{{self._row(*stops)}}}"
            elif piece := self._atom(token):
                scripts, operator = "", token in commands.OPERATORS
            written = _joined(written, piece) + self._space()
        self._depth -= 1
        return written

    def _atom(self, token: str) -> str:
        if token == "{":
            return self._group()
        if token == "\\left":
            return self._fenced()
        if name := _environment(token, "begin"):
            return self._grid(name)
        if token in commands.SIZES:
            return token + self._delimiter()
        if token in commands.TEXT_FONTS:
            return token + self._text()
        if token in commands.ARGUMENTS:
            return self._with_arguments(token)
        if token in commands.DROPPED_WITH_ARGUMENT:
            while self._take() not in ("}", _END):
                pass
            return ""
        return "" if token in commands.DROPPED else _symbol(token)

    def _group(self) -> str:
        inside = self._row()
        self._expect("}")
        return f"{{{inside}}}"

    def _argument(self, script: bool = False) -> str:
        token = self._take()
        if token in ("^", "_", "'"):
            raise Refused(f"{token} as an argument")
        self._descend()
        written = self._atom(token)
        self._depth -= 1
        bare = token == "{" or (script and written != "~" and (len(written) == 1 or written in commands.LETTERS))
        return written if bare else f"{{{written}}}"

    def _with_arguments(self, command: str) -> str:
        if command == "\\substack":
            self._expect("{")
            return f"{command}{{{self._rows('}', 1)}}}"
        written = command + (self._take() if command == "\\operatorname" and self._peek() == "*" else "")
        if command in commands.WITH_OPTION and self._peek() == "[":
            self._take()
            option = self._row("]")
            self._expect("]")
            written += f"[{{{option}}}]" if "]" in option else f"[{option}]"
        return written + "".join(self._argument() for _ in range(commands.ARGUMENTS[command]))

    def _delimiter(self) -> str:
        if (token := self._take()) not in commands.DELIMITERS:
            raise Refused(f"{token} is no delimiter")
        return token

    def _fenced(self) -> str:
        written = _joined("\\left" + self._delimiter(), self._row("\\middle"))
        while (token := self._take()) == "\\middle":
            written = _joined(written + token + self._delimiter(), self._row("\\middle"))
        if token != "\\right":
            raise Refused("\\right is missing")
        return written + token + self._delimiter()

    def _grid(self, name: str) -> str:
        if name not in commands.ENVIRONMENTS:
            raise Refused(f"{name} is unknown")
        columns, layout = commands.ENVIRONMENTS[name], ""
        if name == "array":
            self._expect("{")
            while (token := self._take()) in ("l", "c", "r", "|"):
                layout += token
            if token != "}" or not (columns := len(layout.replace("|", ""))):
                raise Refused("the array's columns")
            layout = f"{{{layout}}}"
        ending = f"\\end{{{name}}}"
        return f"\\begin{{{name}}}{layout}" + self._rows(ending, columns, rules=name == "array") + ending

    def _rows(self, ending: str, columns: int, tags: bool = False, rules: bool = False) -> str:
        written = ""
        while True:
            written += self._space()
            while self._peek() == "\\hline":
                written += (self._take() + " ") * rules
            # TeX would take either for an option of the line's end.
            cells = ["{}" * (self._peek() in ("[", "*")) + self._row(tags=tags)]
            while (token := self._take()) == "&":
                cells.append(self._row(tags=tags and not any("\\tag" in cell for cell in cells)))
            if len(cells) > columns or not (token == ending or token.startswith("\\\\")):
                raise Refused(f"{ending} is missing, or a row is too long")
            written += "&".join(cells)
            if token == ending:
                return written
            written += token

    def _text(self) -> str:
        self._expect("{")
        written, depth = "{", 1
        while depth:
            token = self._tokens.popleft() if self._tokens else _END
            depth += (token == "{") - (token == "}")
            if depth > DEEPEST_NESTING:
                raise Refused("nested too deeply")
            written += self._in_text(token)
        return written

    def _in_text(self, token: str) -> str:
        if token.isspace():
            return " "
        if token == "$":
            inside = self._row("$")
            self._expect("$")
            return f"${inside or '{}'}$"
        if token in commands.TEXT_FONTS | commands.TEXT_ACCENTS:
            following = self._peek()
            if following != "{" and not (token in commands.TEXT_ACCENTS and following.isalpha()):
                raise Refused(f"{token} has no argument")
            return token
        if token in commands.TEXT_SYMBOLS or (len(token) == 1 and token not in "\\#%&^_"):
            return token
        return f"\\{token}" if token in ("#", "%", "&", "_") else f"${_symbol(token)}$"


def _environment(token: str, side: str) -> str:
    return token.partition("{")[2][:-1] if token.startswith(f"\\{side}") else ""


def _ends_line(token: str) -> bool:
    return token.startswith("\\\\") or bool(_environment(token, "end"))


def _joined(written: str, piece: str) -> str:
    """A letter must not become part of the command before it."""
    if piece.startswith("\\boldsymbol") and written.rstrip().endswith("\\dots"):
        return written + "{}" + piece  # amsmath's dots look into the bold symbol, and break on a font there.
    return written + " " * bool(piece[:1].isalpha() and re.search(r"\\[A-Za-z]+\Z", written[-30:])) + piece


def _symbol(token: str) -> str:
    if token in commands.SYMBOLS or (len(token) == 1 and token.isascii() and token not in "\\#$%&^_{}"):
        return token
    if token in ("#", "%"):
        return f"\\{token}"
    if len(token) != 1 or token.isascii():
        raise Refused(f"{token} is unknown")
    sign = SIGNS.get(token)
    return sign.command if sign and sign.command not in commands.ARGUMENTS else f"\\text{{{token}}}"
