import gc
import weakref

import numpy as np
import psutil

from explorer import cache
from explorer.analysis.suggestions import example_analogies
from tests.ui.pages import Page


def counting():
    calls = []

    @cache.cached
    def first_word(model, words):
        calls.append(model.words[0])
        return model.words[0]

    return first_word, calls


def test_a_stored_model_is_known_by_its_id_and_its_side(library, kingdom_model):
    first_word, calls = counting()
    id = library.add_model(kingdom_model, "Kingdom")
    for side in ("pooled", "pooled", "output"):
        first_word(library.model(id, side), ["a", "list"])
    assert len(calls) == 2


def test_it_does_not_keep_a_model_alive(random_model):
    model = random_model()
    example_analogies(model)
    watcher = weakref.ref(model)
    del model
    gc.collect()
    assert watcher() is None


def test_it_is_bounded():
    made = []

    @cache.cached
    def large(number):
        made.append(number)
        return np.empty(cache.MOST_BYTES // 4, np.uint8)

    for number in (0, 0, 1, 2, 3, 4, 0):
        large(number)
    cache.clear()
    assert made == [0, 1, 2, 3, 4, 0]


def test_a_deleted_model_is_no_longer_mapped(library, kingdom_model):
    id = library.add_model(kingdom_model, "Doomed", corpus=library.add_corpus(kingdom_model.corpus, "Text"))

    def mapped():
        return [
            each.path for each in psutil.Process().memory_maps() if f"{library.models.folder}" in each.path
        ]

    page = Page(library, "neighbours", model=id, side="output")
    for name in ("analogies", "bias", "evaluate"):
        page.open(name, model=id)
    assert mapped()
    page.open("models").press(f"delete_{id}").press("Delete for good")
    assert mapped() == []
