"""Reading corpora and vectors, against gensim.

python benchmarks/reading.py WIKIPEDIA.jsonl VECTORS.bin
"""

import json
import sys
import tempfile
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from gensim.utils import simple_preprocess
from harness import row, timed

import explorer
from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import preview_corpus
from explorer.library.library import Library


def gensim_vocabulary(path: str) -> None:
    with Path(path).open(encoding="utf-8") as lines:
        Word2Vec().build_vocab(simple_preprocess(json.loads(line)["text"]) for line in lines)


def main(text: str, vectors: str) -> None:
    row("Work", "Ours, s", "gensim, s", "Ratio")
    (ours, corpus), (theirs, _) = (
        timed(lambda: explorer.read_corpus(text)),
        timed(lambda: gensim_vocabulary(text)),
    )
    row(f"{corpus.n_tokens / 1e6:.0f}M words to token ids", ours, theirs, theirs / ours)
    row(
        f"Preview of {Path(text).stat().st_size / 1e6:.0f} MB",
        timed(lambda: preview_corpus(text, ReadOptions()))[0],
    )
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        stored = library.corpus(library.add_corpus(corpus, "Corpus"))
        words = [stored.words[rank] for rank in (0, 10, 1000, 100_000, -1)]
        times = [timed(lambda word=word: explorer.passages(stored, word))[0] for word in words]
        row("Passages: first call, and slowest after it", times[0], max(times[1:]))
        explorer.write_vectors(explorer.read_vectors(vectors), as_text := Path(folder, "vectors.txt"))
        for path, binary in ((as_text, False), (vectors, True)):
            ours = min(timed(lambda path=path: explorer.read_vectors(path))[0] for _ in range(3))
            theirs = min(
                timed(lambda p=path, b=binary: KeyedVectors.load_word2vec_format(p, binary=b))[0]
                for _ in range(3)
            )
            row("Binary vectors" if binary else "Text vectors", ours, theirs, theirs / ours)


if __name__ == "__main__":
    main(*sys.argv[1:])
