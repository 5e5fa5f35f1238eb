"""The real window, with its real workers and its real dialogs."""

import multiprocessing
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QMessageBox
from support.documents import SCANNED_SENTENCE, run_command, sentence, write_pdf

from untypeset.sample import SAMPLE_PDF
from untypeset_desktop.window import Window

PATIENCE_MS = 120_000
CONTROL = Qt.KeyboardModifier.ControlModifier
Answer = QMessageBox.StandardButton


class User:
    def __init__(self, qtbot):
        self.qtbot, self.window = qtbot, Window()
        self._answers, self._looking = [], QTimer(interval=5)
        self._looking.timeout.connect(self._answer)
        self._looking.start()
        with qtbot.waitActive(self.window):
            self.window.show()

    def drop(self, *paths):
        """Through the window's own dispatch, at a point that the editor covers once a file is open."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        at = QPointF(self.window.width() * 3 // 4, self.window.height() // 2)
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(at, Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.window.windowHandle(), event)
            assert event.isAccepted()
        QApplication.processEvents()

    def convert(self, *paths):
        self.drop(*paths)
        self.wait_for_the_end()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait_for_the_end(self):
        self.wait(lambda: not self.window.converting)

    def press(self, key, modifiers=CONTROL):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.qtbot.keyClick(self.window.editor, key, modifiers)

    def retype(self, words, typed):
        self.window.editor.moveCursor(QTextCursor.MoveOperation.Start)
        assert self.window.editor.find(words)
        self.qtbot.keyClicks(self.window.editor, typed)

    def click(self, text):
        [button] = [button for button in self.window.banner.buttons if button.text() == text]
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def will_answer(self, *answers):
        """Each dialog that opens gets the next answer: a button to press, or text to type."""
        self._answers += answers

    def _answer(self):
        if not (dialog := QApplication.activeModalWidget()):
            return
        if not self._answers:
            dialog.reject()
            pytest.fail(f"an unexpected {type(dialog).__name__} opened")
        answer = self._answers.pop(0)
        if isinstance(dialog, QMessageBox):
            assert dialog.textFormat() == Qt.TextFormat.PlainText
            dialog.button(answer).click()
        else:
            dialog.findChild(QLineEdit, "fileNameEdit" if isinstance(dialog, QFileDialog) else None).setText(
                str(answer)
            )
            dialog.accept()

    def leave(self):
        self._looking.stop()
        self.window.shut_down()
        self.window.hide()
        assert not self._answers


@pytest.fixture
def user(qtbot, fresh_home):
    user = User(qtbot)
    yield user
    user.leave()


def test_drop_edit_copy_and_save(user, tmp_path):
    window, pdf = user.window, shutil.copy(SAMPLE_PDF, tmp_path / "rod.pdf")
    user.convert(pdf)
    run_command("convert", pdf, "-o", tmp_path / "command", check=True)
    commands_text = (tmp_path / "command/rod.md").read_text("utf-8")
    assert window.editor.toPlainText() == commands_text
    assert window.status.device.text() == "Glyphs on CPU"
    assert not window.isWindowModified()

    user.wait(lambda: 1 in window.pages.pictures.images)
    picture = window.pages.pictures.images[1].toImage()
    assert picture.width() == pytest.approx(window.pages.page_rect(1).width(), abs=1)
    assert min(picture.pixelColor(picture.width() // 2, y).lightness() for y in range(picture.height())) < 128

    user.retype(r"\kappa > 0", r"\kappa > 1")
    assert window.isWindowModified()
    user.press("C", CONTROL | Qt.KeyboardModifier.ShiftModifier)
    assert QApplication.clipboard().text() == r"\kappa > 1"

    user.will_answer(tmp_path / "notes")
    user.press("S")
    assert (tmp_path / "notes.md").read_text("utf-8") == commands_text.replace(r"\kappa > 0", r"\kappa > 1")
    [figure] = (tmp_path / "rod-figures").iterdir()
    assert f"(rod-figures/{figure.name})" in commands_text
    assert not window.isWindowModified()
    assert window.close()
    assert not multiprocessing.active_children()


def test_edits_are_lost_only_when_the_user_says_so(user, tmp_path):
    window, first, second = user.window, write_pdf(tmp_path / "a.pdf", 1), write_pdf(tmp_path / "b.pdf", 2)
    user.convert(first)
    user.retype("story", "tale")
    user.will_answer(Answer.Cancel, Answer.Cancel, Answer.Cancel)
    assert not window.close()
    user.convert(second)
    user.qtbot.keyClick(window.controls.readers, Qt.Key.Key_Down)
    assert (window.job.path, window.controls.reader) == (first, "auto")

    (tmp_path / "taken.md").write_text("other notes")
    user.will_answer(tmp_path / "taken", Answer.Cancel)
    user.press("S")
    assert (tmp_path / "taken.md").read_text() == "other notes"

    user.will_answer(tmp_path / "a.md")
    user.press("S")
    (tmp_path / "a.md").write_text("changed elsewhere")
    user.will_answer(Answer.Cancel)
    user.press("S")
    assert (tmp_path / "a.md").read_text() == "changed elsewhere"

    user.retype("tale", "yarn")
    user.will_answer(Answer.Save, Answer.Yes)
    user.convert(second)
    assert "yarn" in (tmp_path / "a.md").read_text()
    assert sentence(2) in window.editor.markdown


def test_a_password_is_asked_for_and_a_bad_file_takes_nothing_away(user, tmp_path):
    window, bad = user.window, tmp_path / "&lt;b&gt; bad.pdf"
    bad.touch()
    user.will_answer("barley", "sesame")
    user.convert(write_pdf(tmp_path / "locked.pdf", password="sesame"), bad)
    assert sentence(1) in window.editor.markdown
    user.press("]")
    user.wait_for_the_end()
    assert window.banner.message.text() == f"{bad.name} is empty."
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in window.findChildren(QLabel) if label.text())
    assert sentence(1) in window.editor.markdown


def test_the_window_asks_before_it_fetches_the_model(user, tmp_path, fresh_home):
    window = user.window
    user.drop(write_pdf(tmp_path / "a.pdf", scans=[2]))
    user.wait(lambda: window.banner.isVisible() and sentence(3) in window.editor.markdown)
    assert " MB" in window.banner.message.text()
    user.retype("story", "tale")
    user.click("Not now")
    user.wait_for_the_end()
    assert window.editor.markdown.index("tale") < window.editor.markdown.index("Page 2 was not read")
    assert not list(fresh_home.iterdir())

    user.will_answer(Answer.Discard)
    user.press("R")
    user.wait(window.banner.isVisible)
    user.click("Download the model")
    user.wait_for_the_end()
    assert "--from" in window.banner.message.text()


@pytest.mark.usefixtures("installed_model")
def test_the_model_can_be_cancelled_and_then_reads_the_scan(user, tmp_path):
    window = user.window
    user.qtbot.keyClick(window.controls.devices, Qt.Key.Key_Down)
    user.drop(write_pdf(tmp_path / "a.pdf", 2, scans=[2]))
    user.wait(lambda: window.status.device.text() == "Model on CPU")
    user.qtbot.mouseClick(window.status.cancel, Qt.MouseButton.LeftButton)
    user.wait_for_the_end()
    assert window.banner.message.text() == "Page 2 not read: the conversion was stopped."
    assert sentence(1) in window.editor.markdown

    user.press("R")
    user.wait_for_the_end()
    assert SCANNED_SENTENCE in window.editor.markdown
