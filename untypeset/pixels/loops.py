"""Notice that the model has begun to repeat itself, and cut its transcript back to what it really read."""

from itertools import takewhile

from untypeset.pixels.doctags import Element, Transcript
from untypeset.pixels.sheet import Sheet

# Sparse matrices, empty table rows and dot leaders repeat for some hundred characters; nothing printed goes on so long.
LOOP_CHARACTERS = 900
LEAST_REPEATS = 4
PROBE_CHARACTERS = 24
# So many elements in a row that lie on bare paper, or on what was read already, are invented.
STRAY_ELEMENTS = 4
COVERED_SHARE = 0.6


def cut_loop(transcript: Transcript, sheet: Sheet) -> bool:
    """Whether the transcript ended in a loop, which is then removed."""
    elements, current = transcript.elements, transcript.current
    if current and (start := repetition_start(current.raw)) is not None:
        current.raw, current.cut_short = current.raw[:start], True
        return True
    invented = 0 if current else _strays_at_end(elements, sheet)
    del elements[len(elements) - invented :]
    return bool(invented)


def repetition_start(text: str) -> int | None:
    """Where the second round begins, if the text ends in a loop."""
    probe, before = text[-PROBE_CHARACTERS:], len(text) - 1
    while len(text) >= LOOP_CHARACTERS and (found := text.rfind(probe, 0, before)) >= 0:
        period = len(text) - len(probe) - found
        length = max(LOOP_CHARACTERS, LEAST_REPEATS * period)
        if length > len(text):
            break
        if text[period - length :] == text[-length:-period]:
            start = len(text) - length
            while start and text[start - 1] == text[start - 1 + period]:
                start -= 1
            return start + period
        before = found + len(probe) - 1
    return None


def _strays_at_end(elements: list[Element], sheet: Sheet) -> int:
    strays = sum(1 for _ in takewhile(lambda at: _is_stray(elements, at, sheet), reversed(range(len(elements)))))
    return strays if strays >= STRAY_ELEMENTS else 0


def _is_stray(elements: list[Element], at: int, sheet: Sheet) -> bool:
    element, box = elements[at], elements[at].box
    if box is None:
        return any(other.raw == element.raw for other in elements[:at])
    if not box.area or not sheet.has_print(box):
        return True
    # Only its own kind counts: text does lie inside figures and tables.
    earlier = (other.box for other in elements[:at] if other.tag == element.tag)
    return any(other and box.within(other).area > COVERED_SHARE * box.area for other in earlier)
