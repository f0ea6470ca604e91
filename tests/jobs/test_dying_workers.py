"""Workers die, and the clock is set, at any moment. Only workers that these tests started are killed."""

import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil
import pytest

from explorer.classroom.quotas import Quotas
from explorer.corpus.parts import Rule
from explorer.jobs import lanes
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.analyses import LayOutMap
from explorer.jobs.kinds.corpora import SavePart
from explorer.jobs.kinds.models import Debias
from explorer.jobs.kinds.training import Train
from explorer.jobs.lanes import Lane
from explorer.jobs.pool import NoWorker, ProcessPool
from explorer.jobs.runner import Runner
from explorer.jobs.saving import save_corpus
from explorer.jobs.task import Made, Task
from explorer.jobs.workers import Processes
from explorer.library.library import Library
from explorer.library.manifests import ResultManifest
from explorer.library.shelf import id_for
from explorer.processes import identity_of, is_alive
from explorer.training.trainer import train
from tests.waiting import ended, until

YEAR = 365 * 86_400


@pytest.fixture
def pool():
    pool = ProcessPool(size=1, niceness=0)
    yield pool
    pool.close()


@pytest.fixture
def workers(monkeypatch):
    """One to a lane is enough, and none so nice that a busy machine starves it."""
    for lane, pool in lanes.POOLS.items():
        size = 2 if lane == Lane.MAIN else 1
        monkeypatch.setitem(lanes.POOLS, lane, replace(pool, workers=size, niceness=0))
    return Processes()


@pytest.fixture
def runner(workers):
    runner = Runner(workers)
    yield runner
    runner.close()


def kill(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        if process.ppid() == os.getpid():
            process.kill()


def set_the_clock(seconds, set_attribute=setattr):
    """As a process sees it: the time moves, and with it the time of booting, from which psutil counts."""
    now = time.time
    booted = psutil.boot_time()
    set_attribute(time, "time", lambda: now() + seconds)
    set_attribute(psutil._psplatform, "boot_time", lambda: booted + seconds)


def drafts_in(library):
    return list(library.root.rglob(".*"))


def test_a_worker_that_dies_idle_is_replaced_when_it_is_needed(pool):
    first = pool.submit(os.getpid).result(60)
    kill(first)
    assert pool.submit(os.getpid).result(60) != first


def test_only_the_workers_that_are_needed_start_and_they_leave_when_unused():
    pool = ProcessPool(size=3, niceness=0, idle_seconds=60)
    assert pool.pids() == []
    pids = {pool.submit(os.getpid).result(60) for _ in range(5)}
    assert pool.pids() == list(pids)
    pool.idle_seconds = 0.1
    pool.submit(os.getpid).result(60)
    until(lambda: pool.pids() == [])
    assert not psutil.pid_exists(*pids)
    assert pool.submit(os.getpid).result(60) not in pids
    pool.close()


def test_a_workers_threads_sleep_while_they_wait_unless_the_user_says_otherwise(pool, monkeypatch):
    monkeypatch.delenv("OMP_WAIT_POLICY")
    monkeypatch.setenv("OPENBLAS_THREAD_TIMEOUT", "26")
    assert pool.submit(os.getenv, "OMP_WAIT_POLICY").result(60) == "passive"
    assert pool.submit(os.getenv, "OPENBLAS_THREAD_TIMEOUT").result(60) == "26"


def test_a_call_handed_to_a_worker_that_never_began_it_still_runs(pool):
    first = pool.submit(os.getpid).result(60)
    psutil.Process(first).suspend()
    call = pool.submit(os.getpid)
    until(call.running)
    kill(first)
    assert call.result(60) != first


def test_when_no_worker_can_start_the_call_ends_and_a_later_one_runs(pool, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("loky.backend.spawn._python_exe", "/no such python")  # the one that Windows starts
        broken.setattr(sys, "executable", "/no such python")
        with pytest.raises(NoWorker):
            pool.submit(os.getpid).result(60)
    assert pool.submit(abs, -3).result(60) == 3


def test_closing_ends_only_its_own_workers(pool, workers):
    other = pool.submit(os.getpid).result(60)
    own = workers.submit(Lane.UMAP, os.getpid).result(60)
    workers.close()
    assert not psutil.pid_exists(own)
    assert pool.submit(os.getpid).result(60) == other


def test_workers_and_the_server_know_each_other_after_the_clock_is_set(pool, monkeypatch):
    worker = pool.submit(os.getpid).result(60)
    identity = identity_of(psutil.Process(worker))
    pool.submit(set_the_clock, YEAR).result(60)
    set_the_clock(YEAR, monkeypatch.setattr)
    pool.submit(time.sleep, 0.7).result(60)  # it looks for the server twice meanwhile
    assert is_alive(identity)
    pool.close()
    assert not is_alive(identity)


@dataclass(frozen=True, kw_only=True)
class SaveAndHang(Task):
    """Saves a corpus, then hangs halfway through a second save. The clock is set first."""

    kind = "save and hang"
    title = "Save and hang"

    corpus: str
    clock: float

    def run(self, library, progress):
        set_the_clock(self.clock)
        time.sleep(0.3)  # the limits are checked meanwhile
        save_corpus(library, library.corpus(self.corpus), "Copy")
        temporary = tempfile.mkdtemp()
        with library.corpora.adding("Never", ResultManifest(), id_for("never")) as draft:
            (draft / "half").write_text("written")
            progress(0.5, "Hanging", pid=os.getpid(), temporary=temporary)
            time.sleep(600)
        return Made()


@pytest.mark.parametrize("step", [YEAR, -YEAR])
def test_a_killed_job_says_what_it_kept_and_leaves_no_drafts_whatever_the_clock(
    runner, home, pets, monkeypatch, step
):
    library = Library(home, quotas=Quotas(job_seconds=100))
    board = JobBoard(home)
    id = runner.submit(library, SaveAndHang(corpus=library.add_corpus(pets, "Pets"), clock=step))
    until(lambda: board.find(id).progress.details or board.find(id).outcome)
    assert board.find(id).message == "Hanging"
    details = board.find(id).progress.details

    set_the_clock(step, monkeypatch.setattr)
    library.tidy()
    board.tidy()
    assert board.find(id).state == "running"
    assert len(drafts_in(library)) == 1
    assert Path(details["temporary"]).is_dir()

    kill(details["pid"])
    job = ended(board, id)
    assert job.message.startswith("The work stopped suddenly")
    assert job.message.endswith("Only the corpus “Copy” was kept.")
    assert drafts_in(library) == []
    assert not Path(details["temporary"]).exists()


def mixed_jobs(corpus, model):
    """Fifty, of five kinds. Whatever one saves has its number for a name."""
    jobs = []
    for first in range(0, 50, 5):
        settings = {"epochs": 3, "seed": first}
        jobs += [
            Train(corpus=corpus, name=str(first), settings=settings),
            Train(corpus=corpus, name=str(first + 1), settings=settings, rule=Rule(without=[first])),
            SavePart(corpus=corpus, name=str(first + 2), rule=Rule(without=[first])),
            Debias(model=model, side="input", name=str(first + 3), pairs=(("he", "she"),)),
            LayOutMap(model=model, method="pca", words=100 + first, dimensions=2, seed=0),
        ]
    return jobs


@pytest.mark.slow
def test_fifty_jobs_all_end_truly_while_workers_are_killed_at_random(
    runner, workers, library, lee, monkeypatch
):
    monkeypatch.setattr("explorer.jobs.runner.AUTOMATIC_REPLICAS", 0)  # or there would be 200 more jobs
    chance = random.Random(16)
    board = JobBoard(library.root)
    corpus = library.add_corpus(lee, "Lee")
    model = library.add_model(train(lee, epochs=1), "Lee", corpus=corpus)
    tasks = mixed_jobs(corpus, model)
    chance.shuffle(tasks)

    def going():
        return [job for job in board.jobs() if job.active]

    def kill_one(lane):
        if workers.pids(lane):
            kill(chance.choice(workers.pids(lane)))

    submitted = {}
    batch_size = 5
    for start in range(0, len(tasks), batch_size):
        batch = tasks[start : start + batch_size]
        is_killed_idle = start % (2 * batch_size) != 0
        if is_killed_idle:
            kill_one(chance.choice(batch).lane)
        for task in batch:
            submitted[runner.submit(library, task)] = task
        if not is_killed_idle:
            until(lambda: not going() or any(job.state == "running" for job in going()))
            time.sleep(chance.uniform(0, 0.1))
            for lane in sorted({job.task.lane for job in going() if job.state == "running"}):
                kill_one(lane)
        until(lambda: not going())

    names = [item.name for item in library.corpora.items() + library.models.items()]
    states = []
    for id, task in submitted.items():
        job = board.find(id)
        if job is None:  # a map's job is forgotten once it is done
            assert len(task.stored(library)) == task.words
            states.append("done")
            continue
        states.append(job.state)
        if job.state == "done":
            assert task.name in names
        else:
            assert job.message.startswith("The work stopped suddenly")
            assert ("Nothing was saved" in job.message) == (task.title not in names)
    assert len(states) == 50
    assert set(states) == {"done", "failed"}

    for item in library.corpora.items():
        assert library.corpus(item.id).n_tokens == item.manifest.tokens
    for item in library.models.items():
        assert len(library.model(item.id).words) == item.manifest.words
    until(lambda: not drafts_in(library), seconds=20)

    last = runner.submit(library, Train(corpus=corpus, name="Next", settings={"epochs": 1}))
    assert ended(board, last).state == "done"
