"""Small parts. Qt guesses whether a label's text is HTML, so every label is made here, as plain text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton, QStatusBar, QToolButton

from untypeset_desktop.theme import set_state

# A progress bar counts in 32 bits, and a download may not.
PROGRESS_STEPS = 1000


def label(text: str = "", name: str = "") -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    result.setObjectName(name)
    return result


def button(text: str, pressed: Callable[[], object], primary: bool = False) -> QPushButton:
    result = QPushButton(text)
    result.setObjectName("primary" if primary else "")
    result.clicked.connect(lambda: pressed())
    return result


class Banner(QFrame):
    """A message or a question above the document, which does not stop the user's work."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label()
        self.message.setWordWrap(True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: list[QPushButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(16, 10, 12, 10)
        self._row.setSpacing(10)
        self._row.addWidget(self.message, stretch=1)
        self.hide()

    def warn(self, text: str) -> None:
        self._show(text, [button("Dismiss", self.hide)], warning=True)

    def ask(self, text: str, yes: tuple[str, Callable[[], None]], no: tuple[str, Callable[[], None]]) -> None:
        self._show(text, [button(*no), button(*yes, primary=True)], warning=False)

    def _show(self, text: str, buttons: list[QPushButton], warning: bool) -> None:
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = buttons
        for new in buttons:
            new.clicked.connect(self.hide)
            self._row.addWidget(new)
        self.message.setText(text)
        set_state(self, "warning", warning)
        self.show()


class StatusBar(QStatusBar):
    def __init__(self, cancel: QAction) -> None:
        super().__init__(sizeGripEnabled=False)
        self.message, self.device = label(), label()
        self.message.setMinimumWidth(1)  # A long file name must not widen the window.
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.cancel = QToolButton()
        self.cancel.setDefaultAction(cancel)
        self.addWidget(self.message, stretch=1)
        for widget in (self.progress, self.cancel, self.device):
            self.addPermanentWidget(widget)
        self.rest("")

    def work(self, text: str, done: int, total: int) -> None:
        """With no total, the bar only shows that something is going on."""
        self.message.setText(text)
        self.progress.setRange(0, PROGRESS_STEPS if total else 0)
        self.progress.setValue(PROGRESS_STEPS * done // max(total, 1))
        self.progress.show()
        self.cancel.show()

    def rest(self, text: str) -> None:
        self.message.setText(text)
        self.progress.hide()
        self.cancel.hide()
