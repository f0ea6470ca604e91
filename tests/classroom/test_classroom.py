import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from explorer import InputError
from explorer.classroom.classroom import Classroom
from explorer.classroom.quotas import Quotas
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.samples import FetchVectors, TrainSample
from explorer.jobs.kinds.training import Train
from explorer.jobs.runner import Runner
from explorer.jobs.turns import Ticket, Turns
from explorer.jobs.workers import Cluster
from tests.browser.server import free_port
from tests.waiting import until


@pytest.fixture
def classroom(home):
    return Classroom(home, Quotas(upload_mb=1, disk_mb=60, job_seconds=30))


@pytest.fixture
def runner():
    yield (runner := Runner())
    runner.close()


def student(classroom):
    return classroom.library_for(classroom.enrol())


def ended(library, id):
    return until(lambda: not (job := JobBoard(library.root).find(id)).active and job)


def test_no_id_reaches_another_workspace(classroom, pets, random_model, runner):
    ada, ben = student(classroom), student(classroom)
    for owner in (ada, classroom.teacher):
        corpus, model = owner.add_corpus(pets, "Private"), owner.add_model(random_model(), "Private")
        for id in (model, f"../../{owner.root.name}/models/{model}", str(owner.models.folder / model)):
            assert ben.models.find(id) is None
            ben.models.delete(id)
            with pytest.raises(InputError, match="no longer in the library"):
                ben.model(id)
        with pytest.raises(InputError, match="no longer in the library"):
            runner.submit(ben, Train(corpus=corpus, name="x", settings={}))
        assert (len(owner.models.items()), ben.models.items(), ben.corpora.items()) == (1, [], [])


def test_what_is_published_can_be_read_but_not_changed(classroom, random_model, home):
    token, id = classroom.enrol(), classroom.teacher.add_model(random_model(), "Shared")
    classroom.publish(classroom.teacher.models, id)
    ada = Classroom(home).library_for(token)  # after a restart
    assert ada.model(id) is classroom.teacher.model(id)
    for change in (lambda: ada.models.delete(id), lambda: ada.models.rename(id, "Mine")):
        with pytest.raises(InputError, match="your teacher's"):
            change()
    code = classroom.code
    classroom.clear()
    assert (classroom.library_for(token), classroom.is_code(code), ada.models.items()) == (None, False, [])
    assert classroom.teacher.models.item(id).name == "Shared"


def test_quotas_and_downloads_are_refused_before_any_work(classroom, runner, kingdom_corpus, random_model):
    ada = student(classroom)
    corpus = ada.add_corpus(kingdom_corpus, "Kingdom")
    with pytest.raises(InputError, match="limit is 1 MB"):
        ada.add_upload([("big.txt", io.BytesIO(bytes(1_100_000)))])
    with pytest.raises(InputError, match="limit of 30 seconds"):
        runner.submit(ada, Train(corpus=corpus, name="x", settings={"epochs": 2000}))
    for task in (TrainSample(sample="text8"), FetchVectors(sample="glove-wiki-gigaword-100")):
        with pytest.raises(InputError, match="cannot start downloads"):
            runner.submit(ada, task)
    ada.add_model(random_model(16_000, 1000), "Large")
    with pytest.raises(InputError, match="past its 60 MB"):
        ada.add_model(random_model(), "One more")
    assert JobBoard(ada.root).jobs() == ada.uploads.items() == []


@pytest.mark.parametrize(
    ("quotas", "cause"), [(Quotas(job_seconds=1), "limit of 1 second"), (Quotas(memory_mb=20), "of memory")]
)
def test_a_job_that_could_not_be_foreseen_is_stopped_at_its_limit(home, runner, quotas, cause):
    ada = student(Classroom(home, quotas))
    job = ended(ada, runner.submit(ada, TrainSample(sample="state-of-the-union")))
    assert (job.state, cause in job.message, ada.models.items()) == ("failed", True, [])


def test_identical_requests_run_once(classroom, runner, kingdom_corpus):
    pair = student(classroom), student(classroom)
    jobs = [
        runner.submit(s, Train(corpus=s.add_corpus(kingdom_corpus, "K"), name="Same", settings={}))
        for s in pair
    ]
    assert runner.place(pair[1], jobs[1]) == 1
    first, second = (s.model(ended(s, job).made.model) for s, job in zip(pair, jobs, strict=True))
    assert first.training["seconds"] == second.training["seconds"]
    np.testing.assert_array_equal(first.vectors, second.vectors)


def test_turns_are_fair():
    turns, workers = Turns(), {"main": 2, "background": 2}
    turns.waiting += [
        Ticket(Path("ada"), "replica", "background"),
        *(Ticket(Path("ada"), f"long {i}", "main", 100) for i in range(3)),
    ]
    turns.waiting += [
        Ticket(Path("ben"), "ben 1", "main"),
        Ticket(Path("ben"), "ben 2", "main"),
        Ticket(Path("cy"), "cy", "main"),
    ]
    assert turns.place(Path("cy"), "cy") == 3
    assert turns.take(workers).id == "long 0"
    order = []
    while ticket := turns.take(workers):
        order.append(ticket.id)
        turns.running.remove(ticket)
    assert order == ["ben 1", "cy", "ben 2"]  # the other long jobs, and the replica, are still waiting
    turns.waiting += [Ticket(Path("ada"), str(i), "main") for i in range(6)]
    with pytest.raises(InputError, match="8 jobs waiting"):
        turns.check_room(Ticket(Path("ada"), "ninth", "main"))


@pytest.mark.slow
@pytest.mark.skipif(psutil.WINDOWS, reason="under Wine, Dask's client never connects")
def test_a_cluster_reports_cancels_and_survives_a_killed_worker(library, kingdom_corpus, tmp_path):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    dask, address = [sys.executable, "-m", "dask"], f"tcp://127.0.0.1:{(port := free_port())}"
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        [*dask, "scheduler", "--port", str(port), *quiet],
        *[[*dask, "worker", address, "--nthreads", "1", "--no-nanny", *quiet]] * 2,
    ]
    processes = [psutil.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for command in commands]
    try:
        runner, board = Runner(cluster := Cluster(address)), JobBoard(library.root)
        until(lambda: cluster.sizes()["main"] == 2)
        corpus = library.add_corpus(kingdom_corpus, "Kingdom")
        job = runner.submit(library, Train(corpus=corpus, name="Survivor", settings={"epochs": 60}))
        until(lambda: board.find(job).progress.fraction > 0.1)
        (busy,) = [
            p for p in processes if any(str(library.root) in region.path for region in p.memory_maps())
        ]
        busy.kill()
        assert library.models.item(ended(library, job).made.model).name == "Survivor"

        endless = runner.submit(library, Train(corpus=corpus, name="Never", settings={"epochs": 2000}))
        until(lambda: board.find(endless).progress.fraction > 0)
        runner.cancel(library, endless)
        after = runner.submit(library, Train(corpus=corpus, name="After", settings={"epochs": 1}))
        assert (ended(library, after).state, board.find(endless).state) == ("done", "cancelled")
        runner.close()
    finally:
        for process in processes:
            process.kill()
            process.wait()
