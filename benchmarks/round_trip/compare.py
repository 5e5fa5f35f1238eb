"""Whether two spellings are one formula. Spaces and the sizes of delimiters are free; all else counts."""

import re

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S")
_FREE = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|limits|nolimits|q?quad|[,;! ])|&")
_SAME = {r"\tfrac": r"\frac", r"\mid": "|", r"\parallel": r"\|", r"\perp": r"\bot", r"\backslash": r"\setminus"}


def spelling(latex: str) -> str:
    latex = re.sub(r"\{\}(?=[\[*])", "", latex)
    cells = "&" if "matrix" in latex and "aligned" not in latex else ""
    tokens = [
        _SAME.get(token, token) for token in _TOKEN.findall(latex) if token == cells or not _FREE.fullmatch(token)
    ]
    return re.sub(r"([_^]) \{ (\S+) \}", r"\1 \2", " ".join(tokens))
