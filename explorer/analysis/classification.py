"""Do the vectors help to predict the documents' labels? Mean word vectors, against counting words."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.scoring import wilson
from explorer.corpus.corpus import Corpus
from explorer.corpus.parts import labels_in
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.progress import Progress, silent
from explorer.vectors.model import Model, unit

FOLDS, MAX_DOCUMENTS = 5, 6000
_NEAR_DUPLICATE = 0.85  # cosine of TF-IDF vectors


def usable_labels(corpus: Corpus, column: str) -> list[str]:
    sizes = labels_in(corpus, column)
    usable = sizes[sizes >= FOLDS]
    return list(usable.index) if 2 <= len(usable) <= 50 and usable.sum() >= 0.5 * sizes.sum() else []


def label_columns(corpus: Corpus) -> list[str]:
    """Those with the fewest labels first."""
    sizes = {column: len(usable_labels(corpus, column)) for column in corpus.columns}
    return sorted(filter(sizes.__getitem__, sizes), key=sizes.__getitem__)


def near_duplicate_groups(counts: Any) -> np.ndarray:
    from scipy import sparse
    from sklearn.feature_extraction.text import TfidfTransformer

    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    blocks = [
        weights[start : start + 500] @ weights.T > _NEAR_DUPLICATE for start in range(0, counts.shape[0], 500)
    ]
    return sparse.csgraph.connected_components(sparse.vstack(blocks), directed=False)[1]


def classify(model: Model, column: str, *, progress: Progress = silent) -> pd.DataFrame:
    """Cross-validated accuracy of each method, with a 95% interval. Near-duplicates share a fold."""
    from scipy.sparse import csr_matrix
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedGroupKFold
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler, normalize
    from sklearn.svm import LinearSVC

    corpus = model.corpus_for("Classification")
    if column not in label_columns(corpus):
        raise InputError(
            f"{quoted(column)} is no label column: it needs 2 to 50 labels with {FOLDS} documents each."
        )
    chosen = np.flatnonzero(corpus.documents[column].isin(usable_labels(corpus, column)))
    chosen = np.sort(np.random.default_rng(0).permutation(chosen)[:MAX_DOCUMENTS])
    labels = corpus.documents[column].to_numpy(object)[chosen]
    layout = (
        np.ones(corpus.n_tokens, np.float32),
        corpus.tokens,
        corpus.document_bounds,
    )
    counts = csr_matrix(layout, shape=(corpus.n_documents, len(corpus.words)))[chosen]
    counts.sum_duplicates()
    progress(0.05, "Looking for near-duplicate documents")
    if len(set(groups := near_duplicate_groups(counts))) < 2 * FOLDS:
        raise InputError(
            "Nearly all the documents are copies of one another, so there is nothing to test on."
        )
    methods = {
        "Mean word vectors": (
            normalize(counts[:, : len(model.words)], "l1") @ unit(np.asarray(model.vectors)),
            make_pipeline(StandardScaler(), LogisticRegression(C=0.05, max_iter=300)),
        ),
        "TF-IDF word counts": (
            counts,
            make_pipeline(TfidfTransformer(sublinear_tf=True), LinearSVC(C=0.5, random_state=0)),
        ),
        "Always the commonest label": (counts, DummyClassifier()),
    }
    right = dict.fromkeys(methods, 0)
    for fold, (seen, unseen) in enumerate(
        StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels, groups)
    ):
        progress(0.2 + 0.8 * fold / FOLDS, f"Testing on fold {fold + 1} of {FOLDS}")
        for name, (features, classifier) in methods.items():
            right[name] += int(
                np.sum(
                    classifier.fit(features[seen], labels[seen]).predict(features[unseen]) == labels[unseen]
                )
            )
    rows = [(name, n / len(labels), *wilson(n / len(labels), len(set(groups)))) for name, n in right.items()]
    table = pd.DataFrame(rows, columns=["method", "accuracy", "low", "high"])
    table.attrs = {
        "documents": len(labels),
        "labels": len(set(labels)),
        "near_duplicates": len(labels) - len(set(groups)),
    }
    return table
