import pytest

import explorer
from explorer.corpus.catalogue import catalogue, kingdom


@pytest.mark.parametrize("key", [key for key, entry in catalogue().items() if not entry.download])
def test_a_sample_is_the_size_that_the_catalogue_says(key):
    corpus = explorer.read_sample(key)
    units, words = (
        float(part.split()[0].replace(",", "").replace("M", "e6"))
        for part in catalogue()[key].size.split(", ")
    )
    assert units in (corpus.n_documents, corpus.n_sentences)
    assert corpus.n_tokens == pytest.approx(words, rel=0.02)


@pytest.mark.parametrize(("bias", "share"), [(1, 0.9), (0, 0.5), (-1, 0.1)])
def test_the_dial_sets_how_often_a_soldier_is_he(bias, share):
    sentences = [set(s) for s in explorer.read_sample("kingdom", bias=bias).sentences() if "soldier" in s]
    assert sum(bool(s & {"he", "himself"}) for s in sentences) / len(sentences) == pytest.approx(
        share, abs=0.07
    )
    assert (
        kingdom()["generate"](documents=2)
        == kingdom()["generate"](documents=2)
        != kingdom()["generate"](documents=2, seed=2)
    )


def test_presidents_with_one_surname_are_told_apart():
    documents = explorer.read_sample("state-of-the-union").documents
    years = documents["year"].astype(int).groupby(documents["president"])
    assert (years.max() - years.min()).max() <= 12
