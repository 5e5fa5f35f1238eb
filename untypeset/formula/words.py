"""Letters that make words: operator names, and text inside a formula."""

from untypeset.fonts.symbol import Face
from untypeset.formula.item import Item, by_x, joined
from untypeset.formula.scripts import Slot
from untypeset.formula.signs import NAMES, OTHER_NAMES
from untypeset.formula.tree import Kind, Letters, Name, Node, Words, kind_of

# Kerns between the letters of a word are smaller; a thin space is 0.17 em.
MAX_KERN_EM = 0.1
# A space between words is at least this wide, and under a quad.
WORD_SPACE_EM = 0.21
MAX_WORD_SPACE_EM = 0.7
_WORD_FACES = (Face.UPRIGHT, Face.SANS, Face.TYPEWRITER)
# Short words that join the parts of a formula. Any other short run of upright letters is a symbol.
_LINKING_WORDS_TABLE = """
    if in is of on or to as at by and for all iff the with else when where then otherwise"""
_LINKING_WORDS = frozenset(_LINKING_WORDS_TABLE.split())


def join_letters(items: list[Item]) -> list[Item]:
    """Make one item of each run of letters or digits in one font. Slanted letters stay apart, as variables."""
    result: list[Item] = []
    open_runs: dict[int, int] = {}
    for item in sorted(items, key=by_x):
        node = item.node
        if not isinstance(node, Letters) or not (node.face in _WORD_FACES or _is_italic_text(item)):
            result.append(item)
            continue
        level = round(item.axis * 2)
        at = open_runs.get(level, open_runs.get(level - 1, open_runs.get(level + 1)))
        if at is not None and (run := _extended(result[at], item)):
            result[at] = run
        else:
            open_runs[level] = len(result)
            result.append(item)
    return result


def _is_italic_text(item: Item) -> bool:
    return item.symbol is not None and item.symbol.font.computer_modern and not item.symbol.math


def _extended(run: Item, item: Item) -> Item | None:
    a, b = run.node, item.node
    assert isinstance(a, Letters) and isinstance(b, Letters)
    if a[1:] != b[1:] or a.text.isdigit() != b.text.isdigit() or abs(run.size - item.size) > 0.01 * run.size:
        return None
    if not -0.2 * run.size < item.x0 - run.x1 < MAX_KERN_EM * run.size:
        return None
    return joined(Letters(a.text + b.text, a.face, a.bold), [item], run)


def read_word(slots: list[Slot], start: int, size: float) -> tuple[Node, int] | None:
    """The name or the text that starts at this slot, and the index of its last slot."""
    item = slots[start].base
    if not item or not _is_wordy(item):
        return None
    assert isinstance(item.node, Letters | Words)
    word, face, bold = item.node
    plain = face is Face.UPRIGHT and not bold
    following = slots[start + 1] if start + 1 < len(slots) else None
    gap = (following.left - slots[start].right) / size if following else 0
    if plain and following and following.base and slots[start].bare and gap < WORD_SPACE_EM:
        both = f"{word} {getattr(following.base.node, 'text', '')}"
        if both in ("lim inf", "lim sup"):
            return Name(both), start + 1
    if plain and word == "mod":
        return Name(word), start
    end, text = _sentence(slots, start, size)
    if word in NAMES and not bold and face in (Face.UPRIGHT, Face.SANS) and not (end > start and gap >= WORD_SPACE_EM):
        return Name(word), start
    if end > start or isinstance(item.node, Words):
        return Words(text, face, bold), end
    if word in _LINKING_WORDS and slots[start].bare and face in (Face.UPRIGHT, Face.ITALIC):
        return Words(word, face, bold), start
    if plain and len(word) > 1:
        kind = kind_of(following.base.node) if following and following.base else None
        applied = kind is Kind.OPEN and gap < WORD_SPACE_EM and not word.isupper()
        if word in OTHER_NAMES or applied or (kind is Kind.ORDINARY and MAX_KERN_EM < gap < 0.2):
            return Name(word), start
        if len(word) > 3 and not word.isupper():
            return Words(word), start
    return None


def _is_wordy(item: Item) -> bool:
    node = item.node
    if isinstance(node, Letters):
        return node.text.isalpha() and (node.face in _WORD_FACES or len(node.text) > 1 or _is_italic_text(item))
    return isinstance(node, Words)


def _sentence(slots: list[Slot], start: int, size: float) -> tuple[int, str]:
    """The words and the punctuation in one text font that follow each other."""
    first = slots[start].base
    assert first and isinstance(first.node, Letters | Words)
    font = first.symbol.font if first.symbol else None
    end, text, pending = start, first.node.text, ""
    if first.node.face is Face.SANS or (first.node.bold and len(text) == 1):
        return end, text
    for index in range(start + 1, len(slots)):
        slot, item = slots[index], slots[index].base
        if not item or not slots[index - 1].bare or not item.symbol or item.symbol.font != font:
            break
        previous = slots[index - 1].base
        gap = (slot.left - (previous.x1 if previous else slot.left)) / size
        if gap > MAX_WORD_SPACE_EM or MAX_KERN_EM < gap < 0.19:
            break
        space = " " if gap > MAX_KERN_EM else ""
        if (
            _is_wordy(item)
            and isinstance(item.node, Letters | Words)
            and item.node.face in (first.node.face, Face.UPRIGHT)
        ):
            if item.node.text in NAMES or (len(item.node.text) == 1 and not slot.bare):
                break
            end, text, pending = index, text + pending + space + item.node.text, ""
        elif item.char and item.char in ".,_/" and not space and not pending:
            pending = item.char
            if item.char == "." and "." in text:  # the last stop of an abbreviation
                end, text, pending = index, text + ".", ""
        else:
            break
    return end, text
