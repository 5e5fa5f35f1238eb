"""Undo and redo of the user's steps alone. Qt's own history cannot pass over the pages that arrive between them."""

from collections.abc import Sequence

from untypeset_desktop.text.splices import Splice, moved

Step = list[Splice]

MOST_STEPS = 500


def inverse(text: str, step: Sequence[Splice]) -> Step:
    """What takes `step` back, once it has been applied to `text`."""
    result, growth = [], 0
    for start, end, new in step:
        result.append(Splice(start + growth, start + growth + len(new), text[start:end]))
        growth += len(new) - (end - start)
    return result


class History:
    """The last of `undos`, and the last of `redos`, refer to the text as it is now."""

    def __init__(self) -> None:
        self.undos: list[Step] = []
        self.redos: list[Step] = []
        self._typing = False

    def record(self, text: str, step: Step, typed: bool = False) -> None:
        """`text` is as it was before the step. Letters typed or erased in a row are one step, word by word."""
        undo = inverse(text, step)
        if typed and self._typing and self.undos and (joined := _joined(self.undos[-1][0], step[0], undo[0])):
            self.undos[-1] = [joined]
        else:
            self.undos = [*self.undos[-MOST_STEPS:], undo]
        self.redos, self._typing = [], typed and len(step[0].text) <= 1

    def undo(self, text: str) -> Step:
        return self._move(text, self.undos, self.redos)

    def redo(self, text: str) -> Step:
        return self._move(text, self.redos, self.undos)

    def rebase(self, arrived: Sequence[Splice]) -> None:
        self.undos, self.redos = _rebased(self.undos, arrived), _rebased(self.redos, arrived)

    def _move(self, text: str, source: list[Step], target: list[Step]) -> Step:
        self._typing = False
        if not source:
            return []
        target.append(inverse(text, source[-1]))
        return source.pop()


def _joined(last: Splice, key: Splice, undo: Splice) -> Splice | None:
    if key.start == key.end == last.end and len(key.text) == 1 and not key.text.isspace():
        return Splice(last.start, undo.end, last.text)
    if not key.text and key.end - key.start == 1 and last.start == last.end == key.end:
        return Splice(key.start, key.start, undo.text + last.text)
    return None


def _rebased(steps: list[Step], arrived: Sequence[Splice]) -> list[Step]:
    """The history ends at a step whose own text the converter has changed: to undo it would take that away."""
    result: list[Step] = []
    for step in reversed(steps):
        if any(a.start < s.end and s.start < a.end for s in step for a in arrived):
            break
        result.append([_past(splice, arrived, wins_ties=True) for splice in step])
        arrived = [_past(splice, step, wins_ties=False) for splice in arrived]
    return result[::-1]


def _past(splice: Splice, others: Sequence[Splice], wins_ties: bool) -> Splice:
    """Of two insertions at one spot, the one that `wins_ties` comes first."""
    start = moved(splice.start, others, past_insertion=splice.start < splice.end or not wins_ties)
    return Splice(start, start + splice.end - splice.start, splice.text)
