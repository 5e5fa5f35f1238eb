"""Export the text, as it has been edited, without holding up the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from untypeset.saving import figure_folder, stem_for
from untypeset.wording import counted
from untypeset_desktop import dialogs
from untypeset_desktop.errands import Errands
from untypeset_desktop.papers.export_tasks import Kind, write_json, write_text
from untypeset_desktop.papers.paper import Paper
from untypeset_desktop.papers.saving import place_for

TIMEOUT_S = 600.0


class Exporter(QObject):
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.errands = Errands("the exporter", self)
        self.errands.idle.connect(self.errands.stop)

    def export(self, paper: Paper, kind: Kind) -> None:
        suggestion = place_for(paper, kind.suffix)
        if kind.suffix == "md":
            suggestion = suggestion.with_stem(f"{suggestion.stem}-export")
        target = dialogs.choose_target(self._window, suggestion, kind.name)
        if not paper.snapshot or not target or (target.exists() and not dialogs.may_replace(self._window, [target])):
            return
        if kind.way is None:
            work = partial(write_json, paper.snapshot.document, target)
        else:
            folder = figure_folder(stem_for(paper.job.path))
            work = partial(write_text, paper.manuscript.text, paper.figures, folder, kind.way, target)
        self.told.emit(f"Exporting {target}…")
        self.errands.run(work, partial(self._done, target), lambda e: self.failed.emit(str(e)), timeout_s=TIMEOUT_S)

    def _done(self, target: Path, as_source: int) -> None:
        self.told.emit(f"Exported {target}")
        if as_source:
            self.failed.emit(
                f"{target.name} shows {counted(as_source, 'formula')} as source, for want of a safe way to typeset."
            )
