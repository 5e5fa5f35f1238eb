"""Find the formulas, figures and tables in Markdown that may have been edited, passing over code and comments."""

import re
from collections.abc import Callable

from untypeset.write.escape import fence

_MARKS = re.compile(
    r"""
      (?P<code>^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ >]*(?P=fence)[`~]*[ ]*$|\Z))
    | (?P<display>^(?P<indent>[ >]*)\$\$[ ]*\n(?P<lines>(?:(?![ ]*\n).*\n)+?)[ >]*\$\$[ ]*$)
    | (?P<table>^[ ]*<table\b(?:(?!\n[ ]*\n)(?s:.))*?</table>)
    | (?P<comment><!--.*?-->)
    | (?P<figure>!\[(?P<label>(?:\\.|[^\]\\\n])*)\]\((?P<address>[^\s()]*)\)(?P<after>\n\n[ ]*)?)
    | (?P<escape>\\.)
    | (?P<span>(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`))
    | (?P<inline>\$(?![\s$])(?P<latex>(?:\\.|[^\\$\n])++)(?<!\s)\$(?!\d))
    """,
    re.VERBOSE | re.MULTILINE,
)

Change = Callable[[re.Match[str]], str]


def rewrite(markdown: str, **changes: Change) -> str:
    """Each keyword names a kind of mark, as the pattern's outer groups do, and gives the text to put in its place."""
    return _MARKS.sub(lambda mark: changes.get(mark.lastgroup or "", _unchanged)(mark), markdown)


def _unchanged(mark: re.Match[str]) -> str:
    return mark[0]


def enclosed(display: re.Match[str], opening: str, closing: str) -> str:
    """A display between other delimiters."""
    return f"{display['indent']}{opening}\n{display['lines']}{display['indent']}{closing}"


def math_fence(display: re.Match[str]) -> str:
    ticks = fence(display["lines"], 3)
    return enclosed(display, f"{ticks}math", ticks)
