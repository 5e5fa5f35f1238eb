"""How sections, list items, captions and equations are numbered."""

import re

_ROMAN = r"(?=[IVX])X{0,3}(?:I[XV]|V?I{0,3})"
SECTION_NUMBER = re.compile(
    rf"(?:(?P<named>(?i:appendix|chapter|part)) (?:\d+|{_ROMAN}|[A-Z])\b[.:]?(?!\d)"
    rf"|(?:(?i:appendix) |§ ?)?(?P<dotted>(?:[A-Z]?\d{{1,2}}|{_ROMAN}|[A-Z])(?:[.-](?:\d{{1,2}}|[A-Z](?=\.? )))+)\.?"
    rf"|(?P<roman>{_ROMAN})\."
    rf"|(?P<letter>[A-Z])\."
    rf"|§? ?(?P<digits>S?\d{{1,2}})[.)]?)(?: |$)"
)


def section_depth(heading: str, *, under_roman: bool = False) -> int | None:
    """The depth that a heading's number gives it, from 1."""
    number = SECTION_NUMBER.match(heading)
    if not number:
        return None
    if number["dotted"]:
        return len(re.split(r"[.-]", number["dotted"]))
    if under_roman and (number["letter"] or number["digits"]):
        return 2 if number["letter"] else 3
    return 1
