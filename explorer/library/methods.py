"""A methods paragraph, written from the manifests."""

import re
import tomllib
from pathlib import Path
from typing import Any

from explorer.corpus.catalogue import catalogue
from explorer.library.library import Library
from explorer.phrasing import counted, listed, quoted
from explorer.training.replicas import BLOCKS, REPLICAS, has_enough_documents
from explorer.training.settings import SETTINGS

_WORKS = tomllib.loads(Path(__file__).with_name("references.toml").read_text("utf-8"))


def describe(library: Library, id: str, side: str = "input") -> str:
    item = library.models.item(id)
    manifest, name = item.manifest, quoted(item.name)
    if not (training := manifest["training"]):
        entry = catalogue().get(manifest.get("sample", ""))
        origin = f" ({entry.source})" if entry else ""
        size = f"{counted(manifest['words'], 'word')} in {counted(manifest['dimensions'], 'dimension')}"
        return " ".join(
            [
                f"The vectors {name}{origin} hold {size}, and were examined in Word2Vec Explorer {manifest['version']}.",
                *manifest["notes"],
            ]
        )
    corpus, s = library.corpora.find(manifest.get("corpus")), training["settings"]
    entry = catalogue().get(corpus.manifest.get("sample", "")) if corpus else None
    source = (quoted(corpus.name) if corpus else "a corpus") + (f", from {entry.source}" if entry else "")
    objective = SETTINGS["objective"].choices[
        s["objective"]
    ].lower() + f" with {s['negatives']} negatives" * (s["objective"] == "negative-sampling")
    sentences = [
        f"The model {name} was trained on {source} ({counted(training['corpus_documents'], 'document')}, "
        f"{counted(training['corpus_words'], 'word')}; SHA-256 {training['corpus_hash'][:12]}).",
        corpus.manifest.get("part_of", "") if corpus else "",
        _preprocessing(training["reading"]),
        f"Training used {'CBOW' if s['architecture'] == 'cbow' else 'skip-gram'} and {objective} (Mikolov et al. 2013)"
        f"{', with fastText subwords (Bojanowski et al. 2017)' * s['subwords']}: "
        f"{s['dimensions']} dimensions, window {s['window']}, "
        f"minimum count {s['min_count']}, subsampling {s['subsample']:g}, {counted(s['epochs'], 'epoch')}, learning rate "
        f"{s['learning_rate']:g} and seed {s['seed']}, "
        f"on {counted(s['threads'], 'thread')}, in Word2Vec Explorer {manifest['version']} "
        f"with {training['software']}.",
        f"{counted(held, 'sentence was', 'sentences were')} held out."
        if (held := len(training["held_out_sentences"]))
        else "",
        "The run is exactly repeatable on the same kind of processor."
        if training["repeatable"]
        else "With several threads, the run is not exactly repeatable.",
    ]
    if side != "input":
        sentences.append(
            "Results use the output vectors."
            if side == "output"
            else "Results use the mean of the input and output vectors."
        )
    if (model := library.model(id)).replicas:
        units = (
            "documents"
            if model.corpus is None or has_enough_documents(model.corpus)
            else f"{BLOCKS} contiguous blocks of text"
        )
        sentences.append(
            f"Stability comes from {REPLICAS} retrainings on random halves of the {units}; a 95% interval is the score "
            "± t(0.975, n) times the root mean square distance of the n retrainings' scores from it."
        )
    return " ".join(filter(None, sentences))


def _preprocessing(options: dict[str, Any]) -> str:
    steps = [
        "case was kept" if options["keep_case"] else "words were lower-cased",
        {"keep": "", "merge": "numbers were merged into one word", "drop": "numbers were removed"}[
            options["numbers"]
        ],
        f"stop words were removed ({listed(options['stop_words'], 8)})"
        if options["stop_words"]
        else "no stop words were removed",
        "duplicate documents were dropped" * options["drop_duplicates"],
        "frequent phrases were joined" * options["join_phrases"],
    ]
    splitter = "ICU and Sudachi" if options["sudachi"] else "ICU"
    return (
        "Text was normalised (NFKC) and split into sentences and "
        f"words with {splitter}; {'; '.join(filter(None, steps))}."
    )


def references_in(text: str) -> list[str]:
    return [
        reference
        for author, years in _WORKS.items()
        for year, reference in years.items()
        if re.search(rf"\b{author}(,| et al\.| and)[^().;]* \(?{year}", text)
    ]
