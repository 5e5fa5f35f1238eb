"""What the window shows before a PDF is open."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from untypeset_desktop.theme import PICTURES, set_state
from untypeset_desktop.widgets import button, label


class Welcome(QWidget):
    def __init__(self, choose: Callable[[], object], open_sample: Callable[[], object]) -> None:
        super().__init__()
        picture = QSvgWidget(str(PICTURES / "welcome.svg"))
        picture.setFixedSize(300, 130)
        self.sample_button = button("Try the sample paper", open_sample)
        buttons = QHBoxLayout()
        buttons.setSpacing(10)
        buttons.addStretch()
        buttons.addWidget(button("Open a PDF…", choose, primary=True))
        buttons.addWidget(self.sample_button)
        buttons.addStretch()

        centre = Qt.AlignmentFlag.AlignHCenter
        self._target = QFrame()
        self._target.setObjectName("target")
        column = QVBoxLayout(self._target)
        column.addStretch()
        column.addWidget(picture, alignment=centre)
        column.addSpacing(22)
        column.addWidget(label("Drop a PDF here", "headline"), alignment=centre)
        column.addWidget(label("Get Markdown that you can edit, with its formulas in LaTeX."), alignment=centre)
        column.addSpacing(22)
        column.addLayout(buttons)
        column.addSpacing(22)
        column.addWidget(label("Your papers never leave this computer.", "quiet"), alignment=centre)
        column.addStretch()

        margins = QVBoxLayout(self)
        margins.setContentsMargins(36, 36, 36, 36)
        margins.addWidget(self._target)

    def show_drag(self, hovering: bool) -> None:
        set_state(self._target, "hovered", hovering)
