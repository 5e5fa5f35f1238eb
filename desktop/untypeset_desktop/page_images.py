"""Pictures of pages, drawn on demand by a process of their own: PyMuPDF is not thread-safe, and a page can hang it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap

from untypeset.job import Job
from untypeset.pdf.raster import Raster
from untypeset.runner.worker import Call, Worker, attend
from untypeset_desktop import raster_tasks
from untypeset_desktop.raster_tasks import Size

POLL_MS = 5
DRAW_TIMEOUT_S = 30.0


class PageImages(QObject):
    """It holds only the pages last asked for, so memory does not grow with the document."""

    sized = Signal(object)
    drawn = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.images: dict[int, QPixmap] = {}
        self.undrawable: set[int] = set()
        self._job: Job | None = None
        self._wanted: Mapping[int, int] = {}
        self._widths: dict[int, int] = {}
        self._worker = Worker("the viewer")
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def warm_up(self) -> None:
        self._submit(raster_tasks.wake, lambda _: None, lambda _: None)

    def open(self, job: Job) -> None:
        if self._job:
            self._worker.cancel(self._job)
        self._job, self._wanted = job, {}
        self.images, self._widths, self.undrawable = {}, {}, set()
        self._submit(partial(raster_tasks.page_sizes, job), self._sized, lambda _: None)

    def want(self, widths_px: Mapping[int, int]) -> None:
        """For each page, most urgent first, the width to draw it at."""
        self._wanted = widths_px
        for number in self.images.keys() - widths_px.keys():
            del self.images[number], self._widths[number]
        self._timer.start()

    def close(self) -> None:
        self._job = None
        self._timer.stop()
        self._worker.stop()

    def _poll(self) -> None:
        attend([self._worker], timeout_s=0)
        if self._worker.calls:
            return
        for number, width in self._wanted.items():
            if self._job and self._widths.get(number) != width and number not in self.undrawable:
                draw = partial(raster_tasks.draw_page, self._job, number, width)
                self._submit(draw, partial(self._keep, number, width), partial(self._give_up, number))
                return
        self._timer.stop()

    def _submit(self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[Any], None]) -> None:
        self._worker.submit(Call(work, done, failed, DRAW_TIMEOUT_S, owner=self._job))
        self._timer.start()

    def _sized(self, sizes: list[Size]) -> None:
        self.sized.emit(sizes)

    def _keep(self, number: int, width: int, raster: Raster) -> None:
        image = QImage(raster.samples, raster.width, raster.height, 3 * raster.width, QImage.Format.Format_RGB888)
        self.images[number], self._widths[number] = QPixmap.fromImage(image), width
        self.drawn.emit()

    def _give_up(self, number: int, _: Exception) -> None:
        self.undrawable.add(number)
        self.drawn.emit()
