import psutil
import pytest

from explorer import InputError
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.kinds.training import Train
from explorer.jobs.runner import Runner
from tests.waiting import until

ENDLESS = {"epochs": 2000, "dimensions": 300}


@pytest.fixture(scope="module")
def runner():
    yield (runner := Runner())
    runner.close()


@pytest.fixture
def train(runner, library, kingdom_corpus):
    corpus = library.add_corpus(kingdom_corpus, "Kingdom")
    return lambda **settings: runner.submit(library, Train(corpus=corpus, name="Model", settings=settings))


@pytest.fixture
def board(library):
    return JobBoard(library.root)


def ended(board, id):
    return until(lambda: not (job := board.find(id)).active and job)


def test_cancelling_one_job_saves_nothing_and_spares_the_other(runner, library, board, train):
    endless = train(**ENDLESS)
    assert until(lambda: board.find(endless).progress.seconds_left) > 1
    other = train(epochs=2)
    runner.cancel(library, endless)
    assert board.find(endless).state == "cancelled"
    assert [ended(board, other).made.model] == [item.id for item in library.models.items()]


def test_a_mistake_reaches_the_user_in_words(library, board, train):
    with pytest.raises(InputError, match="min_count"):
        train(min_count=1_000_000)
    job = ended(board, train(learning_rate=10))
    assert (job.state, "diverged" in job.message, library.models.items()) == ("failed", True, [])


def test_a_crashed_worker_fails_only_its_job(library, board, train):
    before = set(psutil.Process().children())
    doomed = train(**ENDLESS)
    until(lambda: board.find(doomed).progress.seconds_left)
    workers = [p for p in before | set(psutil.Process().children()) if p.is_running()]
    busy = [p for p in workers if any(str(library.root) in region.path for region in p.memory_maps())]
    assert len(busy) == 1
    busy[0].kill()
    assert "stopped suddenly" in ended(board, doomed).message
    assert ended(board, train(epochs=1)).state == "done"


def test_a_killed_sample_says_that_its_corpus_was_kept(runner, library, board):
    doomed = runner.submit(library, TrainSample(sample="kingdom", settings=ENDLESS))
    until(lambda: library.corpora.items() and board.find(doomed).progress.fraction > 0.1)
    workers = [p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE]
    (busy,) = [p for p in workers if any(str(library.root) in region.path for region in p.memory_maps())]
    busy.kill()
    message = ended(board, doomed).message
    assert "Nothing" not in message
    assert message.endswith("Only the corpus “Kingdom (synthetic)” was kept.")


def test_replicas_follow_a_model_by_themselves(library, board, train):
    model = ended(board, train(epochs=1)).made.model
    until(lambda: library.retrainings(model).stage == "pooled")
    assert len({replica.vectors.tobytes() for replica in library.model(model).replicas}) == 10


def test_cancelling_before_the_workers_are_up_loses_no_later_job(library, board, kingdom_corpus):
    cold, corpus = Runner(), library.add_corpus(kingdom_corpus, "Kingdom")
    jobs = [cold.submit(library, Train(corpus=corpus, name=name, settings={"epochs": 2})) for name in "abcd"]
    for job in jobs[:2]:
        cold.cancel(library, job)
    assert [ended(board, job).state for job in jobs] == ["cancelled", "cancelled", "done", "done"]
    cold.close()
