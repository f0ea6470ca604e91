"""Sentence completion on held-out text: can the model pick the missing word?"""

import re

import numpy as np
import pandas as pd

from explorer.analysis.scoring import Score, wilson
from explorer.errors import InputError
from explorer.vectors.algebra import unit
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

CHOICES = 5
_GAPS_A_SENTENCE = 6
_SHORTEST_SENTENCE = 3
_FEWEST_SENTENCES = 20
_FEWEST_WORDS = 50
_COMMONEST = 100  # words such as "the", which are never the gap
_SIMILAR_RANKS = 20  # on either side of the missing word, from which the wrong choices come

_GAP = re.compile("_{2,}|＿+")
_FREQUENT_WORDS = 5000
_WORDS_OFFERED = 8


def fits(model: Model, context: np.ndarray, candidates: np.ndarray | slice) -> np.ndarray:
    """How well each candidate suits the context words: as in training where there are output vectors."""
    model = model.single or model  # pooled vectors have no outputs, and predict far worse without
    if model.output_vectors is None:
        return unit(model.vectors[candidates]) @ unit(model.vectors[context]).mean(axis=0)
    return model.output_vectors[candidates] @ model.vectors[context].mean(axis=0)


def complete_sentences(model: Model) -> pd.DataFrame:
    """A row for each question: sentence, word, chosen, right. The wrong choices are of similar frequency."""
    corpus = model.corpus_for("Sentence completion")
    record = model.original_record
    held_out = record.held_out_sentences if record else []
    n_words = len(model.words)
    if len(held_out) < _FEWEST_SENTENCES or n_words < _FEWEST_WORDS:
        raise InputError(
            "Sentence completion needs held-out sentences, and too few were kept back from this model's training."
        )
    random = np.random.default_rng(0)
    rows = []
    for sentence in held_out:
        start, end = corpus.sentence_starts[sentence : sentence + 2]
        tokens = np.asarray(corpus.tokens[start:end])
        ids = tokens[tokens < n_words]
        for gap in _gaps(ids, n_words, random):
            missing = ids[gap]
            choices = _choices(missing, n_words, random)
            chosen = choices[fits(model, _around(ids, gap, model.window), choices).argmax()]
            rows.append((sentence, model.words[missing], model.words[chosen], chosen == missing))
    return pd.DataFrame(rows, columns=["sentence", "word", "chosen", "right"])


def _gaps(ids: np.ndarray, n_words: int, random: np.random.Generator) -> list[int]:
    is_uncommon = ids >= min(_COMMONEST, n_words // 10)
    places = random.permutation(np.flatnonzero(is_uncommon))
    if len(ids) < _SHORTEST_SENTENCE:
        return []
    return places[:_GAPS_A_SENTENCE].tolist()


def _around(ids: np.ndarray, gap: int, window: int) -> np.ndarray:
    before = ids[max(0, gap - window) : gap]
    after = ids[gap + 1 : gap + 1 + window]
    return np.concatenate([before, after])


def _choices(missing: int, n_words: int, random: np.random.Generator) -> np.ndarray:
    span = 2 * _SIMILAR_RANKS + 1
    start = np.clip(missing - _SIMILAR_RANKS, 0, n_words - span)
    as_frequent = np.setdiff1d(np.arange(start, start + span), missing)
    wrong = random.choice(as_frequent, CHOICES - 1, replace=False)
    return random.permutation([missing, *wrong])


def completion_score(questions: pd.DataFrame) -> Score:
    """Questions from one sentence are not independent, so the interval counts sentences."""
    share = float(questions["right"].mean())
    low, high = wilson(share, questions["sentence"].nunique())
    return Score(share, low, high, answered=len(questions), asked=len(questions))


def fill_in(model: Model, sentence: str, choices: list[str]) -> pd.DataFrame:
    """The best words for the gap, marked by underscores: of the choices, or else of the frequent words."""
    context = _context_of_the_gap(model, sentence)
    scores = fits(model, np.array(context), slice(None))
    every_id = np.arange(len(scores))
    missing = [choice for choice in choices if choice not in model]
    if missing:
        raise MissingWord(missing[0], model)
    wanted = _ids_of(model, model.known(choices))
    if wanted:
        is_allowed = np.isin(every_id, wanted)
    else:
        is_allowed = (every_id < _FREQUENT_WORDS) & ~np.isin(every_id, context)
    return model.ranked(np.where(is_allowed, scores, -np.inf), _WORDS_OFFERED)


def _context_of_the_gap(model: Model, sentence: str) -> list[int]:
    halves = _GAP.split(sentence)
    if len(halves) != 2:
        raise InputError("Mark one missing word with three underscores: ___")
    before = _ids_of(model, model.tokeniser.words(halves[0]))
    after = _ids_of(model, model.tokeniser.words(halves[1]))
    context = before[-model.window :] + after[: model.window]
    if not context:
        raise InputError("The model knows none of the other words in this sentence.")
    return context


def _ids_of(model: Model, words: list[str]) -> list[int]:
    return [model.ids[word] for word in words if word in model.ids]
