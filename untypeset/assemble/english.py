"""Whether a word is English, by pyspellchecker's word list."""

import gzip
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path


@cache
def _word_list() -> bytes:
    """A JSON object with the words as its keys. Parsing it would take longer than converting a page."""
    spec = find_spec("spellchecker")
    assert spec and spec.origin
    return gzip.decompress((Path(spec.origin).parent / "resources" / "en.json.gz").read_bytes())


@lru_cache(maxsize=8192)
def is_english(word: str) -> bool:
    return f'"{word}"'.encode() in _word_list()
