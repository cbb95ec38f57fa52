"""Running tasks on this computer's cores or on a cluster, with results in order."""

import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, partial
from multiprocessing import resource_tracker
from numbers import Integral
from typing import Any, Generic, TypeVar

from ..errors import TessellifeError

Result = TypeVar("Result")

_SECONDS_TO_CONNECT = 10
_SECONDS_A_REPORT = 0.1
_SECONDS_ALONE = 1.0
"""How long tasks run in this process first. Short work ends sooner, and it fills numba's cache."""
_report_if_due: ContextVar[Callable[[], None]] = ContextVar("report_if_due", default=lambda: None)


def in_order(
    tasks: Iterable[Callable[[], Result]],
    workers: int | None,
    scheduler: str | None,
    while_waiting: Callable[[], object],
    are_long: bool = False,
    share_done: Callable[[], float] = lambda: 0,
) -> Generator[Result, None, None]:
    """Run the tasks on the workers, and yield their results in the tasks' order.

    Tasks are taken only a few ahead, so memory does not grow with their number. Close the iterator
    to stop the workers. `while_waiting` is called often, and may raise. Tasks that `are_long` go to
    other processes from the first, since one that runs here reports only if it calls `check_in`.
    `share_done` says how much of the work is done, so that no workers start for the last of it.
    """
    if workers is not None and (not isinstance(workers, Integral) or workers < 1):
        raise TessellifeError(f"a search needs at least one worker, not {workers!r}")
    scheduler = scheduler or None
    tasks, started = iter(tasks), time.monotonic()
    while scheduler is None and (
        (not are_long and _is_short(time.monotonic() - started, share_done()))
        or _is_alone(workers, are_long)
    ):
        if (task := next(tasks, None)) is None:
            return
        yield run_here(task, while_waiting)
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, count):
        pending: deque[Future[Result]] = deque()
        while True:
            while len(pending) < 4 * count() and (task := next(tasks, None)):
                pending.append(executor.submit(task))
            if not pending:
                return
            while not wait([pending[0]], timeout=_SECONDS_A_REPORT).done:
                while_waiting()
            yield pending.popleft().result()


def check_in() -> None:
    """Let a search report, and so stop, in the middle of a long task. Call it often.

    It does nothing in another process, which is stopped from outside.
    """
    _report_if_due.get()()


def run_here(task: Callable[[], Result], report: Callable[[], object]) -> Result:
    """Run a task in this process, where its calls of `check_in` lead to `report`."""
    due = time.monotonic() + _SECONDS_A_REPORT

    def report_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            report()
            due = time.monotonic() + _SECONDS_A_REPORT

    token = _report_if_due.set(report_if_due)
    try:
        return task()
    finally:
        _report_if_due.reset(token)


class ThreadCache(threading.local, Generic[Result]):
    """A function with a separate `lru_cache` in each thread, for results that hold scratch space.

    A cluster's worker may run any number of threads, and none must push out another's results.
    """

    def __init__(self, size: int, function: Callable[..., Result]):  # each thread calls this anew
        self._cached = lru_cache(size)(function)
        self.cache_info, self.cache_clear = self._cached.cache_info, self._cached.cache_clear

    def __call__(self, *arguments: Hashable) -> Result:
        return self._cached(*arguments)


def thread_cache(size: int) -> Callable[[Callable[..., Result]], ThreadCache[Result]]:
    """Decorate a function so that each thread keeps so many of its own latest results."""
    return partial(ThreadCache, size)


def _is_short(seconds: float, share_done: float) -> bool:
    """Whether a search should go on without workers, which take about 2 s to start.

    It does for its first second, and for up to four if it would end before they began.
    """
    is_nearly_done = seconds * (1 - share_done) < 2 * _SECONDS_ALONE * share_done
    return seconds < _SECONDS_ALONE * (4 if is_nearly_done else 1)  # the last tasks may be slow


def _is_alone(workers: int | None, are_long: bool) -> bool:
    """Whether all the tasks are to run in this process, with no workers."""
    if workers is None and not are_long:
        import loky

        return bool(loky.cpu_count() == 1)
    return workers == 1


@contextmanager
def _processes(workers: int | None) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """A pool of worker processes on this computer, and a function that counts them."""
    # Unlike the standard pool, loky's does not run the caller's script again in each process.
    import loky

    # With psutil, loky replaces a worker that has grown by 300 MB, as compiling for many rules can
    # make one. That loses no work, so the user need not hear of it.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while", module="loky")
    count = workers or int(loky.cpu_count())
    executor = loky.ProcessPoolExecutor(count, initializer=_serve_only, initargs=(os.getpid(),))
    try:
        _start_deaf(executor)
        yield executor, lambda: count
    except BrokenExecutor:
        raise TessellifeError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        executor.shutdown(kill_workers=True)


def _start_deaf(executor: Executor) -> None:
    """Start the workers with Ctrl+C blocked: while loading, each would print a traceback."""
    if sys.platform == "win32":
        return
    resource_tracker.ensure_running()  # first, since starting it unblocks the signal
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        executor.submit(int)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve_only(parent: int) -> None:
    """Set a new worker process up to ignore Ctrl+C, and to end when its parent does."""

    def watch_parent() -> None:
        _wait_for_end_of(parent)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch_parent, daemon=True).start()


def _wait_for_end_of(parent: int) -> None:
    """Block until the parent process has ended."""
    if sys.platform == "win32":  # where an orphan keeps its parent's number
        import _winapi

        with suppress(OSError):  # it has ended already
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """An executor on the Dask cluster at an address, and a function that counts its threads."""
    try:
        import distributed
    except ImportError:
        raise TessellifeError(
            "a cluster needs Dask; install Tessellife with its [dask] extra"
        ) from None
    try:
        client: Any = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TessellifeError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False), lambda: max(1, sum(client.nthreads().values()))
        except (distributed.KilledWorker, CancelledError, OSError) as error:
            cause = str(error).partition("\n")[0] or "the scheduler dropped the work"
            raise TessellifeError(f"the cluster failed: {cause}") from None
        except Exception:
            if client.status == "running":
                raise
            # Dask has no one error for this.
            raise TessellifeError(f"the scheduler at {address} stopped answering") from None
