"""What the loss curves and the toy model say, without a page."""

import numpy as np
import pytest

from explorer.analysis import learning_curves, toy_steps, toy_text
from explorer.training.record import History
from explorer.training.walkthrough import Toy, run


def test_a_held_out_loss_that_rises_is_a_warning():
    result = learning_curves.losses(History(losses={"training": [4, 3, 2, 1], "held_out": [4, 3, 3.5, 3.9]}))
    assert result.table.to_numpy().tolist() == [[0, 4, 4], [1, 3, 3], [2, 2, 3.5], [3, 1, 3.9]]
    assert "has risen since epoch 1," in result.warnings[0]
    falling = learning_curves.losses(History(losses={"training": [4, 3], "held_out": [4, 3]}))
    assert falling.warnings == () and "the model is learning" in falling.notes[0]
    assert "too small" in learning_curves.losses(History(losses={"training": [4, 3]})).notes[0]


def test_watched_words_are_shown_first_last_and_now_and_then():
    neighbours = [{"cat": [f"w{i}", "b", "c", "d"]} for i in range(7)]
    result = learning_curves.watched_words(History(moments=[i / 10 for i in range(7)], neighbours=neighbours))
    assert result.display.headings == ("Trained", "Near “cat”")
    assert result.display.rows == (("0%", "w0, b, c"), ("20%", "w2, b, c"), ("60%", "w6, b, c"))
    assert len(result.table) == 7


def test_a_window_gives_skip_gram_an_example_a_word_and_cbow_one():
    toy = Toy(window=1)  # The cat drinks milk.
    assert toy_text.examples(toy, 0, 1, "skip-gram").display.rows == (("cat", "the"), ("cat", "drinks"))
    assert toy_text.examples(toy, 0, 1, "cbow").display.rows == (("the, drinks", "cat"),)
    assert toy_text.random_window().display.rows == (("Used", "100%", "80%", "60%", "40%", "20%"),)


def test_the_first_step_by_hand():
    toy = Toy()
    result = toy_steps.one_step(toy, 0, own_counts=np.full(1024, 7))
    assert result.findings == ("Step 1: from “the”, predict “cat”.",)
    scores = run(toy).W_out[0] @ run(toy).W[0][toy.corpus.ids["the"]]
    assert result.table["guess"].tolist() == pytest.approx(np.exp(scores) / np.exp(scores).sum())
    assert result.table.query("truth == 1")["output"].tolist() == ["cat"]
    assert result.notes[0].endswith("With your model's vocabulary: 1,024, still 4, and about 10.")


def test_the_noise_and_the_tree_follow_the_counts():
    toy = Toy("Red green blue pink.\nRed green red.\nRed green red.")
    weights = np.array([5, 3, 1, 1]) ** 0.75
    noise = toy_steps.noise(toy, run(toy).examples[0]).table
    assert noise["chance"].tolist() == pytest.approx(weights / weights.sum())
    assert noise["drawn"].sum() == 3
    assert [path.count("node") for path in toy_steps.tree(toy).table["path"]] == [1, 2, 3, 3]
