"""The window's actions, menus and toolbar."""

from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QMainWindow, QSizePolicy, QStyledItemDelegate, QToolBar, QWidget

from untypeset.job import Device, Job
from untypeset.reading import ReaderChoice
from untypeset_desktop.widgets import label

Key = QKeySequence.StandardKey

READERS = {"auto": "Automatic", "model": "Model for every page"}
DEVICES = {"auto": "Automatic", "cpu": "CPU", "cuda": "CUDA"}


class Controls:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.open = self._action("&Open…", Key.Open)
        self.next_file = self._action("&Next File", "Ctrl+]")
        self.save = self._action("&Save", Key.Save)
        self.save_as = self._action("Save &As…", "Ctrl+Shift+S")
        self.quit = self._action("&Quit", "Ctrl+Q")
        self.copy_formula = self._action("Copy &LaTeX", "Ctrl+Shift+C")
        self.copy_formula.setToolTip("Copy the formula under the cursor as LaTeX")
        self.convert_again = self._action("Convert &Again", "Ctrl+R")
        self.cancel = self._action("&Cancel", Key.Cancel)
        self.readers = _choice("Reader", READERS, "Automatic reads glyphs, and uses the model only for scanned text.")
        self.devices = _choice("Device", DEVICES, "Where the model runs. Automatic takes CUDA if it works.")
        self._add_menus()
        self._add_toolbar()

    @property
    def reader(self) -> ReaderChoice:
        return cast(ReaderChoice, self.readers.currentData())

    @property
    def device(self) -> Device:
        return cast(Device, self.devices.currentData())

    def show_choices_of(self, job: Job) -> None:
        self.readers.setCurrentIndex(self.readers.findData(job.reader))
        self.devices.setCurrentIndex(self.devices.findData(job.device))

    def _action(self, text: str, shortcut: Key | str) -> QAction:
        action = QAction(text, self._window)
        action.setShortcut(QKeySequence(shortcut))
        action.setIconText(text.replace("&", "").removesuffix("…"))
        return action

    def _add_menus(self) -> None:
        bar = self._window.menuBar()
        file = bar.addMenu("&File")
        for group in ([self.open, self.next_file], [self.save, self.save_as], [self.quit]):
            file.addActions(group)
            file.addSeparator()
        bar.addMenu("&Edit").addAction(self.copy_formula)
        bar.addMenu("&Convert").addActions([self.convert_again, self.cancel])

    def _add_toolbar(self) -> None:
        bar = QToolBar("Tools", movable=False)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        bar.addActions([self.open, self.next_file, self.save])
        bar.addSeparator()
        bar.addAction(self.copy_formula)
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(space)
        for choice in (self.readers, self.devices):
            caption = label(choice.accessibleName(), "quiet")
            caption.setIndent(10)
            bar.addWidget(caption)
            bar.addWidget(choice)
        self._window.addToolBar(bar)


def _choice(name: str, options: dict[str, str], hint: str) -> QComboBox:
    box = QComboBox()
    box.setItemDelegate(QStyledItemDelegate(box))  # The default one ignores the style sheet.
    for value, text in options.items():
        box.addItem(text, value)
    box.setAccessibleName(name)
    box.setToolTip(hint)
    return box
