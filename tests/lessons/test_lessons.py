from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError
from explorer.jobs.kinds.samples import TrainSample
from explorer.lessons import lessons
from explorer.library.library import Library
from explorer.progress import silent
from explorer.training.replicas import with_replicas
from tests.corpus.stand_in import provide_newsgroups

LESSONS = lessons.built_in()


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("student"))


@pytest.mark.parametrize("key", LESSONS)
def test_a_lesson_passes_when_followed_and_fails_when_not(key, student, library, request, monkeypatch):
    lesson, library_of_noise = LESSONS[key], library
    if "newsgroups" in key:
        provide_newsgroups(request.getfixturevalue("shared"), monkeypatch)
    assert [passed for passed, _ in lessons.run_checks(library_of_noise, lesson)] == [False]

    for recipe in lesson.models:
        if not lessons.model_for(student, recipe):
            TrainSample(**vars(recipe)).run(student, silent)
        model = student.model(id := lessons.model_for(student, recipe).id)
        if "bias" in key and not model.replicas:
            for number, replica in enumerate(with_replicas(model).replicas):
                student.add_replica(id, number, replica)
    outcomes = lessons.run_checks(student, lesson)
    assert all(passed for passed, _ in outcomes), outcomes

    # The right corpus and settings are not enough: the check reads the vectors.
    for seed, recipe in enumerate(lesson.models):
        item = lessons.model_for(student, recipe)
        model, corpus = student.model(item.id), item.manifest.corpus
        noise = np.random.default_rng(seed).normal(size=model.vectors.shape).astype(np.float32)
        library_of_noise.add_corpus(model.corpus, "Text", corpus)
        library_of_noise.add_model(replace(model, vectors=noise, replicas=()), "Noise", corpus=corpus)
    assert not all(passed for passed, _ in lessons.run_checks(library_of_noise, lesson))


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
