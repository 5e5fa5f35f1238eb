"""Tie each footnote to the raised mark on its page, under a label that no other note has."""

import re
from dataclasses import replace
from functools import partial

from untypeset.document import Block, Footnote, FootnoteMark, Furniture, Page, Span, Spans, Text


def tie_footnotes(pages: list[Page]) -> tuple[list[Page], list[Block]]:
    """The pages without their tied notes, and those notes. One with no mark stays, as renderers would drop it."""
    tied: list[Footnote] = []
    taken: set[str] = set()
    body = []
    for page in pages:
        notes = [block for block in page.blocks if isinstance(block, Footnote)]
        if not notes:
            body.append(page)
            continue
        labels = _labels(page, notes, taken)
        blocks: list[Block] = []
        for block in page.blocks:
            block = block if isinstance(block, Furniture) else block.with_spans(partial(_with_marks, labels))
            if not isinstance(block, Footnote):
                blocks.append(block)
            elif block.label in labels and labels[block.label] not in taken:
                taken.add(labels[block.label])
                tied.append(replace(block, label=labels[block.label]))
            elif not block.label and tied and _runs_over(tied[-1], page.number):
                last = tied[-1]
                tied[-1] = replace(
                    last, spans=(*last.spans, Text(" "), *block.spans), places=last.places + block.places
                )
            else:
                mark = (Text(block.label, raised=True), Text(" ")) if block.label else ()
                blocks.append(replace(block, label="", spans=mark + block.spans))
        body.append(Page(page.number, tuple(blocks)))
    return body, list(tied)


def _runs_over(note: Footnote, page: int) -> bool:
    return any(place.page == page - 1 for place in note.places) and not note.text.endswith((".", ")", "?", "!"))


def _labels(page: Page, notes: list[Footnote], taken: set[str]) -> dict[str, str]:
    """From each printed label that has a mark on the page to its label in the Document."""
    spans = [span for block in page.blocks if not isinstance(block, Furniture) for span in block.all_spans()]
    marked = {mark for span in spans for mark in _marks(span)}
    return {
        note.label: note.label if note.label.isalnum() and note.label not in taken else f"p{page.number}-{index}"
        for index, note in enumerate(notes, 1)
        if note.label in marked
    }


def _marks(span: Span) -> list[str]:
    if isinstance(span, FootnoteMark):
        return [span.label]
    return re.findall(r"[^\W_]+|[*∗]+|[^\s,\[\]()]", span.text) if isinstance(span, Text) and span.raised else []


def _with_marks(labels: dict[str, str], spans: Spans) -> Spans:
    result: list[Span] = []
    for span in spans:
        marks = _marks(span)
        if not any(mark in labels for mark in marks):
            result.append(span)
            continue
        if others := [mark for mark in marks if mark not in labels]:
            result.append(Text(",".join(others), raised=True))
        result += [FootnoteMark(labels[mark]) for mark in marks if mark in labels]
        if isinstance(span, Text) and span.text.endswith(" "):
            result.append(Text(" "))
    return tuple(result)
