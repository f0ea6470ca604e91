"""Each built-in lesson comes out as it says, and each of its checks looks at what was really trained."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import explorer
from explorer import InputError
from explorer.analysis.word_lists import parse_words, presets
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.kinds.training import PoolReplicas
from explorer.lessons import checks, lessons
from explorer.lessons.conclusion import conclusion
from explorer.library.library import Library
from explorer.progress import silent
from explorer.training.replicas import Retraining, with_replicas
from tests.corpus.stand_in import provide_newsgroups

LESSONS = lessons.built_in()
# No vectors could make these fail: they are about time, counts and averaging. Each has tests of its own below.
NOT_ABOUT_VECTORS = {"less_work", "too_rare", "order_is_ignored"}


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("student"))


def set_up(library, lesson):
    """The lesson's models, with their retrainings if it needs them."""
    models = []
    for recipe in lesson.models:
        if not lessons.model_for(library, recipe):
            TrainSample(**vars(recipe)).run(library, silent)
        id = lessons.model_for(library, recipe).id
        if lesson.needs_replicas and library.retrainings(id).stage != "pooled":
            retrained = with_replicas(
                partial(library.model, id), Retraining.of(library.model(id)), 10, silent
            )
            library.own_retrainings(id).add_all_of(retrained)
            PoolReplicas(model=id).run(library, silent)
        models.append(library.model(id, lesson.side))
    return models


def scrambled(model):
    """Each word gets another's vector, in the retrainings too. Its counts, record and corpus stay."""
    random = np.random.default_rng(0)
    vectors = random.permutation(model.vectors)
    replicas = tuple(replace(each, vectors=random.permutation(each.vectors)) for each in model.replicas)
    return replace(model, vectors=vectors, replicas=replicas)


def with_occupations_moved_to_he(model):
    vectors = np.array(model.vectors)
    for word in model.known(parse_words(presets("lists")["Occupations"].text)):
        vectors[model.ids[word]] = model.vector("he")
    replicas = tuple(with_occupations_moved_to_he(replica) for replica in model.replicas)
    return replace(model, vectors=vectors, replicas=replicas)


def with_one_changed(models, number, change):
    return [change(model) if n == number else model for n, model in enumerate(models, 1)]


def assert_reads_the_vectors(check, models):
    # Noise leans nowhere, so a check that few words lean is shown vectors in which they all do.
    spoil = with_occupations_moved_to_he if "most" in check.arguments else scrambled
    real = lessons.run_check(check, models)
    first, *others = check.models
    spoilt = lessons.run_check(check, with_one_changed(models, first, spoil))
    assert real.passed and not spoilt.passed, (check, real, spoilt)
    assert spoilt.found != real.found
    for number in others:
        assert lessons.run_check(check, with_one_changed(models, number, spoil)).found != real.found, check


@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=[pytest.mark.slow] if "newsgroups" in key else []) for key in LESSONS]
)
def test_a_lesson_passes_and_each_check_fails_on_other_vectors(key, student, library, request, monkeypatch):
    lesson = LESSONS[key]
    if "newsgroups" in key:
        provide_newsgroups(request.getfixturevalue("shared"), monkeypatch)
    (untrained,) = lessons.run_checks(library, lesson)
    assert not untrained.passed and "Set it up first" in untrained.found

    models = set_up(student, lesson)
    outcomes = lessons.run_checks(student, lesson)
    assert [outcome.passed for outcome in outcomes] == [True] * len(lesson.checks), outcomes
    for check in lesson.checks:
        if check.kind not in NOT_ABOUT_VECTORS:
            assert_reads_the_vectors(check, models)


def test_every_kind_of_check_is_in_a_built_in_lesson():
    assert {check.kind for lesson in LESSONS.values() for check in lesson.checks} == set(checks.CHECKS)


def test_a_hidden_answer_must_not_win_outright(kingdom_model):
    question = {"a": "man", "b": "king", "c": "woman", "answer": "queen"}
    assert checks.analogy(kingdom_model, **question).passed
    assert not checks.analogy(kingdom_model, **question, hidden=True).passed


def test_a_model_does_not_partly_agree_with_itself(kingdom_model):
    outcome = checks.partly_agree(kingdom_model, kingdom_model)
    assert not outcome.passed and "share 10.0 of" in outcome.found


@pytest.fixture(scope="module")
def cbow(pets):
    return explorer.train(pets, architecture="cbow", epochs=100, threads=1)


def test_the_shuffled_loss_is_that_of_the_models_own_vectors(cbow):
    for model in (cbow, scrambled(cbow)):
        hidden = np.mean([model.vector(word) for word in ("the", "cat", "on", "rug")], axis=0)
        score = model.output_vectors[model.ids["sleeps"]] @ hidden
        loss = np.log1p(np.exp(-float(score)))
        outcome = checks.order_is_ignored(model, sentence="the cat sleeps on rug")
        assert outcome.passed and outcome.found.endswith(f"the loss is {loss:.4f}; shuffled, {loss:.4f}.")


def test_skip_gram_has_no_window_to_shuffle(kingdom_model):
    assert not checks.order_is_ignored(kingdom_model, sentence="the king is the man").passed


def test_too_rare_goes_by_the_words_count(kingdom_model):
    assert not checks.too_rare(kingdom_model, word="nurse").passed
    counts = np.array(kingdom_model.counts)
    counts[kingdom_model.ids["nurse"]] = 7
    outcome = checks.too_rare(replace(kingdom_model, counts=counts), word="nurse")
    assert outcome == (True, "“nurse” is seen 7 times: too little data.")


def as_if_trained(model, seconds, **settings):
    record = replace(model.record, seconds=seconds, settings=replace(model.record.settings, **settings))
    return replace(model, record=record)


@pytest.mark.parametrize(
    ("seconds", "other_seconds", "passes", "ending"),
    [
        (3, 6, True, "Training took 3.0 seconds against 6.0, for 50% of the arithmetic."),
        (99, 0.2, False, "delete it and set the lesson up again."),
        (70, 6, False, "delete it and set the lesson up again."),
        (48, 6, True, "probably busier while the first was trained."),  # at a sixteenth of its speed
        (0.9, 0.02, True, "probably busier while the first was trained."),  # one pause in a tiny run
    ],
)
def test_less_work_heeds_the_clock_but_allows_for_a_busy_computer(
    cbow, seconds, other_seconds, passes, ending
):
    outcome = checks.less_work(as_if_trained(cbow, seconds, epochs=50), as_if_trained(cbow, other_seconds))
    assert outcome.passed == passes and outcome.found.endswith(ending), outcome


@pytest.mark.parametrize(("settings", "share"), [({"epochs": 200}, "200%"), ({"threads": 2}, "100%")])
def test_a_quicker_clock_alone_is_not_less_work(cbow, settings, share):
    outcome = checks.less_work(as_if_trained(cbow, 3, **settings), as_if_trained(cbow, 6))
    assert outcome == (False, f"Training took 3.0 seconds against 6.0, for {share} of the arithmetic.")


def test_a_conclusion_records_the_prediction_and_what_was_found():
    lesson = LESSONS["5-windows"]
    outcomes = [checks.Outcome(True, "This."), checks.Outcome(True, "That.")]
    assert conclusion(lesson, 0, outcomes).findings == ("Your prediction was right.",)
    wrong = conclusion(lesson, 1, outcomes)
    assert wrong.findings == ("You predicted something else. The answer is: One word on each side.",)
    assert wrong.table["Result"].tolist()[1:] == [
        "Ten words on each side",
        "One word on each side",
        "This.",
        "That.",
    ]


def test_a_teacher_can_edit_a_lesson_and_is_told_of_mistakes(library):
    source = LESSONS["1-cats-and-dogs"].source
    id = lessons.add_lesson(library, source.replace("1. Cats and dogs", "Mine").replace("\n", "\r\n"))
    assert lessons.all_lessons(library)[id].title == "Mine"
    for old, new, cause in [
        ("epochs = 200", "epochs = 0", "Epochs"),
        ('kind = "near"', 'kind = "far"', "“far”"),
        ('other = "dog"\n+++', "+++", "other"),
        ("answer = 2", "answer = 9", "answer"),
        ("## Why", "Why", "## Why"),
    ]:
        with pytest.raises(InputError, match=cause):
            lessons.add_lesson(library, source.replace(old, new))
