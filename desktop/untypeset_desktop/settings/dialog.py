"""The settings. Each takes effect as it is changed."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLayout, QWidget

from untypeset_desktop.look.widgets import button, choice, column, label, row
from untypeset_desktop.settings.model_panel import ModelPanel
from untypeset_desktop.settings.store import CHOICES, Settings
from untypeset_desktop.snip.shortcut import KEYS

WIDTH_PX = 460


class SettingsDialog(QDialog):
    """`changed` carries the setting's name."""

    changed = Signal(str)

    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._settings = settings
        self.model = ModelPanel(settings)
        self.model.setFixedWidth(WIDTH_PX)
        self.choices = {name: self._choice(name) for name in ("theme", "reader", "device")}
        form = QFormLayout(horizontalSpacing=18, verticalSpacing=8)
        for name, box in self.choices.items():
            form.addRow(caption := label(name.capitalize()), box)
            caption.setMinimumHeight(box.sizeHint().height())
        layout = column(
            form,
            label("Automatic reads glyphs, and uses the model only for scanned text.", "quiet"),
            self._flag("global_shortcut", f"Snip from any program with {KEYS}"),
            self._flag("stay_in_tray", "Stay in the tray when the window is closed"),
            label("Model for scans and snips", "caption"),
            self.model,
            row(None, button("Close", self.accept)),
            spacing=12,
            margin=20,
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def showEvent(self, event: QShowEvent) -> None:
        self.model.refresh()
        super().showEvent(event)

    def _choice(self, name: str) -> QComboBox:
        box = choice(name.capitalize(), CHOICES[name])
        box.setCurrentIndex(box.findData(self._settings.choice(name)))
        box.currentIndexChanged.connect(lambda: self._set(name, box.currentData()))
        return box

    def _flag(self, name: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(self._settings.flag(name))
        box.toggled.connect(lambda on: self._set(name, on))
        return box

    def _set(self, name: str, value: str | bool) -> None:
        self._settings.set(name, value)
        self.model.refresh()
        self.changed.emit(name)
