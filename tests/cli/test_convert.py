import os
import shutil

import pytest
from support.documents import SCANNED_SENTENCE, run_command, sentence, write_pdf

import untypeset
from untypeset.sample import SAMPLE_PDF

pytestmark = pytest.mark.usefixtures("fresh_home")


def test_markdown_and_figures_are_written_beside_the_pdf(tmp_path):
    run = run_command("convert", shutil.copy(SAMPLE_PDF, tmp_path / "my paper.pdf"))
    expected = untypeset.convert(SAMPLE_PDF).markdown(figure_folder="my paper-figures")
    assert (run.returncode, run.stdout) == (0, "")
    assert "2 pages from glyphs on the CPU" in run.stderr
    assert (tmp_path / "my paper.md").read_bytes() == expected.text.encode()
    assert {path.name: path.read_bytes() for path in (tmp_path / "my paper-figures").iterdir()} == expected.files


def test_standard_output_is_utf_8_and_in_the_order_given(tmp_path):
    pdfs = [SAMPLE_PDF, write_pdf(tmp_path / "short.pdf", 1)]
    run = run_command("convert", *pdfs, "-o", "-", "--page-markers", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert run.stdout == "\n".join(untypeset.convert(pdf).to_markdown(page_markers=True) for pdf in pdfs)
    assert not run.stdout.isascii()
    assert [path.name for path in tmp_path.iterdir()] == ["short.pdf"]


def test_its_own_file_is_replaced_but_an_edited_one_only_by_force(tmp_path):
    pdf, markdown = write_pdf(tmp_path / "a.pdf"), tmp_path / "a.md"
    run_command("convert", pdf, "--pages", "1", check=True)
    assert sentence(2) not in markdown.read_text()
    run_command("convert", pdf, check=True)
    assert sentence(2) in markdown.read_text()
    markdown.write_text("my notes")
    assert (run_command("convert", pdf).returncode, markdown.read_text()) == (5, "my notes")
    run_command("convert", pdf, "--force", check=True)
    assert sentence(2) in markdown.read_text()


def test_inputs_of_one_name_get_a_file_each_and_folders_are_mirrored(tmp_path):
    names = ["x/a.pdf", "y/A.pdf", "y/a-2.pdf", "shelf/deep/a.PDF"]
    for pages, name in enumerate(names, 1):
        write_pdf(tmp_path / name, pages)
    run_command("convert", *names[:3], names[0], "shelf", "-o", "out", cwd=tmp_path, check=True)
    out = tmp_path / "out"
    pages = {path.relative_to(out).as_posix(): path.read_text().count("story") for path in out.rglob("*.md")}
    assert pages == {"a.md": 1, "A-3.md": 2, "a-2.md": 3, "deep/a.md": 4}


def test_each_bad_file_gets_a_sentence_and_the_good_one_is_converted(tmp_path):
    (tmp_path / "zero.pdf").touch()
    (tmp_path / "page.pdf").write_text("<!DOCTYPE html><title>Sign in</title>")
    write_pdf(tmp_path / "locked.pdf", password="sesame")
    write_pdf(tmp_path / "good.pdf")
    run = run_command("convert", "zero.pdf", "page.pdf", "locked.pdf", "gone.pdf", "good.pdf", cwd=tmp_path)
    assert run.returncode == 3
    for words in ("zero.pdf is empty", "page.pdf is not a PDF", "locked.pdf needs a password", "gone.pdf", "1 of 5"):
        assert words in run.stderr
    as_they_came, summary = run.stderr.split("4 failures:\n")
    assert [line.strip() for line in summary.splitlines()] == as_they_came.splitlines()[:-1]
    assert [path.name for path in tmp_path.glob("*.md")] == ["good.md"]


@pytest.mark.parametrize(("password", "code"), [("sesame", 0), ("barley", 4)])
def test_password(tmp_path, password, code):
    run = run_command("convert", write_pdf(tmp_path / "a.pdf", password="sesame"), "-o", "-", "--password", password)
    assert (run.returncode, sentence(1) in run.stdout) == (code, not code)
    assert password not in run.stderr


def test_with_no_network_scans_are_marked_and_the_rest_is_converted(tmp_path):
    run = run_command("convert", write_pdf(tmp_path / "a.pdf", scans=[2]), "-o", "-")
    assert run.returncode == 6
    assert run.stdout.index(sentence(1)) < run.stdout.index("Page 2 was not read") < run.stdout.index(sentence(3))
    for words in (" MB", "--from", "a.pdf: page 2 not read"):
        assert words in run.stderr


@pytest.mark.usefixtures("installed_model")
def test_a_scan_goes_to_the_model_and_the_device_is_named(tmp_path):
    run = run_command("convert", write_pdf(tmp_path / "a.pdf", scans=[2]), "--device", "cpu", check=True)
    markdown = (tmp_path / "a.md").read_text()
    assert markdown.index(sentence(1)) < markdown.index(SCANNED_SENTENCE) < markdown.index(sentence(3))
    assert "1 page by the model on CPU" in run.stderr


def test_cuda_without_a_card_says_what_is_missing_and_fetches_nothing(tmp_path):
    no_card = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    run = run_command("convert", write_pdf(tmp_path / "a.pdf", 1), "--reader", "model", "--device", "cuda", env=no_card)
    assert run.returncode == 6
    assert "CUDA" in run.stderr
    assert "download" not in run.stderr


def test_cuda_without_a_card_does_not_stop_a_paper_that_needs_no_model(tmp_path):
    no_card = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    run = run_command("convert", write_pdf(tmp_path / "a.pdf", 1), "--device", "cuda", env=no_card, check=True)
    assert "CUDA was not used. It would not work" in run.stderr
