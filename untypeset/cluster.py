"""Read PDFs on a Dask cluster, a file to a task. The PDF travels with its task, and its pages come back.

On each worker the runner that the command uses reads the file, so a page that hangs or crashes costs only that page.
"""

import multiprocessing
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple

from untypeset.document import Page
from untypeset.errors import ClusterError, UnreadableFileError, UntypesetError, describe
from untypeset.job import Job
from untypeset.runner import conversion as events
from untypeset.runner.runner import Runner, core_count
from untypeset.version import VERSION

CONNECT_TIMEOUT_S = 10
FIRST_WORKER_TIMEOUT_S = 60
# One file in hand and one behind it. The rest stay on the disk, so a library of any size needs the same memory.
FILES_PER_WORKER = 2
_SPOOLED = "spooled.pdf"
_ONE_FILE_AT_A_TIME = Lock()


class Read(NamedTuple):
    """`device` is where the model ran, and `remark` why it did not."""

    pages: list[Page]
    device: str = ""
    remark: str = ""


def read_on_cluster(
    address: str, jobs: Iterable[Job], page_workers: int | None = None
) -> Generator[tuple[Job, Read | UntypesetError], None, None]:
    """Each job as it ends. Dask hands the task of a worker that dies to another."""
    with _connected(address) as client:
        from distributed import wait

        running: dict[Any, Job] = {}

        def ended() -> list[tuple[Job, Read | UntypesetError]]:
            done = wait(list(running), return_when="FIRST_COMPLETED").done
            return [(job, _outcome(future, job)) for future in done for job in [running.pop(future)]]

        try:
            for job in jobs:
                while len(running) >= FILES_PER_WORKER * max(len(client.nthreads()), 1):
                    yield from ended()
                try:
                    running[_submitted(client, job, page_workers)] = job
                except UnreadableFileError as error:
                    yield job, error
            while running:
                yield from ended()
        except (CancelledError, OSError) as error:
            raise ClusterError(f"The scheduler at {address} was lost. Run the command again to go on.") from error


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise ClusterError("--scheduler needs Dask: install untypeset with its `cluster` extra.") from error
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_S)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address} ({describe(error)}).") from error
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_TIMEOUT_S)
    except TimeoutError as error:
        client.close()
        raise ClusterError(f"The scheduler at {address} has no workers: start one with `dask worker`.") from error
    return client


def _submitted(client: Any, job: Job, page_workers: int | None) -> Any:
    try:
        content = job.path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"{job.path.name} cannot be read: {error.strerror}.") from error
    # A path of one system cannot be unpickled on another.
    settings = {name: value for name, value in asdict(job).items() if name != "path"}
    with warnings.catch_warnings():
        # Dask advises scattering large arguments, but what is scattered is lost with the worker that holds it.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(_read, _Parcel(content, settings, page_workers, VERSION), pure=False)


def _outcome(future: Any, job: Job) -> Read | UntypesetError:
    try:
        read: Read | UntypesetError = future.result()
    except CancelledError:
        raise
    except Exception as error:
        return ClusterError(f"{job.path.name} failed on the cluster ({describe(error)}).")
    return read if isinstance(read, Read) else type(read)(str(read).replace(_SPOOLED, job.path.name))


class _Parcel:
    """A task's argument. Dask looks inside plain containers, and prints them in its logs, password and all."""

    def __init__(self, content: bytes, settings: dict[str, Any], page_workers: int | None, version: str) -> None:
        self.content, self.settings, self.page_workers, self.version = content, settings, page_workers, version


def _read(parcel: _Parcel) -> Read | UntypesetError:
    if parcel.version != VERSION:
        return ClusterError(f"{_SPOOLED} was not read: a worker has untypeset {VERSION}, not {parcel.version}.")
    with _ONE_FILE_AT_A_TIME, TemporaryDirectory(prefix="untypeset-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, _SPOOLED)
        path.write_bytes(parcel.content)
        runner, read = _runner(parcel.page_workers or core_count()), Read([])
        conversion = runner.add(Job(path, **parcel.settings))
        for event in runner.events():
            match event:
                case events.Failed(_, error):
                    return error
                case events.ModelNeeded():
                    read = read._replace(remark="A worker lacks the model: run `untypeset export` on each.")
                    runner.go_without_model()
                case events.ModelFailed(message):
                    read = read._replace(remark=message)
                case events.ModelRunning(device):
                    read = read._replace(device=device)
        return read._replace(pages=list(conversion.pages.values()))


@cache
def _runner(page_workers: int) -> Runner:
    """It outlives the task, so the model is loaded once."""
    # Python refuses children to a daemon, which a Dask worker is, lest they be orphaned. Ours end with their parent.
    multiprocessing.current_process().daemon = False
    return Runner(page_workers)
