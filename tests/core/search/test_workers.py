import multiprocessing
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier
from types import SimpleNamespace

import psutil
import pytest

from tessellife.core import Rule, TessellifeError, search_shapes, search_soups, survey_rules
from tessellife.core.search import workers
from tessellife.core.search.soups.clusters import clusters_of
from tessellife.patterns.searches.census_files import census_json
from tessellife.tilings import get_tiling

SOUPS = 3000


class Stop(Exception):
    pass


def search(**options):
    return search_soups(get_tiling("hexagonal"), "B2/S34H", SOUPS, size=60, **options)


@pytest.fixture(scope="module")
def alone():
    return census_json(search(workers=1))


@pytest.fixture(autouse=True)
def workers_start_at_once(monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_ALONE", -1)


@pytest.mark.slow
def test_stop_ends_the_workers_and_others_finish_the_same_census(alone):
    before, seen = set(multiprocessing.active_children()), {}

    def stop(census):
        if census.soups > 50:
            seen.update(census=census, workers=set(multiprocessing.active_children()) - before)
            raise Stop

    with pytest.raises(Stop):
        search(workers=3, progress=stop)
    assert len(seen["workers"]) == 3 and not any(each.is_alive() for each in seen["workers"])
    assert seen["census"].soups < SOUPS
    assert census_json(search(workers=2, resume=seen["census"])) == alone


def test_a_killed_worker_is_reported_in_words():
    before = set(multiprocessing.active_children())

    def kill_one(census):
        for worker in list(set(multiprocessing.active_children()) - before)[:1]:
            before.update(multiprocessing.active_children())
            worker.terminate()

    with pytest.raises(TessellifeError, match="worker process was killed"):
        search(workers=2, progress=kill_one)


def test_a_worker_ends_when_its_parent_is_killed(tmp_path):
    program = (
        "import itertools, os\n"
        "from tessellife.core.search.workers import in_order\n"
        "results = in_order(itertools.repeat(os.getpid), 2, None, lambda: None)\n"
        "print(os.getpid(), next(pid for pid in results if pid != os.getpid()), flush=True)\n"
        "input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, **pipes) as launched:
        # In a Windows venv, the process that we launch only starts the real one.
        parent, worker = (psutil.Process(int(pid)) for pid in launched.stdout.readline().split())
        parent.kill()
    with suppress(psutil.TimeoutExpired):
        worker.wait(30)
    with suppress(psutil.NoSuchProcess):
        status = worker.status()
        worker.kill()
        assert status == psutil.STATUS_ZOMBIE


def local_cluster(count):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=count,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard it serves status pages, by default on one fixed port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_results(alone):
    with local_cluster(2) as cluster:
        address, killed = cluster.scheduler_address, []

        def kill_a_busy_worker(census):
            busy = {
                state.name for state in list(cluster.scheduler.workers.values()) if state.processing
            }
            if census.soups and busy and not killed:
                killed.append(cluster.workers[busy.pop()].pid)
                os.kill(killed[0], 9)

        assert census_json(search(scheduler=address, progress=kill_a_busy_worker)) == alone
        assert killed

        rule = Rule.parse("B2/S34H")
        there, here = search_shapes(rule, 3, scheduler=address), search_shapes(rule, 3, workers=1)
        assert [str(shape.fate) for shape in there] == [str(shape.fate) for shape in here]
        assert survey_rules([rule], 20, scheduler=address) == survey_rules([rule], 20, workers=1)


def test_a_scheduler_that_closes_is_reported_in_words():
    with local_cluster(0) as cluster, pytest.raises(TessellifeError, match=r"cluster|scheduler"):
        search(scheduler=cluster.scheduler_address, progress=lambda census: cluster.close())


def test_an_address_where_no_scheduler_listens_is_reported_in_words(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(TessellifeError, match="no Dask scheduler answers"):
            search(scheduler=f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")


def test_each_of_many_threads_keeps_its_own_clusters():
    rule, barrier = Rule.parse("Life"), Barrier(6)

    def twice(_):
        first = clusters_of(rule)
        barrier.wait(60)
        return first, clusters_of(rule)

    with ThreadPoolExecutor(6) as pool:
        pairs = list(pool.map(twice, range(6)))
    assert all(first is second for first, second in pairs) and len(set(pairs)) == 6


def test_long_tasks_never_run_in_the_process_that_must_hear_stop():
    processes = []
    processes += workers.in_order([os.getpid], 2, None, lambda: None, are_long=True)
    assert processes and os.getpid() not in processes


@pytest.mark.parametrize(("tasks", "run_here"), [(9, 9), (40, 4)])
def test_workers_start_only_for_work_that_outlasts_their_start(monkeypatch, tasks, run_here):
    processes = []
    clock = SimpleNamespace(monotonic=lambda: len(processes) / 4)
    monkeypatch.setattr(workers, "time", clock)
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 1)
    results = workers.in_order(
        [os.getpid] * tasks, 2, None, lambda: None, share_done=lambda: len(processes) / tasks
    )
    for process in results:
        processes.append(process)
    assert processes.count(os.getpid()) == run_here


def test_work_that_seems_nearly_done_gets_workers_in_the_end(monkeypatch):
    processes = []
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: len(processes)))
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 1)
    for process in workers.in_order([os.getpid] * 9, 2, None, lambda: None, False, lambda: 0.99):
        processes.append(process)
    assert processes.count(os.getpid()) == 4


def test_a_search_says_how_much_of_it_is_done(monkeypatch):
    shares = []
    monkeypatch.setattr(workers, "_is_short", lambda _, share: shares.append(share) or True)
    search()
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_a_worker_that_is_replaced_for_its_memory_goes_unremarked(monkeypatch, recwarn):
    monkeypatch.setenv("LOKY_MAX_MEMORY_LEAK_SIZE", "-1e12")

    def task():
        import loky.process_executor

        loky.process_executor._MEMORY_LEAK_CHECK_DELAY = 0
        return os.getpid()

    assert len(set(workers.in_order([task] * 8, 2, None, lambda: None))) > 2
    assert not recwarn.list
