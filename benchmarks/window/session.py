"""One launch of the real application, in which a user drops a book, and types and clicks while it converts."""

import json
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QMouseEvent

import untypeset.cli  # noqa: F401 (the command has imported it by now)
from untypeset_desktop.application import Application, serve

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
# About the time that it takes to pick a file up and drag it over.
BEFORE_DROP_S = 2.0
BETWEEN_KEYS_S = 0.15
KEYS_BETWEEN_CLICKS = 6
TICK_MS = 1


class Session:
    """`steps` is a generator, which yields a condition to wait for."""

    def __init__(self, application, book, launched):
        self.application, self.figures = application, defaultdict(list)
        self._steps, self._ready = self.steps(book, launched), lambda: True
        self._last_tick = self._longest_stall = 0.0
        self._timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        now = time.perf_counter()
        self._longest_stall, self._last_tick = max(self._longest_stall, now - self._last_tick), now
        try:
            if self._ready():
                self._ready = next(self._steps, lambda: False)
        except Exception:
            self.application.exit(1)
            raise

    def note(self, name, started):
        self.figures[name].append(1000 * (time.perf_counter() - started))

    def steps(self, book, launched):
        window = next(widget for widget in self.application.topLevelWidgets() if hasattr(widget, "desk"))
        yield window.windowHandle().isExposed
        self.figures["launch to a usable window"].append(1000 * (time.time() - launched))
        self.figures["milliseconds of CPU to launch"].append(1000 * time.process_time())
        yield after(BEFORE_DROP_S)

        self._longest_stall, dropped = 0.0, time.perf_counter()
        self.drop(window, book)
        yield lambda: window.desk.editor.markdown and 1 in window.shelf.current.snapshot.pages
        self.note("drop to the first page's Markdown", dropped)
        yield lambda: window.desk.pages.sizes and window.desk.atlas.formula_count
        for number in count():
            if not window.converting and number > KEYS_BETWEEN_CLICKS:
                break
            if number % KEYS_BETWEEN_CLICKS == 0:
                yield from self.click_last_formula(window)
            yield from self.type_into_formula(window.desk)
        self.figures["longest stall of the event loop"].append(1000 * self._longest_stall)
        self.figures["seconds to convert the book meanwhile"].append(time.perf_counter() - dropped)
        self.figures["memory of all processes, book open"].append(megabytes())
        self.application.exit(0)

    def drop(self, window, book):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(book)])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            self.application.sendEvent(window.windowHandle(), event)

    def click_last_formula(self, window):
        """Each is further into the book than the one before, so nothing about it is cached."""
        pages, clipboard = window.desk.pages, self.application.clipboard()
        blocks = reversed(window.desk.atlas.blocks.values())
        formula = next(f for b in blocks for f in (b, *b.all_spans()) if hasattr(f, "latex") and f.places)
        pages.scroll_to(formula.places[0].page, formula.places[0].box.y0 - 100)
        pages.scrolled.emit()
        clipboard.clear()
        yield after(2 * BETWEEN_KEYS_S)
        changed_at = []
        clipboard.dataChanged.connect(
            lambda: changed_at.append(time.perf_counter()), Qt.ConnectionType.SingleShotConnection
        )
        at, started = pages.rect_of(formula.places[0]).center(), time.perf_counter()
        for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
            self.application.postEvent(pages.viewport(), QMouseEvent(kind, at, at, LEFT, LEFT, PLAIN))
        yield clipboard.text
        self.figures["click to a formula on the clipboard"].append(1000 * (changed_at[0] - started))
        start = window.desk.editor.selection[0]
        inside = start + (3 if window.desk.editor.markdown.startswith("$$", start) else 1)
        window.desk.editor.select(inside, inside)

    def type_into_formula(self, desk):
        yield after(BETWEEN_KEYS_S)
        before, started, shown = desk.editor.manuscript.history.undos[-1:], time.perf_counter(), []

        def painted():
            if desk.editor.manuscript.history.undos[-1:] != before and desk.preview.whole:
                shown.append(True)

        desk.preview.painted.connect(painted)
        self.application.postEvent(desk.editor, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_X, PLAIN, "x"))
        yield lambda: shown
        self.note("keystroke to the typeset preview", started)
        desk.preview.painted.disconnect(painted)


def after(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


def megabytes():
    """Shared pages are counted once (PSS) where the system can tell, and else in each process."""
    import psutil

    infos = [process.memory_full_info() for process in (psutil.Process(), *psutil.Process().children(recursive=True))]
    return sum(getattr(info, "pss", info.rss) for info in infos) / 1e6


def main():
    application = Application()
    session = Session(application, Path(sys.argv[1]), float(sys.argv[2]))
    code = serve(application, [])
    print(json.dumps(session.figures))
    sys.exit(code)
