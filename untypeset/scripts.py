"""What differs between writing systems."""

import re

_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
# Closing quotes and a footnote mark may follow the stop.
_SENTENCE_END = re.compile(r"[.?!:;。□■∎][)\]”’\"']*(?:(?<!\d\.)\d)? ?$")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def is_unspaced(character: str) -> bool:
    """Chinese, Japanese, Thai and Lao put no space between words."""
    return character >= "\u0e00" and bool(_UNSPACED.match(character))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-6:]))


def needs_space_between(line: str, next_line: str) -> bool:
    """Whether a line break stands for a space. After a dash that touches its word, it does not."""
    if re.search(r"\S[–—/]$", line[-2:]):
        return False
    return not (is_unspaced(line[-1:]) and is_unspaced(next_line[:1]))
