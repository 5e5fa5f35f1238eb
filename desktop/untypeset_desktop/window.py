"""The main window. It makes the features, and joins their signals."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from untypeset.errors import PasswordError
from untypeset.sample import SAMPLE_PDF
from untypeset_desktop import dialogs
from untypeset_desktop.checking import Checker
from untypeset_desktop.controls import Controls
from untypeset_desktop.copying.copier import Copier
from untypeset_desktop.crops import CropReader
from untypeset_desktop.desk import Desk
from untypeset_desktop.getting_in import Door
from untypeset_desktop.look.bars import Banner, StatusBar
from untypeset_desktop.look.theme import apply_theme
from untypeset_desktop.look.widgets import column, frame
from untypeset_desktop.maths.typesetter import Typesetter
from untypeset_desktop.papers.converter import Converter
from untypeset_desktop.papers.exporting import Exporter
from untypeset_desktop.papers.paper import Paper
from untypeset_desktop.papers.saving import Saver, folder_beside
from untypeset_desktop.papers.shelf import Shelf, files_at
from untypeset_desktop.picking import Picker
from untypeset_desktop.progress import Progress
from untypeset_desktop.settings.dialog import SettingsDialog
from untypeset_desktop.settings.store import Settings
from untypeset_desktop.sidebar import Sidebar
from untypeset_desktop.snip.snipper import Snipper
from untypeset_desktop.text.history import Step
from untypeset_desktop.welcome import Welcome

FIRST_SIZE = QSize(1500, 920)
SIDEBAR_PX = 200
# The workers start once the window is on the screen, since they would take its cores.
WARM_UP_MS = 100


class Window(QMainWindow):
    ended = Signal()
    setting_changed = Signal()

    def __init__(self, converter: Converter | None = None) -> None:
        super().__init__()
        self.settings, self.stays_when_closed = Settings(), False
        apply_theme(self.settings.choice("theme"))
        self._converter, self._typesetter = converter or Converter(), Typesetter()
        self.shelf = Shelf(self.settings, self._converter, self)
        self.desk, self.sidebar = Desk(self._typesetter), Sidebar(self.shelf)
        self.welcome = Welcome(self.choose_files, self.open_files)
        self.banner, self.status = Banner(), StatusBar(lambda: self.progress.stop())
        self.progress: Progress = Progress(self.shelf, self.status, self.banner, self._converter)
        self._lay_out()
        crops = CropReader(self._converter, self.settings, self)
        self.copier = Copier(self.settings, self._typesetter, crops, self._centre)
        self.picker, self.checker = Picker(self.desk, self.copier), Checker(self.desk, crops)
        self.saver, self.exporter = Saver(self.shelf, self), Exporter(self)
        self.snipper, self.door = Snipper(self.copier, self), Door(self)
        self.settings_dialog: SettingsDialog | None = None
        self.controls = Controls(self)
        self._refresh_soon = QTimer(self, singleShot=True, interval=0)
        self._connect()
        self._show_paper()
        self._running = True
        self._warm = False
        QTimer.singleShot(WARM_UP_MS, self, self._warm_up)

    @property
    def converting(self) -> bool:
        return any(paper.converting for paper in self.shelf.papers)

    def choose_files(self) -> None:
        self.open_files(dialogs.choose_files(self, str(folder_beside(self.shelf.current))))

    def choose_folder(self) -> None:
        self.open_files(dialogs.choose_folder(self, str(folder_beside(self.shelf.current))))

    def open_files(self, paths: Sequence[Path]) -> None:
        if files := list(files_at(paths)):
            self._warm_up()
            self.shelf.open(files)
        elif paths:
            self.banner.warn(f"{paths[0].name} holds no PDF.")

    def paste(self) -> None:
        if self.shelf.current and self.desk.editor.hasFocus():
            self.desk.editor.paste()
        else:
            self.door.paste()

    def close_paper(self, paper: Paper) -> None:
        if self.saver.may_close([paper]):
            self.shelf.close(paper)

    def turn_to_file(self, by: int) -> None:
        if self.shelf.current in (papers := [paper for paper in self.shelf.papers if not paper.error]):
            self.shelf.show(papers[(papers.index(self.shelf.current) + by) % len(papers)])

    def take_back_edits(self) -> None:
        if self.shelf.current:
            self.shelf.current.manuscript.pending = []
            self.desk.editor.change(self.shelf.current.manuscript.tracked.way_back())
            self._edited()

    def clear_recent(self) -> None:
        self.settings.set("recent", [])
        self.welcome.show_recent([])

    def toggle_pane(self, name: str) -> None:
        self.hidden_panes ^= {name}
        self._refresh()

    def show_settings(self) -> None:
        if not self.settings_dialog:
            self.settings_dialog = SettingsDialog(self.settings, self)
            self.settings_dialog.changed.connect(self._setting_changed)
            self.settings_dialog.model.changing.connect(lambda: self._converter.look_for_model_again())
            self.settings_dialog.model.changed.connect(self.progress.model_changed)
        self.settings_dialog.show()
        self.settings_dialog.raise_()

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def quit(self) -> bool:
        if not self._running:
            return True
        if self.exporter.errands.busy:
            self.banner.warn("An export is still being written. Close the window when it is done.")
            return False
        if not self.saver.may_close(self.shelf.papers):
            return False
        self.hide()
        self.shut_down()
        self.ended.emit()
        return True

    def shut_down(self) -> None:
        if self._running:
            self._running = False
            self.shelf.keeper.flush()
            self._remember_layout()
            self._converter.shut_down()
            self.desk.pages.pictures.close()
            self._typesetter.close()
            self.copier.close()
            if self.settings_dialog:
                self.settings_dialog.model.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.stays_when_closed or self.quit())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape puts away one thing at a time."""
        for part, put_away in (
            (self.copier.card, self.copier.card.dismiss),
            (self.desk.find_bar, self.desk.find_bar.leave),
            (self.checker.bar, self.checker.bar.hide),
        ):
            if event.key() == Qt.Key.Key_Escape and part.isVisible():
                put_away()
                return
        super().keyPressEvent(event)

    def _lay_out(self) -> None:
        desk = self.desk
        self.panes: dict[str, QWidget] = {
            "Sidebar": self.sidebar,
            "Pages": desk.pages,
            "Markdown": desk.writing,
            "Preview": desk.preview,
        }
        self.hidden_panes = set(self.settings.texts("hidden_panes"))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(desk)
        self._split = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._split.addWidget(self.sidebar)
        self._split.addWidget(self._stack)
        self._split.setStretchFactor(1, 1)
        self._split.setSizes([SIDEBAR_PX, FIRST_SIZE.width() - SIDEBAR_PX])
        self._centre = frame(layout := column(self.banner, self._split))
        self.setCentralWidget(self._centre)
        layout.setStretch(1, 1)
        self.setStatusBar(self.status)
        self.resize(self.screen().availableSize().boundedTo(FIRST_SIZE))
        self.restoreGeometry(self.settings.layout("geometry"))
        self._split.restoreState(self.settings.layout("sidebar"))
        desk.restoreState(self.settings.layout("views"))

    def _remember_layout(self) -> None:
        self.settings.set("geometry", self.saveGeometry())
        self.settings.set("sidebar", self._split.saveState())
        self.settings.set("views", self.desk.saveState())
        self.settings.set("hidden_panes", sorted(self.hidden_panes))
        self.settings.flush()

    def _connect(self) -> None:
        shelf, desk = self.shelf, self.desk
        self._refresh_soon.timeout.connect(self._refresh)
        shelf.changed.connect(self._refresh_soon.start)
        shelf.shown.connect(self._show_paper)
        shelf.rewritten.connect(self._rewritten)
        shelf.restored.connect(self._tell_of_old_edits)
        shelf.refused.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        desk.editor.edited.connect(self._edited)
        desk.editor.picture_pasted.connect(self.door.paste)
        desk.pages.view_changed.connect(lambda: shelf.look_at(desk.pages.top[0]))
        for changed in (desk.marks.changed, desk.editor.moved):
            changed.connect(lambda: self.status.fault.setText(desk.marks.fault_at(desk.editor.selection[0])))
        self.sidebar.outline.chosen.connect(desk.go_to_heading)
        self.sidebar.close_asked.connect(self.close_paper)
        self.door.files_came.connect(self.open_files)
        self.door.formula_came.connect(self.snipper.read)
        self.door.hovered.connect(self.welcome.show_drag)
        self.progress.asking.connect(self.show)
        self.progress.asking.connect(self.copier.wait_for_model)
        for told in (self.picker.told, self.checker.told, self.saver.saved, self.exporter.told, self.door.told):
            told.connect(self.status.remark)
        for failed in (self.saver.failed, self.exporter.failed, shelf.keeper.troubled, desk.pages.pictures.failed):
            failed.connect(self.banner.warn, Qt.ConnectionType.QueuedConnection)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def _warm_up(self) -> None:
        if self._running and not self._warm:
            self._warm = True
            self._converter.start()
            self.desk.pages.pictures.warm_up()
            self.desk.preview.warm_up()

    def _setting_changed(self, name: str) -> None:
        if name == "theme":
            self._restyle()
        if name == "reader" and (paper := self.shelf.current) and paper.job.reader != self.settings.reader:
            again = "Convert Again", self.controls.actions["Convert Again"].trigger
            self.banner.tell(f"Files that you open from now on take this reader. {paper.name} has the other.", again)
        self.setting_changed.emit()

    def _restyle(self) -> None:
        apply_theme(self.settings.choice("theme"))
        self.desk.editor.restyle()

    def _show_paper(self) -> None:
        paper = self.shelf.current
        self.progress.paper_shown()
        self.checker.bar.hide()
        self._stack.setCurrentWidget(self.desk if paper else self.welcome)
        self.desk.show_paper(paper)
        if not paper:
            self.welcome.show_recent(self.settings.recent)
        elif paper.job.path != SAMPLE_PDF:
            self.settings.add_recent(paper.job.path)
        self._refresh()
        (self.desk.editor if paper else self.welcome).setFocus()

    def _rewritten(self, paper: Paper, old: str, steps: list[Step]) -> None:
        if paper is self.shelf.current:
            self.desk.follow(old, steps)

    def _edited(self) -> None:
        if self.shelf.current:
            self.shelf.keeper.note(self.shelf.current)
            self._refresh_soon.start()

    def _tell_of_old_edits(self) -> None:
        self.banner.tell("Your unsaved edits to this file are back.", ("Take Them Back", self.take_back_edits))

    def _explain(self, paper: Paper) -> None:
        if isinstance(paper.error, PasswordError) and (password := dialogs.ask_password(self, str(paper.error))):
            self.shelf.go_on(paper, password)
            self.shelf.show(paper)
            return
        if self.shelf.papers == [paper] and not paper.page_count:
            self.shelf.close(paper)
        elif not self.shelf.current and (other := next((p for p in self.shelf.papers if not p.error), None)):
            self.shelf.show(other)
        self.banner.warn(str(paper.error))

    def _refresh(self) -> None:
        paper = self.shelf.current
        for name, pane in self.panes.items():
            pane.setVisible(name not in self.hidden_panes and (pane is not self.sidebar or bool(self.shelf.papers)))
        self.sidebar.refresh()
        self.controls.refresh()
        self.progress.refresh()
        # Qt shows a star for [*] while there are edits, and a doubled [*] as it is.
        self.setWindowTitle(f"{paper.name.replace('[*]', '[*][*]')}[*] – untypeset" if paper else "untypeset[*]")
        self.setWindowModified(bool(paper and paper.has_unsaved_edits))
