"""Getting in: many files, bad files, pictures, and the model."""

import multiprocessing

import pymupdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from support.documents import SCANNED_PARAGRAPH, sentence, write_pdf
from support.user import Answer

from untypeset.document import Reader
from untypeset.geometry import Box


def rows(user):
    queue = user.window.sidebar.queue
    return [queue.item(row).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(queue.count())]


def test_a_folder_fills_the_queue_and_a_bad_file_or_page_costs_only_itself(user, tmp_path):
    write_pdf(tmp_path / "a.pdf", 1)
    (tmp_path / "b &lt;i&gt;.pdf").touch()
    write_pdf(tmp_path / "deep/crash.pdf", 3)
    user.convert(tmp_path)
    assert rows(user) == [
        "a.pdf: 1 page, 0 formulas",
        "b &lt;i&gt;.pdf: b &lt;i&gt;.pdf is empty.",
        "crash.pdf: 2 of 3 pages read",
    ]
    user.retype("story", "tale")
    user.press("Ctrl+PgDown")
    assert sentence(3) in user.editor.markdown
    user.press("F8")
    assert user.window.checker.bar.reason.text() == "The reader crashed."
    assert user.editor.textCursor().selectedText().startswith("> **Page 2")
    user.wait(lambda: not user.window.checker.bar.crop.image.isNull())

    user.window.controls.actions["Save All"].trigger()
    assert "tale" in (tmp_path / "a.md").read_text()
    assert sentence(3) in (tmp_path / "deep/crash.md").read_text()


def test_the_window_asks_before_it_fetches_the_model_and_goes_on_after_a_stop(user, tmp_path, fresh_home):
    window = user.window
    user.drop(write_pdf(tmp_path / "a.pdf", scans=[2]))
    user.wait(lambda: window.banner.isVisible() and sentence(3) in user.editor.markdown)
    assert " MB" in window.banner.message.text()
    user.retype("story", "tale")
    first_page = user.paper.snapshot.pages[1]
    user.click(window.status.stop)
    user.wait_for_the_end()
    assert window.banner.message.text() == "Page 2 not read: the conversion was stopped."

    user.click("Go On")
    user.click("Download the model")
    user.wait_for_the_end()
    assert "--from" in window.banner.message.text()
    assert user.paper.snapshot.pages[1] is first_page
    assert user.editor.markdown.index("tale") < user.editor.markdown.index("Page 2 was not read")

    user.drag_round(user.desk.pages.whole_page(2)._replace(box=Box(20, 40, 400, 70)))
    user.wait(lambda: "waits for the model" in user.card.title.text())
    user.press("Esc")

    picture = QImage(200, 60, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    QApplication.clipboard().setImage(picture)
    user.press("Ctrl+V")
    user.wait(lambda: "waits for the model" in user.card.title.text())
    user.click("Not now")
    user.wait(lambda: user.card.title.text() == "Nothing was copied: it needs the model.")
    QApplication.clipboard().setImage(picture.scaled(600, 800))
    user.press("Ctrl+V")
    user.wait(lambda: user.paper.name.startswith("Pasted"))


@pytest.mark.usefixtures("own_model")
def test_a_page_from_the_model_is_kept_and_the_other_reader_can_read_it_again(user, tmp_path):
    pdf = pymupdf.open()
    page = pdf.new_page(width=480, height=100)
    page.insert_text((30, 30), "1  Introduction", fontname="tibo", fontsize=13)
    page.insert_text((30, 52), SCANNED_PARAGRAPH, fontname="tiro", fontsize=11)
    pdf.save(tmp_path / "a.pdf")
    user.launch(idle_s=0.2)
    user.window.show_settings()
    dialog = user.window.settings_dialog
    assert "MB, exported for the CPU" in dialog.model.details.text()
    user.choose(dialog.choices["reader"], "model")
    user.choose(dialog.choices["device"], "cpu")
    user.convert(tmp_path / "a.pdf")
    assert user.window.status.device.text() == "Model on CPU"
    user.wait(lambda: len(multiprocessing.active_children()) == 2)  # The viewer and a reader: the model is let go.

    user.will_answer(Answer.Yes)
    user.click(dialog.model.remove)
    assert dialog.model.title.text() == "No model is installed"
    user.click(dialog.model.download)
    assert dialog.model.meter.isVisible()
    user.click(dialog.model.cancel)
    assert len(multiprocessing.active_children()) == 2
    user.will_answer(tmp_path)
    user.click(dialog.model.from_folder)
    user.wait(lambda: "config.json" in dialog.model.fault.text())
    dialog.close()

    user.press("Ctrl+W")
    user.convert(tmp_path / "a.pdf")
    assert user.block("scanned").reader is Reader.MODEL
    user.retype("scanned", "spoilt")
    user.press("Ctrl+E")
    user.wait(lambda: "scanned" in user.editor.markdown)
    user.press("Ctrl+Z")
    assert "spoilt" in user.editor.markdown
