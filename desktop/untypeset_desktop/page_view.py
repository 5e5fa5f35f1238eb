"""The pages of the PDF, one below the other, as wide as the view."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from untypeset.job import Job
from untypeset_desktop.page_images import PageImages
from untypeset_desktop.raster_tasks import Size
from untypeset_desktop.theme import LIGHT

GAP_PX = 16
SCROLL_STEP_PX = 40
SHADOW = QColor(0, 0, 0, 14)


class PageView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("pages")
        self.setAccessibleName("Pages")
        self.setMinimumWidth(200)
        # A bar that came and went would change the pages' width, and so whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(SCROLL_STEP_PX)
        self.pictures = PageImages(self)
        self.pictures.sized.connect(self._set_sizes)
        self.pictures.drawn.connect(self.viewport().update)
        self._sizes: list[Size] = []
        self._tops = [GAP_PX]

    def open(self, job: Job) -> None:
        self._set_sizes([])
        self.pictures.open(job)

    def page_rect(self, number: int) -> QRectF:
        """In the viewport's coordinates."""
        top, below = self._tops[number - 1 : number + 1]
        return QRectF(GAP_PX, top - self.verticalScrollBar().value(), self._page_width(), below - top - GAP_PX)

    def pages_in_view(self) -> range:
        top = self.verticalScrollBar().value()
        first, last = (bisect_right(self._tops, y) for y in (top, top + self.viewport().height()))
        return range(max(first, 1), min(last, len(self._sizes)) + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        visible = self.pages_in_view()
        beside = (number for number in (visible.stop, visible.start - 1) if 1 <= number <= len(self._sizes))
        width_px = round(self._page_width() * self.devicePixelRatioF())
        self.pictures.want(dict.fromkeys((*visible, *beside), width_px))
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for number in visible:
                self._paint_page(painter, number, width_px)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _paint_page(self, painter: QPainter, number: int, width_px: int) -> None:
        rect = self.page_rect(number)
        for spread in (1, 2, 3):
            painter.fillRect(rect.adjusted(-spread, 1 - spread, spread, spread + 1), SHADOW)
        painter.fillRect(rect, Qt.GlobalColor.white)
        if image := self.pictures.images.get(number):
            if abs(image.width() - width_px) <= 1:  # Pixel for pixel, since even a slight stretch blurs the text.
                image.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawPixmap(QPointF(rect.topLeft()), image)
            else:
                painter.drawPixmap(rect, image, QRectF(image.rect()))
        elif number in self.pictures.undrawable:
            painter.setPen(QColor(LIGHT.faint))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, f"Page {number} cannot be drawn.")

    def _page_width(self) -> int:
        return max(self.viewport().width() - GAP_PX - GAP_PX // 4, 1)

    def _set_sizes(self, sizes: list[Size]) -> None:
        self._sizes = sizes
        self.verticalScrollBar().setValue(0)
        self._lay_out()

    def _lay_out(self) -> None:
        bar = self.verticalScrollBar()
        share_above = bar.value() / self._tops[-1]
        heights = (round(self._page_width() * height / width) + GAP_PX for width, height in self._sizes)
        self._tops = list(accumulate(heights, initial=GAP_PX))
        bar.setRange(0, max(self._tops[-1] - self.viewport().height(), 0))
        bar.setPageStep(self.viewport().height())
        bar.setValue(round(share_above * self._tops[-1]))
        self.viewport().update()
