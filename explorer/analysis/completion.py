"""Sentence completion on held-out text: can the model pick the missing word?"""

import re

import numpy as np
import pandas as pd

from explorer.analysis.scoring import Score, wilson
from explorer.errors import InputError
from explorer.vectors.model import Model, unit

CHOICES = 5
_PER_SENTENCE, _FEWEST_SENTENCES = 6, 20


def fits(model: Model, context: np.ndarray, candidates: np.ndarray | slice) -> np.ndarray:
    """How well each candidate suits the context words: as in training where there are output vectors."""
    if model.output_vectors is None:
        return unit(model.vectors[candidates]) @ unit(model.vectors[context]).mean(axis=0)
    return model.output_vectors[candidates] @ model.vectors[context].mean(axis=0)


def complete_sentences(model: Model) -> pd.DataFrame:
    """A row for each question: sentence, word, chosen, right. The wrong choices are of similar frequency."""
    corpus, size, window = model.corpus_for("Sentence completion"), len(model.words), model.window
    held_out = model.original_record.held_out_sentences if model.original_record else []
    if len(held_out) < _FEWEST_SENTENCES or size < 50:
        raise InputError(
            "Sentence completion needs held-out sentences, and too few were kept back from this model's training."
        )
    random, rows = np.random.default_rng(0), []
    for sentence in held_out:
        ids = np.asarray(
            corpus.tokens[corpus.sentence_starts[sentence] : corpus.sentence_starts[sentence + 1]]
        )
        ids = ids[ids < size]
        for at in random.permutation(np.flatnonzero(ids >= min(100, size // 10)))[
            : _PER_SENTENCE * (len(ids) > 2)
        ]:
            word, context = (
                ids[at],
                np.concatenate([ids[max(0, at - window) : at], ids[at + 1 : at + window + 1]]),
            )
            start = np.clip(word - 20, 0, size - 41)
            others = random.choice(
                np.setdiff1d(np.arange(start, start + 41), word), CHOICES - 1, replace=False
            )
            choices = random.permutation([word, *others])
            chosen = choices[fits(model, context, choices).argmax()]
            rows.append((sentence, model.words[word], model.words[chosen], chosen == word))
    return pd.DataFrame(rows, columns=["sentence", "word", "chosen", "right"])


def completion_score(questions: pd.DataFrame) -> Score:
    """Questions from one sentence are not independent, so the interval counts sentences."""
    share = float(questions["right"].mean())
    return Score(share, *wilson(share, questions["sentence"].nunique()), len(questions), len(questions))


def fill_in(model: Model, sentence: str, choices: list[str]) -> pd.DataFrame:
    """The best words for the gap, marked by underscores: of the choices, or else of the frequent words."""
    if len(halves := re.split("_{2,}|＿+", sentence)) != 2:
        raise InputError("Mark one missing word with three underscores: ___")
    before, after = ([model.ids[w] for w in model.tokeniser.words(half) if w in model.ids] for half in halves)
    if not (context := before[-model.window :] + after[: model.window]):
        raise InputError("The model knows none of the other words in this sentence.")
    scores = fits(model, np.array(context), slice(None))
    wanted = [model.ids[word] for word in map(model.word, choices) if word in model.ids]
    allowed = np.isin(np.arange(len(scores)), wanted) if wanted else np.arange(len(scores)) < 5000
    return model.ranked(
        np.where(allowed, scores, -np.inf), 8, without=[] if wanted else [model.words[i] for i in context]
    )
