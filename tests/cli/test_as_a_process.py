"""Terminals, signals and pipes. The workers inherit standard error, so it ends only when every one of them has."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pymupdf
import pytest
from support.documents import COMMAND, write_pdf

from untypeset.sample import SAMPLE_PDF

pytestmark = [pytest.mark.usefixtures("fresh_home"), pytest.mark.skipif(sys.platform == "win32", reason="POSIX only")]

PATIENCE_S = 30


@pytest.fixture
def under_way(tmp_path):
    """A command that has finished with one file, and has seconds of work left on another."""
    book = pymupdf.open(SAMPLE_PDF)
    for _ in range(500):
        book.fullcopy_page(0)
    book.save(tmp_path / "long.pdf")
    command = [*COMMAND, "convert", "long.pdf", "missing.pdf", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert b"missing.pdf" in process.stderr.readline()
        yield process
        process.kill()


def test_ctrl_c_ends_every_process_quietly(under_way):
    os.killpg(under_way.pid, signal.SIGINT)
    assert under_way.communicate(timeout=PATIENCE_S) == (None, b"")
    assert under_way.returncode == 130


def test_the_workers_end_when_the_command_is_killed(under_way):
    under_way.kill()
    assert under_way.communicate(timeout=PATIENCE_S) == (None, b"")


def test_a_closed_pipe_is_quiet(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "convert", write_pdf(tmp_path / "a.pdf"), "-o", "-"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=PATIENCE_S)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_terminal_gets_a_progress_bar(tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen([*COMMAND, "convert", write_pdf(tmp_path / "a.pdf")], stderr=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # This is how Linux says that the other end has closed.
            while piece := os.read(screen, 4096):
                shown += piece
    os.close(screen)
    assert b"0/3" in shown
