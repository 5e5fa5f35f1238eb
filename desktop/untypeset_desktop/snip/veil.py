"""A dimmed picture of one screen, on which the user drags a box."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QScreen
from PySide6.QtWidgets import QWidget

from untypeset_desktop.look.theme import DARK

HINT = "Drag a box round a formula. Esc cancels."
DIMMING = QColor(10, 12, 20, 120)
LEAST_SIDE_PX = 6


class Veil(QWidget):
    """`done` carries the picture inside the box, which is null if the user gave up."""

    done = Signal(QImage)

    def __init__(self, screen: QScreen, picture: QImage) -> None:
        kind = Qt.WindowType
        super().__init__(None, kind.FramelessWindowHint | kind.WindowStaysOnTopHint | kind.X11BypassWindowManagerHint)
        self.setWindowTitle("untypeset snip")
        self.setAccessibleName(HINT)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self._picture = picture
        self._start: QPoint | None = None
        self._box = QRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._picture)
            painter.fillRect(self.rect(), DIMMING)
            if self._box.isEmpty():
                self._paint_hint(painter)
            else:
                painter.drawImage(self._box, self._picture, self._in_picture(self._box))
                painter.setPen(QPen(QColor(DARK.accent), 2))
                painter.drawRect(self._box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._start = event.position().toPoint()
        else:
            self.done.emit(QImage())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._start is not None:
            self._box = QRect.span(self._start, event.position().toPoint()) & self.rect()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        large = min(self._box.width(), self._box.height()) >= LEAST_SIDE_PX
        self.done.emit(self._picture.copy(self._in_picture(self._box)) if large else QImage())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.done.emit(QImage())

    def _in_picture(self, box: QRect) -> QRect:
        ratio = self._picture.width() / self.width()
        return QRect(box.topLeft() * ratio, box.size() * ratio)

    def _paint_hint(self, painter: QPainter) -> None:
        hint = QRectF(painter.fontMetrics().boundingRect(HINT)).adjusted(-16, -9, 16, 9)
        hint.moveCenter(QPoint(self.width() // 2, 60))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(DARK.paper))
        painter.drawRoundedRect(hint, 8, 8)
        painter.setPen(QColor(DARK.ink))
        painter.drawText(hint, Qt.AlignmentFlag.AlignCenter, HINT)
