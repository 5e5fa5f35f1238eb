"""Write journals a moment after each edit, on a thread, since a disk can be slow."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from untypeset.errors import UntypesetError
from untypeset_desktop.papers.journal import Journal, read_journal, write_journal
from untypeset_desktop.papers.paper import Paper

# The most typing that a crash can cost.
DELAY_MS = 200


class Keeper(QObject):
    troubled = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._due: set[Paper] = set()
        self._writer = ThreadPoolExecutor(1)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write_due)

    def restore(self, paper: Paper, path: Path) -> None:
        self.flush()
        paper.journal = path
        try:
            journal = read_journal(path)
        except UntypesetError as error:
            self.troubled.emit(str(error))
        except OSError as error:
            paper.journal = None  # What could not be read must not be written over.
            self.troubled.emit(f"Earlier edits cannot be read from {path}: {error.strerror}.")
        else:
            paper.manuscript.pending, paper.saved = journal.edits, journal.saved

    def note(self, paper: Paper) -> None:
        self._due.add(paper)
        if not self._timer.isActive():
            self._timer.start()

    def discard(self, paper: Paper) -> None:
        """Go back to the edits of the last save."""
        self._due.discard(paper)
        self._submit(paper, Journal(paper.saved.edits if paper.saved else [], paper.saved))

    def flush(self) -> None:
        self._write_due()
        self._writer.submit(lambda: None).result()

    def _write_due(self) -> None:
        while self._due:
            paper = self._due.pop()
            self._submit(paper, Journal(paper.manuscript.edits(), paper.saved))

    def _submit(self, paper: Paper, journal: Journal) -> None:
        if paper.journal:
            self._writer.submit(self._write, paper.journal, journal)

    def _write(self, path: Path, journal: Journal) -> None:
        try:
            write_journal(path, journal)
        except (OSError, UntypesetError) as error:
            self.troubled.emit(f"Your edits would not survive a crash, so save them soon. {error}")
