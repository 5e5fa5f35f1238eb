"""The main window: it holds the open document, and joins the views to the converter."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from untypeset.errors import OutputError, PasswordError, UntypesetError
from untypeset.job import Job
from untypeset.runner.conversion import Event, Failed, Opened
from untypeset.sample import SAMPLE_PDF
from untypeset.saving import stem_for
from untypeset_desktop import dialogs
from untypeset_desktop.controls import Controls
from untypeset_desktop.converter import Converter, Snapshot
from untypeset_desktop.editor import Editor
from untypeset_desktop.markdown_file import MarkdownFile
from untypeset_desktop.page_view import PageView
from untypeset_desktop.progress import Progress
from untypeset_desktop.theme import apply_theme
from untypeset_desktop.welcome import Welcome
from untypeset_desktop.widgets import Banner, StatusBar


class Window(QMainWindow):
    """`job` is the document on show. It stays until the next has opened, so a bad file takes nothing away."""

    def __init__(self) -> None:
        super().__init__()
        self.job: Job | None = None
        self.snapshot: Snapshot | None = None
        self._running: Job | None = None
        self._file: MarkdownFile | None = None
        self._later: deque[Path] = deque()
        self.controls = Controls(self)
        self.welcome = Welcome(self.choose_files, lambda: self.open_files([SAMPLE_PDF]))
        self.pages, self.editor = PageView(), Editor()
        self.banner, self.status = Banner(), StatusBar(self.controls.cancel)
        self._converter = Converter()
        self._progress = Progress(self.status, self.banner, self._converter)
        self._lay_out()
        self._connect()
        self._refresh()
        self._converter.start()
        self.pages.pictures.warm_up()

    @property
    def converting(self) -> bool:
        return self._running is not None

    @property
    def has_unsaved_edits(self) -> bool:
        return self.editor.markdown not in (self.editor.tracked.written, self._file and self._file.saved_text)

    def choose_files(self) -> None:
        self.open_files(dialogs.choose_pdfs(self, str(self._folder())))

    def open_files(self, paths: Sequence[Path]) -> None:
        """The first opens now, and the others wait behind Next File."""
        if paths and self._may_drop_edits():
            self._later = deque(paths[1:])
            self._convert(Job(paths[0].absolute()))

    def convert_again(self) -> None:
        if self.job and self._may_drop_edits():
            self._convert(self.job)
        elif self.job:
            self.controls.show_choices_of(self.job)

    def copy_formula(self) -> None:
        if latex := self.editor.formula_at_cursor():
            QGuiApplication.clipboard().setText(latex)
            self.status.message.setText(f"Copied {' '.join(latex.split())}")
        else:
            self.status.message.setText("Put the cursor in a formula to copy it.")

    def save(self) -> bool:
        return self._save_to(self._file) if self._file else self.save_as()

    def save_as(self) -> bool:
        if not self.job:
            return False
        suggestion = self._file.path if self._file else self._folder() / f"{stem_for(self.job.path)}.md"
        path = dialogs.choose_markdown(self, suggestion)
        if self._file and path == self._file.path:
            return self._save_to(self._file)
        return path is not None and self._save_to(MarkdownFile(self.job.path, path))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            _accept_as_copy(event)
            self.welcome.show_drag(True)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.show_drag(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.show_drag(False)
        _accept_as_copy(event)
        paths = _files_in(event.mimeData())
        # The program that it was dragged from waits for this to return, and opening may ask a question.
        QTimer.singleShot(0, self, lambda: self.open_files(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_drop_edits())
        if event.isAccepted():
            self.shut_down()

    def shut_down(self) -> None:
        self._running = None
        self._converter.shut_down()
        self.pages.pictures.close()

    def _lay_out(self) -> None:
        self._split = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._split.addWidget(self.pages)
        self._split.addWidget(self.editor)
        self._split.setSizes([1000, 1000])
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self._split)
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banner)
        column.addWidget(self._stack, stretch=1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 860)))
        apply_theme(self)

    def _connect(self) -> None:
        controls = self.controls
        controls.open.triggered.connect(self.choose_files)
        controls.next_file.triggered.connect(lambda: self.open_files(list(self._later)))
        controls.save.triggered.connect(self.save)
        controls.save_as.triggered.connect(self.save_as)
        controls.quit.triggered.connect(self.close)
        controls.copy_formula.triggered.connect(self.copy_formula)
        controls.convert_again.triggered.connect(self.convert_again)
        controls.cancel.triggered.connect(lambda: self._converter.cancel())
        controls.readers.activated.connect(self._choice_changed)
        controls.devices.activated.connect(self._choice_changed)
        self.editor.edited.connect(self._refresh)
        self._converter.reported.connect(self._follow)

    def _choice_changed(self) -> None:
        if job := self.job:
            device_matters = self._progress.needed_model or self.converting
            if job.reader != self.controls.reader or (job.device != self.controls.device and device_matters):
                self.convert_again()

    def _convert(self, job: Job) -> None:
        self._running = replace(job, reader=self.controls.reader, device=self.controls.device)
        self._converter.convert(self._running)
        self._progress.begin(job.path.name)
        self._refresh()

    def _follow(self, job: Job, event: Event | Snapshot) -> None:
        if isinstance(event, Opened) and job is self._running:
            self._show_document(job)
        if isinstance(event, Snapshot) and job is self.job:
            self.snapshot = event
            self.editor.take(event.document, event.markdown)
        if job is self._running:
            if isinstance(event, Failed) or (isinstance(event, Snapshot) and event.final):
                self._running = None
            if isinstance(event, Failed):
                self._explain(job, event.error)
            else:
                self._progress.report(event)
        self._refresh()

    def _show_document(self, job: Job) -> None:
        self.job, self.snapshot, self._file = job, None, None
        self.pages.open(job)
        self.editor.start_again()
        self._stack.setCurrentWidget(self._split)
        self.editor.setFocus()

    def _explain(self, job: Job, error: UntypesetError) -> None:
        if isinstance(error, PasswordError) and (password := dialogs.ask_password(self, str(error))) is not None:
            self._convert(replace(job, password=password))
        else:
            self._progress.fail(str(error))

    def _save_to(self, file: MarkdownFile) -> bool:
        try:
            if (paths := file.in_the_way(self._figures())) and not dialogs.may_replace(self, paths):
                return False
            file.save(self.editor.markdown, self._figures())
        except OutputError as error:
            self.banner.warn(str(error))
            return False
        self._file = file
        self.status.message.setText(f"Saved {'the pages read so far to ' * self.converting}{file.path}")
        self._refresh()
        return True

    def _figures(self) -> dict[str, bytes]:
        return self.snapshot.markdown.files if self.snapshot else {}

    def _may_drop_edits(self) -> bool:
        if not self.job or not self.has_unsaved_edits:
            return True
        answer = dialogs.ask_about_edits(self, self.job.path.name)
        return self.save() if answer == dialogs.Answer.Save else answer == dialogs.Answer.Discard

    def _folder(self) -> Path:
        """Beside the open PDF, unless that is the sample, which lies inside the installed program."""
        return self.job.path.parent if self.job and self.job.path != SAMPLE_PDF else Path.home()

    def _refresh(self) -> None:
        controls = self.controls
        for action in (controls.save, controls.save_as, controls.copy_formula, controls.convert_again):
            action.setEnabled(self.job is not None)
        controls.cancel.setEnabled(self.converting)
        controls.next_file.setVisible(bool(self._later))
        controls.next_file.setIconText(f"Next File ({len(self._later)})")
        # What is typed while another file opens would be lost with this one.
        self.editor.setReadOnly(self.converting and self._running is not self.job)
        # Qt shows a star for [*] while there are edits, and a doubled [*] as it is.
        name = self.job.path.name.replace("[*]", "[*][*]") if self.job else ""
        self.setWindowTitle(f"{name}[*] – untypeset" if name else "untypeset[*]")
        self.setWindowModified(self.has_unsaved_edits)


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    # After a move, a file manager would delete the PDF.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
