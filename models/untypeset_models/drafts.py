"""Guess the next tokens from those already written, so that one decoder step can confirm several.

Tags and formulas repeat themselves, and checking a few tokens costs little more than making one. A guess is kept
only where the model would have written it anyway.
"""

from collections import Counter, defaultdict

LONGEST_CONTEXT_TOKENS = 6
LONGEST_DRAFT_TOKENS = 12
# A further token in a step costs about a fifth of a step, so it must be at least this likely to be kept.
LEAST_CHANCE = 0.25


class Drafter:
    def __init__(self) -> None:
        self._written: list[int] = []
        self._followers: defaultdict[tuple[int, ...], Counter[int]] = defaultdict(Counter)

    def add(self, token: int) -> None:
        for context in _endings(self._written):
            self._followers[context][token] += 1
        self._written.append(token)

    def draft(self) -> list[int]:
        recent, draft, chance = self._written[-LONGEST_CONTEXT_TOKENS:], list[int](), 1.0
        while len(draft) < LONGEST_DRAFT_TOKENS:
            context = next((each for each in _endings(recent + draft) if each in self._followers), None)
            if context is None:
                break
            followers = self._followers[context]
            [(token, count)] = followers.most_common(1)
            # Leave room for a follower not yet seen: the shorter the context, the more.
            chance *= count / (followers.total() + 2 / len(context))
            if chance < LEAST_CHANCE:
                break
            draft.append(token)
        return draft


def _endings(tokens: list[int]) -> list[tuple[int, ...]]:
    """Longest first."""
    return [tuple(tokens[-size:]) for size in range(min(len(tokens), LONGEST_CONTEXT_TOKENS), 0, -1)]
