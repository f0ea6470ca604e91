import numpy as np
import pytest
from gensim.models.fasttext import ft_ngram_hashes

import explorer
from explorer.corpus.catalogue import kingdom
from explorer.training.defaults import settings_for
from explorer.training.monitor import split_sentences
from explorer.vectors.algebra import unit

ENGINES = ["builtin", "gensim"]


def planted_accuracy(model):
    questions = [q for group in kingdom()["analogies"]().values() for q in group]
    return np.mean([model.analogy(a, b, c, k=1)["word"][0] == d for a, b, c, d in questions])


@pytest.mark.parametrize("architecture", ["skip-gram", "cbow"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_dog_is_near_cat(pets, architecture, seed):
    assert (
        "dog"
        in explorer.train(pets, architecture=architecture, seed=seed).neighbours("cat", 3)["word"].tolist()
    )


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"architecture": "cbow"},
        {"objective": "hierarchical-softmax", "epochs": 5},
        {"objective": "softmax", "architecture": "cbow", "epochs": 5},
        {"threads": 2},
        {"threads": 8},
        {"engine": "gensim", "epochs": 5},
    ],
    ids=str,
)
def test_the_planted_analogies_come_out(kingdom_corpus, settings):
    model = explorer.train(kingdom_corpus, **settings)
    assert planted_accuracy(model) >= 0.9
    assert model.training["repeatable"] == ("threads" not in settings)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_same_seed_gives_the_same_bits(lee, engine):
    one, same, other = (explorer.train(lee, engine=engine, epochs=2, seed=seed) for seed in (5, 5, 6))
    assert one.vectors.tobytes() == same.vectors.tobytes() != other.vectors.tobytes()


@pytest.mark.parametrize("architecture", ["skip-gram", "cbow"])
def test_the_defaults_do_not_collapse_or_overfit_a_small_corpus(lee, architecture):
    model = explorer.train(lee, architecture=architecture)
    assert np.sum(unit(model.vectors).mean(axis=0) ** 2) < 0.4
    assert model.record.overfitting_from is None


def test_overfitting_is_noticed(lee):
    assert 0 < explorer.train(lee, epochs=100).record.overfitting_from < 50


@pytest.mark.parametrize("objective", ["negative-sampling", "hierarchical-softmax"])
def test_both_engines_report_much_the_same_loss(kingdom_corpus, objective):
    ours, theirs = (
        explorer.train(kingdom_corpus, engine=e, objective=objective, epochs=2).training["losses"]
        for e in ENGINES
    )
    np.testing.assert_allclose(ours["held_out"], theirs["held_out"], rtol=0.04)
    assert ours["held_out"][-1] < 0.8 * ours["held_out"][0]


def test_holding_out_leaves_every_word_something_to_learn_from(lee):
    training, held_out = split_sentences(lee, settings_for(lee, min_count=1))
    assert len(held_out) > 0 and sorted([*training, *held_out]) == list(range(lee.n_sentences))
    assert {word for i in training for word in lee.sentence(i)} == set(lee.words)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_end_of_a_very_long_line_is_trained(cases, engine):
    corpus = explorer.read_corpus(cases / "c14_one_line_15000_words.txt.gz")
    model = explorer.train(corpus, engine=engine, epochs=5)
    assert np.linalg.norm(model.vector("lighthouse")) > 4 * np.linalg.norm(
        model.snapshots[0, 0].astype(float)
    )


def test_a_word_repeated_over_and_over_does_not_blow_up(read, lee):
    text = (
        "\n".join(map(lee.sentence_text, range(lee.n_sentences))) + "\n" + ("ax " * 60 + "max ax q\n") * 300
    )
    assert explorer.train(read(text), learning_rate=0.1, subsample=0, epochs=5).lengths.max() < 30


@pytest.mark.parametrize("architecture", ["skip-gram", "cbow"])
def test_a_run_that_diverges_says_so(lee, architecture):
    with pytest.raises(explorer.InputError, match=r"diverged.*Lower the learning rate"):
        explorer.train(lee, learning_rate=10, architecture=architecture)


@pytest.mark.parametrize("settings", [{}, {"threads": 2}, {"engine": "gensim"}], ids=str)
def test_raising_from_progress_stops_training(lee, settings):
    seen = []

    def progress(fraction, message, **details):
        seen.append(fraction)
        if fraction > 0.002:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        explorer.train(lee, epochs=1000, progress=progress, **settings)
    assert max(seen) < 0.004


def test_snapshots_and_watched_words_run_from_start_to_finish(kingdom_corpus):
    model = explorer.train(kingdom_corpus, watch=["King", "nonsense"], epochs=3)
    moments, neighbours = model.training["moments"], model.training["neighbours"]
    assert (moments[0], moments[-1], len(model.snapshots)) == (0, 1, len(moments))
    np.testing.assert_allclose(model.snapshots[-1], model.vectors, atol=2e-3)
    assert neighbours[-1] == {"king": model.neighbours("king", 5)["word"].tolist()} != neighbours[0]


def test_output_vectors_and_the_mean_can_be_explored(kingdom_model, pets):
    both = kingdom_model.using("single").vector("king") + kingdom_model.using("output").vector("king")
    np.testing.assert_allclose(kingdom_model.using("mean").vector("king"), both / 2)
    with pytest.raises(explorer.InputError, match="no output vectors"):
        explorer.train(pets, objective="hierarchical-softmax").using("output")


def test_subwords_give_an_unseen_word_a_vector_everywhere(kingdom_corpus, library):
    model = library.model(
        library.add_model(explorer.train(kingdom_corpus, subwords=True, epochs=3), "Pieces")
    )
    assert model.neighbours("Princesses")["word"][0] == "princess"
    assert "tokyo" in model.analogy("france", "paris", "japans")["word"].tolist()
    assert explorer.project(model, "pca", ["kingz", "queen", "paris"])["word"][0] == "kingz"
    assert explorer.axis_scores(model, [("he", "she")], ["housekeepers"])["score"][0] < 0


def test_a_word_with_no_trained_piece_has_no_vector(kingdom_corpus):
    model = explorer.train(kingdom_corpus, subwords=True, epochs=1, dimensions=10)

    def pieces(word):
        return set(ft_ngram_hashes(word, 3, 6, len(model.subwords)))

    # Pieces are hashed into a table, so a foreign word may share a row with a trained one by chance.
    trained = set().union(*map(pieces, model.words))
    foreign = ["日本語", *"東京都大阪府北海道山川田中"]
    sharing_a_row = [word for word in foreign if pieces(word) & trained]
    assert 0 < len(sharing_a_row) < len(foreign)
    assert model.known(foreign) == sharing_a_row


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"window": 0}, "window"),
        ({"threads": -1}, "threads"),
        ({"epochs": 2.5}, "whole number"),
        ({"learning_rate": float("nan")}, "learning_rate"),
        ({"architecture": "bert"}, "skip-gram, cbow"),
        ({"size": 3}, "no setting “size”"),
        ({"preset": "max"}, "quick, balanced, thorough"),
        ({"objective": "softmax", "engine": "gensim"}, "full softmax"),
        ({"subwords": True, "engine": "builtin"}, "subwords"),
    ],
)
def test_bad_settings_are_named(pets, settings, cause):
    with pytest.raises(explorer.InputError, match=cause):
        explorer.train(pets, **settings)


def test_a_tiny_corpus_trains_by_default_but_not_over_its_counts(cases):
    corpus = explorer.read_corpus(cases / "c16_tiny_below_min_count.txt")
    assert len(explorer.train(corpus).words) == 8
    with pytest.raises(explorer.InputError, match="min_count"):
        explorer.train(corpus, min_count=5)
