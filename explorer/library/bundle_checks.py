"""Whether what a bundle holds is consistent. Any exception from here means that it is not."""

import json
from dataclasses import asdict, astuple, replace
from typing import Any

import numpy as np

from explorer.corpus.corpus import NAME, Corpus, count_ids
from explorer.corpus.options import ReadOptions
from explorer.training.settings import Settings
from explorer.vectors.derivation import AXIS_METHODS, REMOVAL_METHODS, Derivation
from explorer.vectors.model import SIDES, Model


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


def _record_of(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields)}


_TEXT, _FLAG, _TABLE = {"type": "string"}, {"type": "boolean"}, {"type": "object"}
_AMOUNT = {"type": "number", "minimum": 0, "maximum": 1e15}
_READING = _record_of(
    **dict.fromkeys(("keep_case", "drop_duplicates", "join_phrases", "sudachi"), _FLAG),
    numbers=_TEXT,
    stop_words=_list_of(_TEXT),
)
_TRAINING = _record_of(
    settings=_TABLE,
    reading=_READING,
    repeatable=_FLAG,
    **dict.fromkeys(("corpus_hash", "software"), _TEXT),
    **dict.fromkeys(("corpus_words", "corpus_documents", "seconds"), _AMOUNT),
    estimated_seconds=_AMOUNT | {"exclusiveMinimum": 0},
    held_out_sentences=_list_of(_AMOUNT | {"type": "integer"}),
    losses=_TABLE | {"additionalProperties": _list_of(_AMOUNT) | {"minItems": 1}},
    moments=_list_of(_AMOUNT | {"maximum": 1}),
    neighbours=_list_of(_TABLE | {"additionalProperties": _list_of(_TEXT)}),
)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent bundle")


def _are_words(words: Any) -> bool:
    return isinstance(words, list) and bool("".join(words).encode() or not words)


def checked_corpus(corpus: Corpus) -> Corpus:
    """The trainer reads these arrays with no bounds checks."""
    for starts, end in (
        (corpus.sentence_starts, corpus.n_tokens),
        (corpus.document_starts, corpus.n_sentences),
    ):
        require(starts.dtype == np.int64 and starts.ndim == 1 and starts[0] == 0 and starts[-1] == end)
        require((starts >= 0).all() and (np.diff(starts) > 0).all())
    require(_are_words(corpus.words) and _are_words(corpus.notes) and len(corpus.ids) == len(corpus.words))
    require(
        corpus.tokens.dtype == np.int32 and corpus.tokens.ndim == 1 and corpus.frequencies.dtype == np.int64
    )
    require(0 <= corpus.tokens.min() <= corpus.tokens.max() < len(corpus.words))
    require(np.array_equal(count_ids(corpus.tokens, len(corpus.words)), corpus.frequencies))
    require((np.diff(corpus.frequencies) <= 0).all() and corpus.frequencies[-1] > 0)
    require(corpus.text.dtype == np.uint8 and corpus.text.ndim == 1 and corpus.text_spans.dtype == np.int64)
    require(corpus.text_spans.shape == (corpus.n_sentences, 2))
    require((np.diff(corpus.text_spans.ravel(), prepend=0, append=len(corpus.text)) >= 0).all())
    require(len(corpus.documents) == corpus.n_documents and NAME in corpus.documents)
    return replace(
        corpus, documents=corpus.documents.astype("str").fillna("").rename(columns=str).reset_index(drop=True)
    )


def checked_model(model: Model) -> Model:
    size, training = len(model.words), model.training
    require(_are_words(model.words) and _are_words(model.notes) and len(model.ids) == size)
    require(model.vectors.shape == (size, model.dimensions) and model.dimensions > 0)
    for array, ndim in (
        (model.vectors, 2),
        (model.output_vectors, 2),
        (model.subwords, 2),
        (model.snapshots, 3),
    ):
        if array is not None:
            require(array.dtype.kind == "f" and array.ndim == ndim and array.shape[-1] == model.dimensions)
            require(-1e18 < float(array.min()) <= float(array.max()) < 1e18)  # so also its squares are finite
    require(model.output_vectors is None or len(model.output_vectors) == size)
    require(model.counts is None or (model.counts.shape == (size,) and model.counts.dtype.kind == "i"))
    require(
        isinstance(training, dict)
        and (model.snapshots is None or len(model.snapshots) == len(training["moments"]))
    )
    require(model.side in SIDES)
    if training:
        _check_training(training, model)
    if model.derivation:
        _check_derivation(model.derivation, model)
    return model


def _check_derivation(derivation: Derivation, model: Model) -> None:
    require(not model.training and derivation.removals and derivation.side in SIDES)
    "".join(astuple(derivation.original)).encode()  # only text, and no half characters
    require(isinstance(derivation.training, dict))
    if derivation.training:
        _check_training(derivation.training, model)
    for removal in derivation.removals:
        require(removal.method in REMOVAL_METHODS and removal.axis_method in (None, *AXIS_METHODS))
        require(removal.pairs and _are_words([pole for pair in removal.pairs for pole in pair]))
        for cosines, size in ((removal.direction, model.dimensions), (removal.leans, len(model.words))):
            if cosines is not None:
                require(cosines.dtype.kind == "f" and cosines.shape == (size,))
                require((np.abs(cosines) < 1.001).all())


def _check_training(training: dict[str, Any], model: Model) -> None:
    from jsonschema import Draft202012Validator

    json.dumps(training, ensure_ascii=False, allow_nan=False).encode()  # no NaN, and no half characters
    Draft202012Validator(_TRAINING).validate(training)
    ReadOptions(**training["reading"])
    settings = Settings(**training["settings"])
    require(asdict(settings) == training["settings"])
    watched = training["neighbours"]
    require(len(watched) == len(training["moments"]))
    require(all(near.keys() == watched[0].keys() for near in watched))
    corpus = model.corpus
    if corpus is not None:
        require(corpus.words[: corpus.vocabulary_size(settings.min_count)] == model.words)
        require(all(sentence < corpus.n_sentences for sentence in training["held_out_sentences"]))
