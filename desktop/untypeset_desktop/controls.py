"""The window's menus and toolbar: what each entry is called, its keys, and what it does."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from untypeset.sample import SAMPLE_PDF
from untypeset_desktop.look.icons import icon
from untypeset_desktop.look.widgets import ICON_SIZE, plain_entry
from untypeset_desktop.pages.view import ZOOM_STEP
from untypeset_desktop.papers.export_tasks import KINDS
from untypeset_desktop.papers.paper import Paper
from untypeset_desktop.settings.store import CHOICES

if TYPE_CHECKING:
    from untypeset_desktop.window import Window

Key = QKeySequence.StandardKey

LONGEST_ENTRY = 60


class Controls:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._need_a_paper: list[QAction] = []
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()
        self._file_menu(bar.addMenu("&File"))
        self._edit_menu(edit := bar.addMenu("&Edit"))
        self._copy_menu(bar.addMenu("&Copy"))
        self._convert_menu(bar.addMenu("C&onvert"))
        self._view_menu(bar.addMenu("&View"))
        self._toolbar()
        editor, entries = (
            window.desk.editor,
            [*edit.actions()[:7], self.actions["Copy LaTeX"], self.actions["Read Again"]],
        )
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(lambda at: QMenu.exec(entries, editor.viewport().mapToGlobal(at)))

    def refresh(self) -> None:
        paper = self._window.shelf.current
        for action in self._need_a_paper:
            action.setEnabled(paper is not None)
        self.actions["Stop"].setEnabled(bool(paper and paper.converting))
        self.actions["Go On"].setEnabled(bool(paper and paper.can_go_on))

    def _add(self, menu: QMenu, text: str, keys: Key | str, act: Callable[[], object], always: bool = False) -> QAction:
        action = self.actions[text.replace("&", "").removesuffix("…")] = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)])
        action.triggered.connect(lambda: act())
        if not always:
            self._need_a_paper.append(action)
        return action

    def _on_paper(self, act: Callable[[Paper], object]) -> Callable[[], object]:
        return lambda: (paper := self._window.shelf.current) and act(paper)

    def _file_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Open…", Key.Open, window.choose_files, always=True)
        add("Open a &Folder…", "Ctrl+Shift+O", window.choose_folder, always=True)
        recent = menu.addMenu("Open &Recent")
        recent.aboutToShow.connect(lambda: self._list_recent(recent))
        menu.addSeparator()
        add("&Save", Key.Save, self._on_paper(window.saver.save))
        add("Save &As…", "Ctrl+Shift+S", self._on_paper(window.saver.save_as))
        add("Save A&ll", "", window.saver.save_all)
        export = menu.addMenu("&Export")
        for kind in KINDS:
            self._add(export, f"{kind.name}…", "", self._on_paper(partial(window.exporter.export, kind=kind)))
        menu.addSeparator()
        add("Se&ttings…", "Ctrl+,", window.show_settings, always=True).setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        add("&Close", "Ctrl+W", self._on_paper(window.close_paper))
        add("&Quit", "Ctrl+Q", window.quit, always=True).setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        editor, find = window.desk.editor, window.desk.find_bar
        add("&Undo", Key.Undo, editor.undo)
        add("&Redo", Key.Redo, editor.redo)
        menu.addSeparator()
        add("Cu&t", Key.Cut, editor.cut)
        add("&Copy", Key.Copy, editor.copy)
        add("&Paste", Key.Paste, window.paste, always=True)
        menu.addSeparator()
        add("&Find…", Key.Find, find.enter)
        add("Find &Next", Key.FindNext, find.next)
        add("Find Pre&vious", Key.FindPrevious, find.previous)
        add("R&eplace…", "Ctrl+Alt+F", partial(find.enter, replacing=True)).setShortcuts(
            [*QKeySequence.keyBindings(Key.Replace), QKeySequence("Ctrl+Alt+F")]
        )
        menu.addSeparator()
        add("Take Back &All Edits", "", window.take_back_edits)

    def _copy_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("Copy &LaTeX", "Ctrl+Shift+C", window.picker.copy_at_cursor)
        add("&Snip from the Screen", "Ctrl+Shift+M", window.snipper.start, always=True)
        menu.addSeparator()
        for title, name in (("&Formulas as", "formula_as"), ("&Tables as", "table_as")):
            forms = menu.addMenu(title)
            forms.aboutToShow.connect(partial(self._list_forms, forms, name))
        number = add("With Equation &Numbers", "", partial(window.settings.toggle, "with_number"), always=True)
        number.setCheckable(True)
        menu.aboutToShow.connect(lambda: number.setChecked(window.settings.flag("with_number")))
        menu.addSeparator()
        self.history = menu.addMenu("&History")
        self.history.aboutToShow.connect(self._list_history)

    def _convert_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Next Doubtful", "F8", window.checker.step)
        add("&Previous Doubtful", "Shift+F8", partial(window.checker.step, -1))
        add("&Read Again", "Ctrl+E", window.checker.read_selection_again)
        add("Read This Pa&ge Again", "Ctrl+Shift+E", window.checker.read_page_again)
        menu.addSeparator()
        add("&Stop", "Ctrl+.", window.progress.stop)
        add("Go &On", "Shift+F5", self._on_paper(window.shelf.go_on))
        add("Convert &Again", "F5", self._on_paper(window.shelf.convert_again))

    def _view_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        pages = window.desk.pages
        for number, name in enumerate(window.panes, 1):
            shown = add(f"&{name}", f"Ctrl+{number}", partial(window.toggle_pane, name))
            shown.setCheckable(True)
            shown.setChecked(name not in window.hidden_panes)
        menu.addSeparator()
        add("Zoom &In", Key.ZoomIn, lambda: pages.set_zoom(pages.zoom * ZOOM_STEP)).setShortcuts(
            [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
        )
        add("Zoom &Out", "Ctrl+-", lambda: pages.set_zoom(pages.zoom / ZOOM_STEP))
        add("&Fit the Width", "Ctrl+0", lambda: pages.set_zoom(1))
        menu.addSeparator()
        add("&Next File", "Ctrl+PgDown", partial(window.turn_to_file, 1))
        add("Pre&vious File", "Ctrl+PgUp", partial(window.turn_to_file, -1))

    def _toolbar(self) -> None:
        bar = QToolBar("Tools", movable=False, iconSize=ICON_SIZE)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._window.addToolBar(bar)
        self._tools(bar, ("Open", "open", "Open"), ("Save", "save", "Save"))
        bar.addSeparator()
        self._tools(bar, ("Copy LaTeX", "copy", "Copy LaTeX"), ("Snip from the Screen", "snip", "Snip"))
        history = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        history.setToolButtonStyle(bar.toolButtonStyle())
        history.setText(" History")
        history.setIcon(icon("history"))
        history.setMenu(self.history)
        bar.addWidget(history)
        bar.addSeparator()
        self._tools(bar, ("Next Doubtful", "doubt", "Next Doubtful"))
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(space)
        bar.addActions([self.actions[name] for name in self._window.panes])
        bar.addSeparator()
        self._tools(bar, ("Settings", "settings", "Settings"))

    def _tools(self, bar: QToolBar, *tools: tuple[str, str, str]) -> None:
        for name, picture, caption in tools:
            action = self.actions[name]
            action.setIcon(icon(picture))
            action.setIconText(f" {caption}")  # Qt leaves no gap after an icon.
            action.setIconVisibleInMenu(False)
            action.setToolTip(f"{name} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
            bar.addAction(action)

    def _list_recent(self, menu: QMenu) -> None:
        window = self._window
        menu.clear()
        for path in window.settings.recent:
            menu.addAction(plain_entry(path.name), partial(window.open_files, [path]))
        menu.addSeparator()
        menu.addAction("The Sample Paper", partial(window.open_files, [SAMPLE_PDF]))
        menu.addAction("Clear the List", window.clear_recent)

    def _list_forms(self, menu: QMenu, name: str) -> None:
        menu.clear()
        group = QActionGroup(menu)
        for value, text in CHOICES[name].items():
            action = group.addAction(menu.addAction(text, partial(self._window.settings.set, name, value)))
            action.setCheckable(True)
            action.setChecked(value == self._window.settings.choice(name))

    def _list_history(self) -> None:
        copier = self._window.copier
        self.history.clear()
        for clip in copier.history:
            text = clip.source[:LONGEST_ENTRY] + "…" * (len(clip.source) > LONGEST_ENTRY)
            self.history.addAction(plain_entry(text), partial(copier.copy, clip))
        self.history.addSeparator()
        self.history.addAction("Clear the History", copier.clear_history).setEnabled(bool(copier.history))
