"""A synthetic corpus with metadata and planted truths, for Change and Concepts."""

from functools import cache

import numpy as np

import explorer
from explorer.corpus.builder import Document
from explorer.corpus.reader import corpus_from

RIVER = "river water boat fish stream reed mud swim shore flood".split()
MONEY = "money loan cash credit debt coin vault lend interest save".split()
FOOD = "bread soup cook oven salt meal eat taste butter kitchen".split()
FILLER = [f"{a}{b}" for a in ("ka", "lo", "mi", "nu", "pe") for b in ("ta", "ro", "si", "vu", "de", "go")]


def _sentence(random, topic, word):
    words = [*random.choice(topic, 4), *random.choice(FILLER, 4)]
    random.shuffle(words)
    return " ".join([*words[:4], word, *words[4:]]).capitalize() + "."


@cache
def model():
    """From 1950, "bank" is about money and no longer about rivers. "Table" is so on the left. Party goes with year."""
    random = np.random.default_rng(3)
    documents = []
    for number in range(240):
        year = 1900 + number * 100 // 240
        party = "new" if random.random() < (0.85 if year >= 1950 else 0.15) else "old"
        side = random.choice(["left", "right"])
        sentences = [_sentence(random, MONEY if year >= 1950 else RIVER, "bank") for _ in range(2)]
        sentences += [_sentence(random, MONEY if side == "left" else FOOD, "table")]
        sentences += [_sentence(random, (RIVER, MONEY, FOOD)[random.integers(3)], "thing") for _ in range(6)]
        about = {"year": str(year), "party": party, "side": side, "coin": random.choice(["heads", "tails"])}
        documents.append(Document(f"Paper {number}", [" ".join(sentences)], about))
    return explorer.train(corpus_from(documents), replicas=10, dimensions=16)


def stocked(library):
    return library.add_model(model(), "Study", corpus=library.add_corpus(model().corpus, "Papers"))
