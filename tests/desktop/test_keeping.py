"""Edits are lost only when the user says so."""

import json

import pytest
from support.documents import write_pdf
from support.user import Answer

from untypeset.errors import InputError
from untypeset.reading import OpenPdf
from untypeset.sample import SAMPLE_PDF
from untypeset_desktop.papers.journal import read_journal
from untypeset_desktop.papers.page_store import as_json, from_json


def test_closing_asks_and_no_other_file_is_replaced_unasked(user, tmp_path):
    window, pdf = user.window, write_pdf(tmp_path / "a.pdf", 1)
    user.convert(pdf)
    user.retype("story", "tale")
    user.will_answer(Answer.Cancel)
    assert not window.close()

    (tmp_path / "taken.md").write_text("other notes")
    user.will_answer(tmp_path / "taken", Answer.Cancel)
    user.press("Ctrl+S")
    assert (tmp_path / "taken.md").read_text() == "other notes"

    (tmp_path / "a.md").mkdir()
    window.controls.actions["Save All"].trigger()
    user.wait(lambda: "cannot be written" in window.banner.message.text())
    (tmp_path / "a.md").rmdir()

    user.will_answer(tmp_path / "a.md")
    user.press("Ctrl+S")
    user.retype("tale", "yarn")
    user.will_answer(Answer.Discard)
    user.press("Ctrl+W")
    user.click(window.welcome.recent_buttons[0])
    user.wait_for_the_end()
    assert "The tale" in user.editor.markdown
    assert not window.isWindowModified()

    (tmp_path / "a.md").write_text("changed elsewhere")
    user.retype("tale", "saga")
    user.will_answer(Answer.Cancel)
    user.press("Ctrl+S")
    assert (tmp_path / "a.md").read_text() == "changed elsewhere"
    user.will_answer(Answer.Save, Answer.Yes)
    assert window.close()
    assert "saga" in (tmp_path / "a.md").read_text()


def test_edits_come_back_to_a_renamed_file_and_its_password_is_kept_nowhere(user, tmp_path, fresh_home):
    pdf = write_pdf(tmp_path / "locked.pdf", password="sesame")
    user.will_answer("barley", "sesame")
    user.drop(pdf)
    user.wait(lambda: "story" in user.editor.markdown)
    user.retype("story", "tale")
    user.wait_for_the_end()
    edited = user.editor.markdown
    user.launch()
    assert not any(b"sesame" in file.read_bytes() for file in fresh_home.rglob("*") if file.is_file())

    user.will_answer("sesame")
    user.drop(pdf.rename(tmp_path / "moved.pdf"))
    user.wait(lambda: user.editor.markdown == edited)
    user.click("Take Them Back")
    assert "tale" not in user.editor.markdown
    user.press("Ctrl+Z")
    assert user.editor.markdown == edited


@pytest.mark.parametrize("text", [json.dumps({"version": 2, "edits": [], "saved": None}), '{"version": 1, "ed'])
def test_a_journal_that_cannot_be_read_is_kept_aside(tmp_path, text):
    (tmp_path / "edits.json").write_text(text)
    with pytest.raises(InputError, match="kept in"):
        read_journal(tmp_path / "edits.json")
    [aside] = tmp_path.iterdir()
    assert (aside.suffix, aside.read_text()) == (".unread", text)


def test_a_stored_page_is_the_same_page():
    pdf = OpenPdf(SAMPLE_PDF)
    for number in (1, 2):
        page = pdf.draft(number, pdf.style()).finish(lambda _: [])
        assert from_json(json.loads(json.dumps(as_json(page)))) == page
