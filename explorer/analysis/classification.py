"""Do the vectors help to predict the documents' labels? Mean word vectors, against counting words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.scoring import wilson
from explorer.corpus.corpus import Corpus
from explorer.corpus.parts import labels_in
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.progress import Progress, silent
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

FOLDS = 5
MAX_DOCUMENTS = 6000
VECTORS = "Mean word vectors"
COUNTS = "TF-IDF word counts"
_COMMONEST = "Always the commonest label"
_MOST_LABELS = 50
_PENALTY = 20  # on the squared weights of the vectors' classifier
_NEAR_DUPLICATE = 0.85  # cosine of TF-IDF vectors
_BLOCK = 500  # documents that are compared with all the others at once


@dataclass(frozen=True)
class _Method:
    name: str
    features: Any  # a row for each document
    classifier: Any


def usable_labels(corpus: Corpus, column: str) -> list[str]:
    sizes = labels_in(corpus, column)
    usable = sizes[sizes >= FOLDS]
    covers_most_documents = usable.sum() >= 0.5 * sizes.sum()
    if 2 <= len(usable) <= _MOST_LABELS and covers_most_documents:
        return list(usable.index)
    return []


def label_columns(corpus: Corpus) -> list[str]:
    """Those with the fewest labels first."""
    n_labels = {column: len(usable_labels(corpus, column)) for column in corpus.columns}
    usable = [column for column in n_labels if n_labels[column] > 0]
    return sorted(usable, key=lambda column: n_labels[column])


def near_duplicate_groups(counts: Any) -> np.ndarray:
    from scipy import sparse
    from sklearn.feature_extraction.text import TfidfTransformer

    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    blocks = []
    for start in range(0, counts.shape[0], _BLOCK):
        cosines = weights[start : start + _BLOCK] @ weights.T
        blocks.append(cosines > _NEAR_DUPLICATE)
    _, groups = sparse.csgraph.connected_components(sparse.vstack(blocks), directed=False)
    return groups


def classify(model: Model, column: str, *, progress: Progress = silent) -> pd.DataFrame:
    """Cross-validated accuracy of each method, with a 95% interval. Near-duplicates share a fold."""
    corpus = model.corpus_for("Classification")
    documents = _labelled_documents(corpus, column)
    labels = corpus.documents[column].to_numpy(object)[documents]
    counts = _word_counts(corpus, documents)

    progress(0.05, "Looking for near-duplicate documents")
    groups = near_duplicate_groups(counts)
    n_groups = len(set(groups))
    if n_groups < 2 * FOLDS:
        raise InputError(
            "Nearly all the documents are copies of one another, so there is nothing to test on."
        )

    rows = []
    for name, accuracy in _accuracies(_methods(model, counts), labels, groups, progress).items():
        low, high = wilson(accuracy, n_groups)
        rows.append((name, accuracy, low, high))
    table = pd.DataFrame(rows, columns=["method", "accuracy", "low", "high"])
    table.attrs = {  # these are stored with the table
        "documents": len(labels),
        "labels": len(set(labels)),
        "near_duplicates": len(labels) - n_groups,
    }
    return table


def _labelled_documents(corpus: Corpus, column: str) -> np.ndarray:
    if column not in label_columns(corpus):
        raise InputError(
            f"{quoted(column)} is no label column: it needs 2 to {_MOST_LABELS} labels with {FOLDS} documents each."
        )
    labelled = np.flatnonzero(corpus.documents[column].isin(usable_labels(corpus, column)))
    shuffled = np.random.default_rng(0).permutation(labelled)
    return np.sort(shuffled[:MAX_DOCUMENTS])


def _word_counts(corpus: Corpus, documents: np.ndarray) -> Any:
    """A sparse matrix, with a row for each of the documents and a column for each word."""
    from scipy.sparse import csr_matrix

    ones = np.ones(corpus.n_tokens, np.float32)
    shape = (corpus.n_documents, len(corpus.words))
    counts = csr_matrix((ones, corpus.tokens, corpus.document_bounds), shape=shape)[documents]
    counts.sum_duplicates()
    return counts


def _methods(model: Model, counts: Any) -> list[_Method]:
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, StandardScaler, normalize
    from sklearn.svm import LinearSVC

    shares = normalize(counts[:, : len(model.words)], "l1")
    mean_vectors = shares @ unit(np.asarray(model.vectors))
    # Smaller features stand for a stronger penalty, whose own parameter differs between scikit-learn's releases.
    shrink = FunctionTransformer(lambda features: features / _PENALTY**0.5)
    from_vectors = make_pipeline(StandardScaler(), shrink, LogisticRegression(max_iter=300))
    from_counts = make_pipeline(TfidfTransformer(sublinear_tf=True), LinearSVC(C=0.5, random_state=0))
    return [
        _Method(VECTORS, mean_vectors, from_vectors),
        _Method(COUNTS, counts, from_counts),
        _Method(_COMMONEST, counts, DummyClassifier()),
    ]


def _accuracies(
    methods: list[_Method], labels: np.ndarray, groups: np.ndarray, progress: Progress
) -> dict[str, float]:
    from sklearn.model_selection import StratifiedGroupKFold

    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels, groups)
    right = {method.name: 0 for method in methods}
    for fold, (seen, unseen) in enumerate(folds):
        progress(0.2 + 0.8 * fold / FOLDS, f"Testing on fold {fold + 1} of {FOLDS}")
        for method in methods:
            method.classifier.fit(method.features[seen], labels[seen])
            predicted = method.classifier.predict(method.features[unseen])
            right[method.name] += int(np.sum(predicted == labels[unseen]))
    return {name: n_right / len(labels) for name, n_right in right.items()}
