"""Files that are dropped on the window, and what is pasted into it."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDragLeaveEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from untypeset_desktop.pages.rasters import on_white
from untypeset_desktop.settings.store import state_folder
from untypeset_desktop.snip.snipper import TALLEST_FORMULA_PX


class Door(QObject):
    """A picture as small as a formula is read like a snip. A larger one becomes a file, and opens as a page."""

    files_came = Signal(object)
    formula_came = Signal(QImage)
    hovered = Signal(bool)
    told = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and (_files_in(data) or data.hasImage()):
            self._take(_files_in(data), _picture_in(data))
        else:
            self.told.emit("The clipboard holds no picture and no file.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragLeaveEvent):
            self.hovered.emit(False)
        if not isinstance(event, QDropEvent) or not (_files_in(data := event.mimeData()) or data.hasImage()):
            return False
        # After a move, a file manager would delete the PDF.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() != QEvent.Type.DragMove:
            self.hovered.emit(event.type() != QEvent.Type.Drop)
        if event.type() == QEvent.Type.Drop:
            paths, picture = _files_in(data), _picture_in(data)
            # The program that it was dragged from waits for this to return.
            QTimer.singleShot(0, self, lambda: self._take(paths, picture))
        return True

    def _take(self, paths: list[Path], picture: QImage) -> None:
        if paths:
            self.files_came.emit(paths)
        elif picture.isNull():
            self.told.emit("That picture cannot be read.")
        elif picture.height() <= TALLEST_FORMULA_PX:
            self.formula_came.emit(picture)
        else:
            path = state_folder() / f"Pasted {datetime.now():%Y-%m-%d %H.%M.%S}.png"
            if on_white(picture).save(str(path)):
                self.files_came.emit([path])
            else:
                self.told.emit(f"{path} cannot be written.")


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _picture_in(data: QMimeData) -> QImage:
    return QImage(data.imageData()) if data.hasImage() else QImage()
