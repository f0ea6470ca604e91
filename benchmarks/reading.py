"""Reading corpora and vectors, against gensim.

python benchmarks/reading.py WIKIPEDIA.jsonl VECTORS.bin    # over 100,000 different words in the text
"""

import json
import sys
import tempfile
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from gensim.utils import simple_preprocess
from harness import row, seconds_for, timed

import explorer
from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import preview_corpus
from explorer.library.library import Library

RANKS_LOOKED_UP = (0, 10, 1000, 100_000, -1)
TRIES = 3


def gensim_vocabulary(path: str) -> None:
    with Path(path).open(encoding="utf-8") as lines:
        documents = (simple_preprocess(json.loads(line)["text"]) for line in lines)
        Word2Vec().build_vocab(documents)


def passages(corpus: Corpus, library: Library) -> None:
    stored = library.corpus(library.add_corpus(corpus, "Corpus"))
    words = [stored.words[rank] for rank in RANKS_LOOKED_UP]
    times = [seconds_for(explorer.passages, stored, word) for word in words]
    row("Passages: first call, and slowest after it", times[0], max(times[1:]))


def vector_file(name: str, path: Path | str, *, binary: bool) -> None:
    ours = min(seconds_for(explorer.read_vectors, path) for _ in range(TRIES))
    theirs = min(seconds_for(KeyedVectors.load_word2vec_format, path, binary=binary) for _ in range(TRIES))
    row(name, ours, theirs, theirs / ours)


def main(text: str, vectors: str) -> None:
    row("Work", "Ours, s", "gensim, s", "Ratio")
    ours, corpus = timed(lambda: explorer.read_corpus(text))
    theirs = seconds_for(gensim_vocabulary, text)
    row(f"{corpus.n_tokens / 1e6:.0f}M words to token ids", ours, theirs, theirs / ours)

    megabytes = Path(text).stat().st_size / 1e6
    row(f"Preview of {megabytes:.0f} MB", seconds_for(preview_corpus, text, ReadOptions()))

    with tempfile.TemporaryDirectory() as folder:
        passages(corpus, Library(Path(folder)))
        as_text = Path(folder, "vectors.txt")
        explorer.write_vectors(explorer.read_vectors(vectors), as_text)
        vector_file("Text vectors", as_text, binary=False)
        vector_file("Binary vectors", vectors, binary=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
