"""Tell the user how the work is going, and put its one question: may the model be fetched?"""

from PySide6.QtCore import QObject, Signal

from untypeset.runner import conversion as events
from untypeset.unread import unread_pages
from untypeset.wording import name_pages
from untypeset_desktop.look.bars import Banner, StatusBar
from untypeset_desktop.papers.converter import Converter
from untypeset_desktop.papers.paper import Paper
from untypeset_desktop.papers.shelf import Shelf
from untypeset_export import describe_download


class Progress(QObject):
    asking = Signal()

    def __init__(self, shelf: Shelf, status: StatusBar, banner: Banner, converter: Converter) -> None:
        super().__init__(shelf)
        self._shelf, self._status, self._banner, self._converter = shelf, status, banner, converter
        self._fetching: events.FetchProgress | None = None
        self._model_doing = self._model_trouble = ""
        self._asked = False
        shelf.model_news.connect(self._follow_model)
        shelf.finished.connect(self._finished)

    def refresh(self) -> None:
        paper, status = self._shelf.current, self._status
        if paper and not status.device.text():
            status.device.setText("Glyphs on CPU")
        if self._fetching:
            status.stand(f"{self._fetching.step}…", (self._fetching.done, self._fetching.total))
        elif paper and paper.converting:
            status.stand(f"{paper.progress()}. {self._model_doing}", (paper.pages_read, paper.page_count))
        else:
            status.stand(paper.progress() if paper else "")

    def stop(self) -> None:
        if self._fetching:
            self._fetching = None
            self._converter.go_without_model()
        elif self._shelf.current:
            self._shelf.stop(self._shelf.current)
        self.refresh()

    def paper_shown(self) -> None:
        if not self._asked:
            self._banner.hide()

    def model_changed(self) -> None:
        self._converter.look_for_model_again()
        self._asked = False
        self.paper_shown()

    def _follow_model(self, event: events.Event) -> None:
        self._fetching = event if isinstance(event, events.FetchProgress) else None
        match event:
            case events.ModelNeeded():
                self._ask_for_model()
            case events.ModelRunning(device):
                self._model_trouble = ""
                self._status.device.setText(f"Model on {device}")
            case events.ModelStarted(conversion, number):
                shown = self._shelf.current and conversion.job is self._shelf.current.job
                self._model_doing = f"The model is reading {f'page {number}' if shown else 'another file'}…"
            case events.ModelFailed(message):
                self._model_trouble = message
                self._banner.warn(message)
        self.refresh()

    def _ask_for_model(self) -> None:
        self._asked, self._model_doing, self._model_trouble = True, "The others wait for the model.", ""
        self._banner.ask(
            f"This needs the model. {describe_download()}",
            ("Download the model", lambda: self._answer(True)),
            ("Not now", lambda: self._answer(False)),
        )
        self.asking.emit()

    def _answer(self, yes: bool) -> None:
        self._asked, self._model_doing = False, ""
        (self._converter.fetch_model if yes else self._converter.go_without_model)()

    def _finished(self, paper: Paper) -> None:
        if not any(other.converting for other in self._shelf.papers):
            self._asked, self._fetching, self._model_doing = False, None, ""
        if paper is not self._shelf.current or not paper.snapshot or self._asked:
            return
        unread = unread_pages(paper.snapshot.document.blocks).items()
        if losses := [f"{name_pages(numbers).capitalize()} not read: {reason}." for reason, numbers in unread]:
            self._banner.warn(" ".join([*losses, self._model_trouble]).strip(), ("Go On", lambda: self._go_on(paper)))

    def _go_on(self, paper: Paper) -> None:
        if paper.can_go_on and paper in self._shelf.papers:
            self._shelf.go_on(paper)
