import multiprocessing
import select
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from support.documents import FaultyPdf, sentence, write_pdf

import untypeset
from untypeset.assemble import assemble
from untypeset.job import Job
from untypeset.layout.style import sample_pages
from untypeset.runner.conversion import Failed, Finished, ModelNeeded, PageRead
from untypeset.runner.runner import Runner
from untypeset.sample import SAMPLE_PDF
from untypeset.unread import unread_pages

pytestmark = pytest.mark.usefixtures("fresh_home")

# Other tests leave threads in this process, but none that holds a lock which a page worker takes.
QUICK = "fork" if sys.platform == "linux" else "spawn"


def finish(runner, *paths):
    with runner:
        conversions = [runner.add(Job(path)) for path in paths]
        return conversions, list(runner.events())


def document_of(conversion):
    return assemble(conversion.pages.values())


@pytest.mark.parametrize(("jobs", "start_method"), [(1, QUICK), (3, QUICK), (2, "spawn")])
def test_any_number_of_workers_gives_the_librarys_document(tmp_path, jobs, start_method):
    paths = [SAMPLE_PDF, write_pdf(tmp_path / "long.pdf", 30)]
    conversions, _ = finish(Runner(jobs, start_method), *paths)
    assert [document_of(conversion) for conversion in conversions] == [untypeset.convert(path) for path in paths]
    assert not multiprocessing.active_children()


def test_one_file_is_shared_among_the_workers(tmp_path):
    with Runner(2, QUICK, opener=FaultyPdf) as runner:
        runner.add(Job(write_pdf(tmp_path / "hang.pdf", 8)))
        # One worker hangs on page 2, so only the other can come this far.
        assert any(isinstance(event, PageRead) and event.page.number == 8 for event in runner.events())


@pytest.mark.parametrize(
    ("fault", "reason", "timeout_s"),
    [
        ("raise", "the reader failed (ValueError: no such glyph)", 60),
        ("crash", "the reader crashed", 60),
        ("hang", "the reader gave no answer in 2 seconds", 2),
    ],
)
def test_a_bad_page_costs_only_that_page(tmp_path, fault, reason, timeout_s):
    runner = Runner(1, QUICK, timeout_s, FaultyPdf)
    [conversion], _ = finish(runner, write_pdf(tmp_path / f"{fault}.pdf", 4))
    document = document_of(conversion)
    assert unread_pages(document.blocks) == {reason: [2]}
    assert all(sentence(number) in document.to_markdown() for number in (1, 3, 4))


def test_a_crash_on_opening_costs_that_file_and_a_crash_on_measuring_nothing(tmp_path):
    paths = [write_pdf(tmp_path / f"crash-on-{step}.pdf") for step in ("opening", "measuring")]
    (_, second), events = finish(Runner(1, QUICK, opener=FaultyPdf), *paths)
    [failure] = [event.error for event in events if isinstance(event, Failed)]
    assert str(failure) == "crash-on-opening.pdf cannot be opened: the reader crashed."
    assert sentence(3) in document_of(second).to_markdown()


def test_cancelling_kills_a_page_that_hangs_and_spares_the_next_file(tmp_path):
    with Runner(1, QUICK, opener=FaultyPdf) as runner:
        stuck, other = (runner.add(Job(write_pdf(tmp_path / name))) for name in ("hang.pdf", "other.pdf"))
        next(event for event in runner.events() if isinstance(event, PageRead))
        runner.cancel(stuck)
        assert [event.conversion for event in runner.events() if isinstance(event, Finished)] == [other]
    assert list(stuck.pages) == [1]


def test_a_worker_that_died_while_idle_costs_nothing(tmp_path):
    with Runner(1, QUICK) as runner:
        for name in ("a.pdf", "b.pdf"):
            conversion = runner.add(Job(write_pdf(tmp_path / name)))
            assert isinstance(list(runner.events())[-1], Finished)
            assert not unread_pages(document_of(conversion).blocks)
            [worker] = multiprocessing.active_children()
            worker.kill()
            worker.join()


def test_a_file_that_changed_is_read_afresh(tmp_path):
    with Runner(1, QUICK) as runner:
        for pages in (1, 2):
            conversion = runner.add(Job(write_pdf(tmp_path / "a.pdf", pages)))
            list(runner.events())
            assert len(conversion.pages) == pages


def test_the_page_in_view_comes_first_and_pages_read_before_are_not_read_again(tmp_path):
    job = Job(write_pdf(tmp_path / "a.pdf", 20))
    with Runner(1, QUICK) as runner:
        runner.prefer(first := runner.add(job), 15)
        order = [event.page.number for event in runner.events() if isinstance(event, PageRead)]
        assert [number for number in order if number not in sample_pages(20)][:7] == [15, 16, 17, 18, 19, 20, 4]
        for missing in ([7], []):
            again = runner.add(job, [page for page in first.pages.values() if page.number not in missing])
            assert [event.page.number for event in runner.events() if isinstance(event, PageRead)] == missing
            assert again.pages == first.pages


HANGING_PARENT = """
import ctypes, multiprocessing, os
from untypeset.runner.worker import Call, Worker, attend

def hang():
    print(os.getpid(), flush=True)
    ctypes.PyDLL(None).sleep(600)  # PyDLL keeps Python's lock

worker = Worker("it", "fork")
worker.submit(Call(hang, print, print, 600))
while True:
    attend([worker])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a process with its parent")
def test_a_worker_that_hangs_in_c_ends_with_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", HANGING_PARENT], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        parent.wait()
        try:
            assert select.select([parent.stdout], [], [], 30)[0], "the worker still holds the pipe"
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


def test_other_pages_are_read_while_scans_wait_for_an_answer(tmp_path):
    with Runner(1) as runner:
        conversion = runner.add(Job(write_pdf(tmp_path / "a.pdf", 4, scans=[1, 3])))
        events = []
        while runner.working:
            events += runner.poll()
        assert events.count(ModelNeeded()) == 1
        assert sorted(conversion.pages) == [2, 4]
        runner.go_without_model()
        assert isinstance(list(runner.events())[-1], Finished)
    assert unread_pages(document_of(conversion).blocks) == {"it needs the model": [1, 3]}
