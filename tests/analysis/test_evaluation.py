from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import explorer
from explorer.analysis import changes, comparison, completion, scorecard, scoring
from explorer.analysis.classification import classify
from explorer.analysis.question_sets import SETS, parse_test_set, standard_set
from explorer.paths import gensim_data


@pytest.mark.parametrize("name", SETS)
def test_scores_equal_gensims(shared, name):
    model = explorer.read_vectors(shared / "data" / "vectors" / "glove-100d-50k.bin")
    keyed, file = model.to_gensim(), str(gensim_data(SETS[name]))
    if name == "Google analogies":
        expected, sections = keyed.evaluate_word_analogies(file, restrict_vocab=10_000)
        answers = scoring.answer_analogies(model, standard_set(name), 10_000)
        assert answers.groupby("category", sort=False)["right"].sum().tolist() == [
            len(s["correct"]) for s in sections[:-1]
        ]
        assert scoring.accuracy(answers).value == pytest.approx(expected)
    else:
        _, spearman, missing = keyed.evaluate_word_pairs(file)
        score = scorecard.scorecard(model)[name]
        assert (score.value, score.coverage) == pytest.approx(
            (spearman.statistic, 1 - missing / 100), abs=1e-5
        )


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_interval_for_a_share_is_wilsons(n, share):
    expected = stats.binomtest(round(share * n), n).proportion_ci(method="wilson")
    assert scoring.wilson(round(share * n) / n, n) == pytest.approx(tuple(expected), abs=1e-4)


def test_a_barely_covered_test_is_not_scored(kingdom_model):
    assert list(scorecard.scorecard(kingdom_model)) == [scorecard.COMPLETION]


@pytest.mark.parametrize(
    "content",
    [
        b": royal\nman king woman queen\n",
        "a;b;c;d\r\nman;king;woman;queen\r\n".encode("utf-8-sig"),
        b"royal,man,king,woman,queen\n",
    ],
)
def test_analogies_as_people_save_them(content):
    assert parse_test_set(content)[["a", "b", "c", "d"]].to_numpy().tolist() == [
        ["man", "king", "woman", "queen"]
    ]


@pytest.mark.parametrize(
    "content",
    [b"# note\ncat\tdog\t7.5\na\tb\t1\n", b"Word 1;Word 2;Mean\ncat;dog;7,5\na;b;1\n", b"cat dog 7.5\na b 1"],
)
def test_rated_pairs_as_people_save_them(content):
    assert parse_test_set(content).to_numpy().tolist() == [["cat", "dog", 7.5], ["a", "b", 1]]


def test_a_line_that_is_no_question_is_named():
    with pytest.raises(explorer.InputError, match="“only three words” should be four words"):
        parse_test_set(b"a1 b1 c1 d1\nonly three words\n")


def statuses(model):
    return {finding.check: finding.status for finding in explorer.evaluate(model).findings}


def test_the_health_check(lee, kingdom_model):
    assert set(statuses(kingdom_model).values()) == {"good"}
    collapsed = explorer.train(
        lee, epochs=5, learning_rate=0.025, subsample=1e-3, min_count=5
    )  # gensim's defaults
    assert statuses(collapsed)["Collapse"] == "broken"
    assert explorer.evaluate(collapsed).broken
    assert statuses(explorer.train(lee, epochs=100))["Overfitting"] == "warning"


def test_completion_beats_chance_only_after_learning(lee):
    model = explorer.train(lee)
    shuffled = replace(model, output_vectors=np.random.default_rng(0).permutation(model.output_vectors))
    learned, random = (
        completion.completion_score(completion.complete_sentences(m)) for m in (model, shuffled)
    )
    assert learned.low > 0.2 > random.low


def test_a_gap_is_filled(kingdom_model):
    sentence = "travellers know the city of ___ for rice and sumida"
    assert completion.fill_in(kingdom_model, sentence, ["paris", "tokyo", "nurse"])["word"][0] == "tokyo"


def test_copies_cannot_leak_their_labels_across_folds(read, lee):
    random = np.random.default_rng(0)
    texts = [" ".join(map(lee.sentence_text, range(i, i + 4))) for i in range(0, 600, 4)]
    table = pd.DataFrame({"text": texts, "label": random.choice(["a", "b"], len(texts))})
    copied = pd.concat([table, table.assign(text=table["text"] + " Extra."), table])
    result = classify(explorer.train(read(copied.to_csv(index=False), "a.csv")), "label")
    assert result.attrs["near_duplicates"] >= 300
    assert result["accuracy"].max() < 0.65


def test_the_medical_abstracts_are_classified(shared):
    model = explorer.train(explorer.read_corpus(shared / "data" / "corpora" / "medical-abstracts.csv.xz"))
    vectors, counts, commonest = classify(model, "condition_label").itertuples()
    assert min(vectors.low, counts.low) > commonest.high + 0.1


@given(st.integers(0, 99))
def test_change_is_one_minus_a_correlation_and_a_shared_map_ignores_rotation(random_model, seed):
    a, b = random_model(30, 6, seed), random_model(30, 9, seed + 1)
    first, second = (m.units(m.words) @ m.units(m.words).T for m in (a, b))
    expected = [np.corrcoef(x, y)[0, 1] for x, y in zip(first, second, strict=True)]
    change = changes.changed_words(a, b).set_index("word")["change"]
    np.testing.assert_allclose(1 - change[a.words], expected, atol=1e-5)
    turned = replace(a, vectors=(a.vectors @ stats.ortho_group.rvs(6, random_state=seed)).astype(np.float32))
    places = comparison.aligned_places(a, turned, a.words)
    np.testing.assert_allclose(places[:30], places[30:], atol=1e-4)


@pytest.mark.slow
def test_random_halves_show_no_change_but_a_swapped_word_comes_first():
    corpus = explorer.read_sample("state-of-the-union")
    side = np.random.default_rng(0).permutation(corpus.n_documents) % 2 == 0
    half, other = corpus.select(side), corpus.select(~side)
    gold, army = other.ids["gold"], other.ids["army"]
    swapped = other.with_tokens(
        other.words,
        np.select([other.tokens == gold, other.tokens == army], [army, gold], other.tokens).astype(np.int32),
    )
    table = changes.changed_words(
        *(explorer.train(part, replicas=10, preset="quick") for part in (half, swapped))
    )
    assert table["word"][0] in ("gold", "army")
    assert set(table.set_index("word")["verdict"][["gold", "army"]]) == {changes.CHANGED}
    assert (table["verdict"] == changes.CHANGED).mean() <= 0.05
