"""Guess the next tokens from those already written, so that one decoder step can confirm several.

Tags and formulas repeat themselves, and checking a few tokens costs little more than making one. A guess is kept
only where the model would have written it anyway.
"""

from collections import Counter, defaultdict

LONGEST_CONTEXT_TOKENS = 6
LONGEST_DRAFT_TOKENS = 12
# What checking costs on a CPU, in steps: once for having a draft at all, and then for each token in it.
DRAFT_COST = 0.35
TOKEN_COST = 0.12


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
        steps_saved = 0.0
        while len(draft) < LONGEST_DRAFT_TOKENS:
            context = next((each for each in _endings(recent + draft) if each in self._followers), None)
            if context is None:
                break
            followers = self._followers[context]
            [(token, count)] = followers.most_common(1)
            # Leave room for a follower not yet seen: the shorter the context, the more.
            chance *= count / (followers.total() + 2 / len(context))
            if chance < TOKEN_COST:
                break
            draft.append(token)
            steps_saved += chance - TOKEN_COST
        return draft if steps_saved > DRAFT_COST else []


def _endings(tokens: list[int]) -> list[tuple[int, ...]]:
    """Longest first."""
    return [tuple(tokens[-size:]) for size in range(min(len(tokens), LONGEST_CONTEXT_TOKENS), 0, -1)]
