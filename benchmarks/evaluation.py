"""The analogy benchmark against gensim's, under the same rules.

python benchmarks/evaluation.py VECTORS.bin
"""

import sys

from harness import row, timed

import explorer
from explorer.analysis.question_sets import standard_set
from explorer.analysis.scoring import CANDIDATES, accuracy, answer_analogies
from explorer.paths import gensim_data


def main(path: str) -> None:
    model = explorer.read_vectors(path)
    keyed = model.to_gensim()
    questions = str(gensim_data("questions-words.txt"))
    ours, score = timed(lambda: accuracy(answer_analogies(model, standard_set("Google analogies"))))
    theirs, (expected, _) = timed(lambda: keyed.evaluate_word_analogies(questions, restrict_vocab=CANDIDATES))
    row("Analogies", f"{ours:.2f} s / {theirs:.2f} s", theirs / ours, f"{score.value:.6f} / {expected:.6f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
