"""The Markdown editor, which the converter can write into while the user types."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from untypeset.document import Document
from untypeset.write.markdown import Markdown
from untypeset_desktop.highlighter import Highlighter
from untypeset_desktop.text.formulas import formula_at
from untypeset_desktop.text.splices import Splice, moved, narrowed
from untypeset_desktop.text.tracking import TrackedText
from untypeset_desktop.text.utf16 import from_units, to_units

MARGIN_PX = 22
FONT_SIZE_PX = 14


class Editor(QPlainTextEdit):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tracked = TrackedText()
        self._ours = False
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(FONT_SIZE_PX)
        self.setFont(font)
        self.setAccessibleName("Markdown")
        self.document().setDocumentMargin(MARGIN_PX)
        self._highlighter = Highlighter(self.document())
        self.document().contentsChange.connect(self._track)

    @property
    def markdown(self) -> str:
        return self.tracked.text

    def formula_at_cursor(self) -> str | None:
        return formula_at(self.markdown, from_units(self.markdown, self.textCursor().position()))

    def start_again(self) -> None:
        self.tracked = TrackedText()
        with self._writing():
            self.clear()

    def take(self, document: Document, markdown: Markdown) -> None:
        """Bring in the converter's newer text. The user's edits, cursor and view stay where they are."""
        old = self.markdown
        if not (splices := self.tracked.update(document, markdown.text, markdown.ranges)):
            return
        with self._writing(), self._view_kept(old, splices):
            cursor = QTextCursor(self.document())
            # One edit for each splice: joined, they would have all the text between them laid out again.
            for splice in reversed(splices):
                cursor.setPosition(to_units(old, splice.start))
                cursor.setPosition(to_units(old, splice.end), QTextCursor.MoveMode.KeepAnchor)
                cursor.insertText(splice.text)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is for the window to open, not a name to type."""
        return not source.hasUrls() and super().canInsertFromMimeData(source)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        # Undo must not take pages away, and Qt's history cannot skip a step: so it starts again from here.
        self._ours = True
        self.setUndoRedoEnabled(False)
        try:
            yield
        finally:
            self.setUndoRedoEnabled(True)
            self._ours = False

    @contextmanager
    def _view_kept(self, old: str, splices: Sequence[Splice]) -> Iterator[None]:
        def follow(units: int) -> int:
            return to_units(self.markdown, moved(from_units(old, units), splices))

        cursor, top = self.textCursor(), self.firstVisibleBlock()
        anchor, position, top_position = cursor.anchor(), cursor.position(), top.position()
        lines_into_top = self.verticalScrollBar().value() - top.firstLineNumber()
        yield
        cursor.setPosition(follow(anchor))
        cursor.setPosition(follow(position), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        top = self.document().findBlock(follow(top_position))
        self.verticalScrollBar().setValue(top.firstLineNumber() + lines_into_top)

    def _track(self, position: int, _removed: int, added: int) -> None:
        if self._ours:
            return
        # toPlainText would turn each no-break space into a space.
        old, new = self.markdown, self.document().toRawText().replace("\u2029", "\n")
        if new == old:
            return
        start, end = from_units(new, position), from_units(new, position + added)
        splice = Splice(start, len(old) - len(new[end:]), new[start:end])
        # Qt's counts are a hint: they can take in a final separator that is not in the text.
        if splice.end < start or old[:start] + splice.text + old[splice.end :] != new:
            splice = Splice(0, len(old), new)
        self.tracked.edit(narrowed(old, splice))
        self.edited.emit()
