"""Colours, and the style sheet made of them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QWidget

PICTURES = Path(__file__).with_name("pictures")


@dataclass(frozen=True, slots=True)
class Colours:
    paper: str
    chrome: str
    desk: str
    line: str
    ink: str
    faint: str
    accent: str
    tint: str
    warning: str
    formula: str
    command: str
    code: str


LIGHT = Colours(
    paper="#ffffff",
    chrome="#f8f8fa",
    desk="#e7e8ed",
    line="#d8dae1",
    ink="#1e2230",
    faint="#6b7183",
    accent="#3d55d6",
    tint="#edf0fe",
    warning="#fdf1dc",
    formula="#0a6e66",
    command="#8a35b8",
    code="#a34d0c",
)
DARK = Colours(
    paper="#1b1d24",
    chrome="#23262f",
    desk="#14151a",
    line="#383c49",
    ink="#e4e6ee",
    faint="#969cae",
    accent="#8ea0ff",
    tint="#272d48",
    warning="#453617",
    formula="#68d3c6",
    command="#d5a2f5",
    code="#f0ac72",
)

_SHEET = Template("""
QMenuBar, QToolBar, QStatusBar { background: $chrome; border: none; }
QToolBar { border-bottom: 1px solid $line; padding: 6px 10px; spacing: 6px; }
QToolBar::separator { background: $line; width: 1px; margin: 5px 6px; }
QStatusBar { border-top: 1px solid $line; }
QStatusBar::item { border: none; }
QStatusBar QLabel { color: $faint; padding: 4px 8px; }
QPushButton, QToolButton { border: 1px solid $line; border-radius: 6px; background: $paper; padding: 5px 12px; }
QPushButton { padding: 7px 16px; outline: none; }
QPushButton:hover, QToolButton:hover, QPushButton:focus { border-color: $accent; }
QPushButton:pressed, QToolButton:pressed { background: $tint; }
QToolButton:disabled { color: $faint; background: $chrome; }
QStatusBar QToolButton { padding: 1px 10px; margin-right: 8px; }
QPushButton#primary { background: $accent; border-color: $accent; color: $paper; font-weight: 600; }
QPushButton#primary:hover, QPushButton#primary:focus { border-color: $ink; }
QFileDialog QToolButton { padding: 3px; }
QComboBox { border: 1px solid $line; border-radius: 6px; background: $paper; padding: 6px 10px; combobox-popup: 0; }
QComboBox:hover, QComboBox:focus { border-color: $accent; }
QComboBox QAbstractItemView { border: 1px solid $line; outline: none; }
QComboBox QAbstractItemView::item { padding: 5px 8px; }
QComboBox::drop-down { border: none; width: 26px; }
QComboBox::down-arrow { image: url("$chevron"); width: 12px; height: 12px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QSplitter::handle { background: $line; }
QProgressBar { border: none; border-radius: 3px; background: $line; max-height: 6px; max-width: 180px; }
QProgressBar::chunk { border-radius: 3px; background: $accent; }
QScrollBar:vertical { background: transparent; width: 12px; }
QScrollBar::handle:vertical { background: rgba(128, 134, 152, 110); border-radius: 3px; margin: 3px; min-height: 36px; }
QScrollBar::handle:vertical:hover { background: $faint; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QPlainTextEdit { background: $paper; border: none; }
#pages { background: $desk; border: none; }
#banner { background: $tint; border-bottom: 1px solid $line; }
#banner[warning="true"] { background: $warning; }
#target { background: $paper; border: 2px dashed $line; border-radius: 18px; }
#target[hovered="true"] { background: $tint; border-color: $accent; }
#headline { font-size: 20pt; font-weight: 600; }
#quiet { color: $faint; }
""")


def colours() -> Colours:
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def apply_theme(window: QWidget) -> None:
    theme, role = colours(), QPalette.ColorRole
    palette = QPalette(QColor(theme.chrome))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), theme.ink),
        ((role.Base, role.Button, role.HighlightedText), theme.paper),
        ((role.Highlight, role.Accent), theme.accent),
        ((role.PlaceholderText,), theme.faint),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    QGuiApplication.setPalette(palette)
    window.setStyleSheet(_SHEET.substitute(asdict(theme), chevron=(PICTURES / "chevron.svg").as_posix()))


def set_state(widget: QWidget, name: str, on: bool) -> None:
    """Set a property that the style sheet selects by, which Qt does not notice unless it is told."""
    widget.setProperty(name, on)
    widget.style().polish(widget)
    widget.update()
