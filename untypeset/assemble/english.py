"""Whether a word is English, by pyspellchecker's word list."""

import gzip
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def _words() -> list[bytes]:
    """The keys of a JSON object. Parsing it as JSON would take longer than converting a page."""
    spec = find_spec("spellchecker")
    assert spec and spec.origin
    return sorted(
        gzip.decompress((Path(spec.origin).parent / "resources" / "en.json.gz").read_bytes()).split(b'"')[1::2]
    )


def is_english(word: str) -> bool:
    words, key = _words(), word.encode()
    return key in words[(index := bisect_left(words, key)) : index + 1]
