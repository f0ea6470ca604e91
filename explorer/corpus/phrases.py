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


def join_phrases(corpus: Corpus, progress: Progress) -> Corpus:
    from gensim.models.phrases import Phrases

    def sentences(progress: Progress) -> Iterator[list[str]]:
        for i, sentence in enumerate(corpus.sentences()):
            if i % 2000 == 0:
                progress(i / corpus.n_sentences, "Finding phrases")
            yield sentence

    # Normalised PMI means the same at any corpus size, which gensim's default score does not.
    phrases = Phrases(sentences(part(progress, 0, 0.5)), min_count=5, threshold=0.6, scoring="npmi").freeze()
    ids, tokens, starts = defaultdict[str, int](count().__next__), array("i"), array("q", [0])
    for sentence in sentences(part(progress, 0.5, 1)):
        tokens.extend(map(ids.__getitem__, phrases[sentence]))
        starts.append(len(tokens))
    joined = replace(corpus, sentence_starts=np.array(starts)).with_tokens(
        list(ids), np.frombuffer(tokens, np.int32)
    )
    new = [word for word in joined.words if word not in corpus.ids]
    note = (
        f"{counted(len(new), 'phrase')} joined: {listed(new)}."
        if new
        else "No phrase was frequent enough to join."
    )
    return replace(joined, notes=[*corpus.notes, note])
