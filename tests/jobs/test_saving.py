"""Work that does not finish leaves nothing, or says what it kept."""

import errno
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from explorer.cli import main
from explorer.corpus.parts import Rule
from explorer.jobs import workers
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.kinds import training
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.kinds.training import Sweep, Train
from explorer.jobs.lanes import Lane
from explorer.jobs.runner import Runner
from explorer.jobs.task import Cancelled
from explorer.library import storage
from explorer.library.bundle import write_bundle
from explorer.library.shelf import Shelf
from explorer.training.defaults import settings_for
from explorer.training.trainer import train
from tests.waiting import until

QUICK = {"epochs": 1, "dimensions": 100}
ALL_BUT_ONE = Rule(without=[0])


class Threads:
    """Workers in this process, so that a test can step in at an exact moment."""

    def __init__(self):
        self.pool = ThreadPoolExecutor(1)

    def sizes(self):
        return {Lane.MAIN: 1}

    def submit(self, lane, work, *arguments):
        return self.pool.submit(work, *arguments)

    def close(self):
        self.pool.shutdown()


@pytest.fixture
def run(library):
    """Run a job until its worker has stopped. `run.cancel()` cancels it, and gives the message shown at that moment."""
    threads, board, id = Threads(), JobBoard(library.root), "0123456789abcdef"
    runner = Runner(threads)

    def run(kind, **arguments):
        runner.submit(library, kind(**arguments), id)
        threads.pool.submit(time.sleep, 0).result()
        return until(lambda: not (job := board.find(id)).active and job)

    def cancel(*message):
        runner.cancel(library, id, *message)
        return board.find(id).message

    run.cancel = cancel
    yield run
    runner.close()


@pytest.fixture
def corpus(library, lee):
    return library.add_corpus(lee, "Lee")


def before(monkeypatch, module, name, step, *, call=1):
    """Take a step just before one call of a function."""
    original, calls = getattr(module, name), []

    def stepping_in(*arguments, **named):
        calls.append(name)
        if len(calls) == call:
            step()
        return original(*arguments, **named)

    monkeypatch.setattr(module, name, stepping_in)


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def full(library):
    return f"The disk that holds the folder {library.root} is full, so nothing more can be saved there."


def contents(library):
    """The names of the corpora and of the models, oldest first. A half-written folder would be named too."""
    return [
        [item.name for item in reversed(shelf.items())] + [path.name for path in shelf.folder.glob(".*")]
        for shelf in (library.corpora, library.models)
    ]


def test_a_cancelled_sample_says_that_its_corpus_was_kept(run, library, monkeypatch):
    before(monkeypatch, training, "train", run.cancel)
    job = run(TrainSample, sample="cats-and-dogs")
    ((title,), models) = contents(library)
    assert (job.message, models) == (f"Only the corpus “{title}” was kept.", [])


def test_a_second_try_does_not_claim_what_the_first_kept(run, monkeypatch):
    run(TrainSample, sample="cats-and-dogs", settings=QUICK)
    before(monkeypatch, training, "train", run.cancel)
    assert run(TrainSample, sample="cats-and-dogs", settings=QUICK).message == "Nothing was saved."


def test_a_sweep_that_the_teacher_stops_names_the_models_kept(run, library, corpus, monkeypatch):
    settings = train(library.corpus(corpus), **QUICK).record.settings
    before(
        monkeypatch,
        training,
        "train",
        lambda: run.cancel("Your teacher stopped it. Nothing was saved."),
        call=3,
    )
    job = run(Sweep, corpus=corpus, settings=settings, setting="window")
    assert contents(library) == [["Lee"], ["Lee, window 2", "Lee, window 5"]]
    assert job.message == (
        "Your teacher stopped it. Only the model “Lee, window 2” and the model “Lee, window 5” were kept."
    )


def test_a_sweep_that_fills_the_disk_names_the_model_kept(run, library, corpus, lee, monkeypatch):
    before(monkeypatch, storage, "save_model", fill_the_disk, call=2)
    job = run(Sweep, corpus=corpus, settings=settings_for(lee, **QUICK), setting="window")
    assert job.message == f"{full(library)} Only the model “Lee, window 2” was kept."


def test_a_cancel_just_before_saving_saves_nothing(run, library, corpus, monkeypatch):
    before(monkeypatch, training, "save_both", run.cancel)
    job = run(Train, corpus=corpus, name="Part", settings=QUICK, rule=ALL_BUT_ONE)
    assert (job.message, contents(library)) == ("Nothing was saved.", [["Lee"], []])


def test_a_cancel_during_saving_is_told_at_once_what_will_be_kept(run, library, corpus, monkeypatch):
    told = []
    before(monkeypatch, storage, "save_corpus", lambda: told.append(run.cancel()))
    job = run(Train, corpus=corpus, name="Part", settings=QUICK, rule=ALL_BUT_ONE)
    assert contents(library) == [["Lee", "Part"], ["Part"]]
    assert told == [job.message] == ["Only the corpus “Part” and the model “Part” were kept."]


def test_a_part_goes_if_its_model_cannot_be_saved(run, library, corpus, monkeypatch):
    before(monkeypatch, storage, "save_model", fill_the_disk)
    job = run(Train, corpus=corpus, name="Part", settings=QUICK, rule=ALL_BUT_ONE)
    assert job.message == full(library)
    assert contents(library) == [["Lee"], []]


def test_a_cancelled_worker_does_not_end_itself_halfway_through_a_save(library, corpus, monkeypatch):
    board, id, at_exit = JobBoard(library.root), "0123456789abcdef", []
    exited = threading.Event()

    def cancel_and_dawdle():
        board.finish(id, Outcome("cancelled", "Nothing was saved."))
        exited.wait(0.5)

    def end_process(_):
        at_exit.append(contents(library))
        exited.set()

    class TrainAndHang(Train):
        def run(self, library, progress):
            super().run(library, progress)
            exited.wait(10)
            raise Cancelled

    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0.05)
    monkeypatch.setattr(workers.os, "_exit", end_process)
    before(monkeypatch, storage, "save_model", cancel_and_dawdle)
    task = TrainAndHang(corpus=corpus, name="Slow", settings=QUICK)
    board.post(task, id)
    with pytest.raises(Cancelled):
        workers.run_job(library, id, board.stamp(id), task, True)
    assert at_exit == [[["Lee"], ["Slow"]]]
    assert board.find(id).message == "Only the model “Slow” was kept."


@pytest.fixture(params=["train", "import"])
def command(request, tmp_path, pets):
    if request.param == "train":
        path = tmp_path / "text.txt"
        path.write_text("\n".join(map(pets.sentence_text, range(pets.n_sentences))))
    else:
        path = tmp_path / "pets.w2vx"
        write_bundle(train(pets, epochs=1), path)
    return lambda: CliRunner().invoke(main, [request.param, str(path), "--name", "Text"])


def test_a_command_with_room_for_only_the_corpus_changes_nothing(command, library, monkeypatch):
    before(monkeypatch, storage, "save_model", fill_the_disk)
    assert command().output.endswith(f"Error: {full(library)}\n")
    assert contents(library) == [[], []]


def test_a_command_that_cannot_take_its_corpus_back_says_so(command, library, monkeypatch):
    before(monkeypatch, storage, "save_model", fill_the_disk)
    before(monkeypatch, Shelf, "delete", fill_the_disk)
    assert command().output.endswith(f"{full(library)} Only the corpus “Text” was kept.\n")
    assert contents(library) == [["Text"], []]
