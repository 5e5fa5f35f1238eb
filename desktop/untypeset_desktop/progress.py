"""Tell the user how a conversion is going, and put its one question: may the model be fetched?"""

from untypeset.runner import conversion as events
from untypeset.unread import unread_pages
from untypeset.wording import counted, name_pages
from untypeset_desktop.converter import Converter, Snapshot
from untypeset_desktop.widgets import Banner, StatusBar


class Progress:
    def __init__(self, status: StatusBar, banner: Banner, converter: Converter) -> None:
        self._status, self._banner, self._converter = status, banner, converter
        self._done = self._total = 0
        self._model_trouble = ""
        self._waiting_for_answer = False
        self.needed_model = False

    def begin(self, name: str) -> None:
        self._banner.hide()
        self._status.work(f"Opening {name}…", 0, 0)

    def fail(self, message: str) -> None:
        self._status.rest("")
        self._banner.warn(message)

    def report(self, event: events.Event | Snapshot) -> None:
        match event:
            case events.Opened(conversion):
                self._done, self._total = 0, len(conversion.numbers)
                self._model_trouble, self._waiting_for_answer, self.needed_model = "", False, False
                self._status.device.setText("Glyphs on CPU")
                self._show("Reading…")
            case Snapshot(page_count=0):
                self._status.rest("Cancelled.")
            case Snapshot(final=True):
                self._finish(event)
            case Snapshot():
                self._done = event.pages_read
                self._show("The others wait for the model." if self._waiting_for_answer else "Reading…")
            case _:
                self.needed_model = True
                self._report_model(event)

    def _report_model(self, event: events.Event) -> None:
        self._waiting_for_answer = isinstance(event, events.ModelNeeded)
        match event:
            case events.ModelNeeded():
                self._ask_for_model()
            case events.FetchProgress(step, done, total):
                self._status.work(f"{step}…", done, total)
            case events.ModelRunning(device):
                self._status.device.setText(f"Model on {device}")
            case events.ModelStarted(_, number):
                self._show(f"The model is reading page {number}…")
            case events.ModelFailed(message):
                self._model_trouble = message
                self._banner.warn(message)

    def _ask_for_model(self) -> None:
        from untypeset_export import describe_download

        self._show("The others wait for the model.")
        self._banner.ask(
            f"This PDF needs the model. {describe_download()}",
            ("Download the model", self._converter.fetch_model),
            ("Not now", self._converter.go_without_model),
        )

    def _show(self, doing: str) -> None:
        self._status.work(f"{self._done} of {self._total} pages read. {doing}", self._done, self._total)

    def _finish(self, snapshot: Snapshot) -> None:
        formulas = sum(1 for _ in snapshot.document.formulas())
        self._status.rest(f"{counted(snapshot.page_count, 'page')}, {counted(formulas, 'formula')}")
        unread = unread_pages(snapshot.document.blocks).items()
        if losses := [f"{name_pages(numbers).capitalize()} not read: {reason}." for reason, numbers in unread]:
            self._banner.warn(" ".join([*losses, self._model_trouble]).strip())
        else:
            self._banner.hide()
