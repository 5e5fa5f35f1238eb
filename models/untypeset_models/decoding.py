"""Choose the tokens of an answer greedily, checking a draft at each step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod
from string import ascii_letters
from typing import NamedTuple, Self

import numpy as np

from untypeset_models.decoder import Decoder, Floats
from untypeset_models.drafts import Drafter
from untypeset_models.errors import EngineFailure
from untypeset_models.graphs import CONTEXT_TOKENS
from untypeset_models.vocabulary import Vocabulary

# Tokens this far below the best logit add nothing to a probability.
NEGLIGIBLE_LOGIT_GAP = 10
# The model writes most bold letters plainly. But at the first in a formula it gives \mathbf a chance of 2% or more,
# and at a light letter about 0.1% at most.
LEAST_CHANCE_OF_BOLD = 0.01


class Choice(NamedTuple):
    token: int
    probability: float
    seems_bold: bool


@dataclass(frozen=True, slots=True)
class Bold:
    """The tokens of single letters in a formula, and of the command that makes one bold."""

    letters: frozenset[int]
    command: list[int]

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> Self:
        return cls(frozenset(vocabulary.encode(" " + " ".join(ascii_letters))), vocabulary.encode(r" \mathbf"))


@dataclass(frozen=True, slots=True)
class Decoding:
    """`step` adds tokens to the decoder, and gives the logits that follow each."""

    decoder: Decoder
    step: Callable[[list[int]], Floats]
    bold: Bold

    def tokens(self, logits: Floats, hint: list[int]) -> Iterator[Choice]:
        """Each token, until the context is full. Drafts are taken from `hint` too."""
        drafter, rows, draft = Drafter(), logits[None], list[int]()
        for token in hint:
            drafter.add(token)
        while True:
            self.decoder.length -= len(draft)
            # Row n follows the first n tokens of the draft, so it counts only while those were right.
            for row, guess in zip(rows, [*draft, None], strict=True):
                token = _likeliest(row)
                suspect = self._may_be_bold(token, row)
                yield Choice(token, _probability(row, token), suspect and self._seems_bold(row))
                drafter.add(token)
                # Trying the bold command writes over the rest of the draft in the cache.
                if suspect or token != guess:
                    break
                self.decoder.length += 1
            draft = drafter.draft()
            if self.decoder.length + len(draft) >= CONTEXT_TOKENS:
                return
            rows = self.step([token, *draft])

    def _may_be_bold(self, token: int, logits: Floats) -> bool:
        fits = self.decoder.length + len(self.bold.command) <= CONTEXT_TOKENS
        return (
            fits and token in self.bold.letters and _probability(logits, self.bold.command[0]) >= LEAST_CHANCE_OF_BOLD
        )

    def _seems_bold(self, logits: Floats) -> bool:
        """The command is only tried and then forgotten: forced on the model, it spreads to light letters."""
        command = self.bold.command
        rows = [logits, *self.step(command[:-1])]
        self.decoder.length -= len(command) - 1
        return prod(map(_probability, rows, command)) >= LEAST_CHANCE_OF_BOLD


def _likeliest(logits: Floats) -> int:
    token = int(logits.argmax())
    if not np.isfinite(logits[token]):
        raise EngineFailure("its arithmetic overflowed")
    return token


def _probability(logits: Floats, token: int) -> float:
    best = logits.max()
    rivals = logits[logits >= best - NEGLIGIBLE_LOGIT_GAP]
    return float(np.exp(logits[token] - best) / np.exp(rivals - best).sum())
