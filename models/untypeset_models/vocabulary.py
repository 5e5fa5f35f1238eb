"""Text to token ids and back."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

INCOMPLETE = "\N{REPLACEMENT CHARACTER}"
LONGEST_CHARACTER_BYTES = 4


class Vocabulary:
    def __init__(self, file: Path) -> None:
        tokenizer = Tokenizer.from_file(str(file))
        # tokenizers 1.0 encodes only once compiled; the Optimum extra holds it at 0.22, which has no such step.
        self._tokenizer: Any = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    def encode(self, text: str) -> list[int]:
        return [int(token) for token in self._tokenizer.encode(text, add_special_tokens=False).ids]

    def decode(self, tokens: list[int]) -> str | None:
        """None while the last character lacks bytes that a later token may bring."""
        text: str = self._tokenizer.decode(tokens, skip_special_tokens=False)
        return None if text.endswith(INCOMPLETE) and len(tokens) < LONGEST_CHARACTER_BYTES else text
