"""Marks on the text in view: formulas that do not typeset, and what the find bar matches."""

import re

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QTextCharFormat
from PySide6.QtWidgets import QTextEdit, QToolTip

from untypeset_desktop.editing.editor import Editor
from untypeset_desktop.look.theme import colours
from untypeset_desktop.look.widgets import plain_tip
from untypeset_desktop.maths.typesetter import Typesetter
from untypeset_desktop.text.chunks import chunk_at
from untypeset_desktop.text.formulas import TAG, Found, formulas_in

REFRESH_MS = 60
MOST_MATCHES_SHOWN = 300


class Marks(QObject):
    changed = Signal()

    def __init__(self, editor: Editor, typesetter: Typesetter) -> None:
        super().__init__(editor)
        self._editor, self._typesetter = editor, typesetter
        self._pattern: re.Pattern[str] | None = None
        self.faults: list[tuple[Found, str]] = []
        self._soon = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._soon.timeout.connect(self._refresh)
        editor.view_changed.connect(self._refresh_soon)
        editor.viewport().installEventFilter(self)

    def show_matches(self, pattern: re.Pattern[str] | None) -> None:
        self._pattern = pattern
        self._refresh()

    def fault_at(self, offset: int) -> str:
        return next((reason for found, reason in self.faults if found.start <= offset <= found.end), "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (reason := self.fault_at(self._editor.offset_at(event.pos()))):
            QToolTip.showText(event.globalPos(), plain_tip(reason), self._editor)
            return True
        return False

    def _refresh_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        text, (first, last) = self._editor.markdown, self._editor.in_view()
        self.faults = []
        for found in formulas_in(text, chunk_at(text, first)[0], chunk_at(text, last)[1]):
            # Without a lone number, as the preview asks for it.
            latex = TAG.sub("", found.latex) if len(TAG.findall(found.latex)) == 1 else found.latex
            if not (result := self._typesetter.get(latex, found.display)):
                self._refresh_soon()
            elif result.error:
                self.faults.append((found, result.error))
        fault, match = QTextCharFormat(), QTextCharFormat()
        fault.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        fault.setUnderlineColor(QColor(colours().error))
        match.setBackground(QColor(colours().found))
        matches = [m.span() for m in self._pattern.finditer(text, first, last)] if self._pattern else []
        self._editor.setExtraSelections(
            [self._mark(found.start, found.end, fault) for found, _ in self.faults]
            + [self._mark(start, end, match) for start, end in matches[:MOST_MATCHES_SHOWN]]
        )
        self.changed.emit()

    def _mark(self, start: int, end: int, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = self._editor.cursor_over(start, end), look
        return mark
