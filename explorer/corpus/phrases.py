"""Joining words that belong together, such as new_york."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.phrasing import counted, listed
from explorer.progress import Progress, part

_LEAST_USES = 5
# Normalised PMI means the same at any corpus size, which gensim's default score does not.
_LEAST_NPMI = 0.6
_SENTENCES_IN_A_REPORT = 2000


def join_phrases(corpus: Corpus, progress: Progress) -> Corpus:
    from gensim.models.phrases import Phrases

    first_pass = _sentences(corpus, part(progress, 0, 0.5))
    phrases = Phrases(first_pass, min_count=_LEAST_USES, threshold=_LEAST_NPMI, scoring="npmi").freeze()

    ids = defaultdict[str, int](count().__next__)  # a new word gets the next
    tokens = array("i")
    starts = array("q", [0])
    for sentence in _sentences(corpus, part(progress, 0.5, 1)):
        tokens.extend(map(ids.__getitem__, phrases[sentence]))
        starts.append(len(tokens))
    shortened = replace(corpus, sentence_starts=np.array(starts))
    joined = shortened.with_tokens(list(ids), np.frombuffer(tokens, np.int32))

    new_words = [word for word in joined.words if word not in corpus.ids]
    return replace(joined, notes=[*corpus.notes, _note(new_words)])


def _sentences(corpus: Corpus, progress: Progress) -> Iterator[list[str]]:
    for i, sentence in enumerate(corpus.sentences()):
        if i % _SENTENCES_IN_A_REPORT == 0:
            progress(i / corpus.n_sentences, "Finding phrases")
        yield sentence


def _note(phrases: list[str]) -> str:
    if not phrases:
        return "No phrase was frequent enough to join."
    return f"{counted(len(phrases), 'phrase')} joined: {listed(phrases)}."
