"""Find formulas in Markdown as it has been edited."""

import re

# As in Pandoc: no space just inside the dollar signs, and no digit straight after the closing one.
INLINE_FORMULA = r"\$(?![\s$])(?P<inline>(?:\\.|[^\\$\n]|\n(?!\s*\n))+?)(?<!\s)\$(?!\d)"
CODE_SPAN = r"(?P<ticks>`+)[^\n]+?(?P=ticks)"
ESCAPE = r"\\."

# Whatever comes first hides the dollar signs inside it.
_SCANNER = re.compile(
    "|".join(
        (
            r"^[ ]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ ]*(?P=fence)|\Z)",
            ESCAPE,
            CODE_SPAN,
            r"\$\$(?P<display>(?:\\.|[^\\\n]|\n(?!\s*\n))+?)\$\$",
            INLINE_FORMULA,
        )
    ),
    re.DOTALL | re.MULTILINE,
)
_TAG = re.compile(r"\s*\\tag\*?\{(?:[^{}]|\{[^{}]*\})*\}")


def formula_at(text: str, offset: int) -> str | None:
    """The LaTeX of the formula that holds or touches this offset, without its dollar signs and its numbers."""
    for match in _SCANNER.finditer(text):
        if match.start() > offset:
            break
        if offset <= match.end() and (latex := match["display"] or match["inline"]):
            return _TAG.sub("", latex).strip()
    return None
