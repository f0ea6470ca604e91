"""One word's lean in words, and the passages and documents behind it."""

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import axes, contexts
from explorer.analysis.bias_findings import lean_in_words, ratio_in_words
from explorer.corpus.corpus import Corpus
from explorer.corpus.parts import Rule
from explorer.corpus.passages import Passage, document_name, passages, passages_from
from explorer.jobs.kinds.training import Train
from explorer.phrasing import counted, quoted
from explorer.ui import components, job_view, pins, safe, session, widgets
from explorer.ui.word_card import more_passages, word_card


def evidence_card(current: session.Current, pairs: axes.Pairs, method: str) -> None:
    model = current.model
    poles = axes.pole_names(model, pairs)

    def evidence(word: str) -> None:
        (row,) = axes.axis_scores(model, pairs, [word], method=method).itertuples()
        lean = lean_in_words(row, poles)
        pins.finding(lean, "plain")
        _with_all_documents(current, pairs, word, method)
        if model.corpus is None:
            return
        sides = axes.pole_words(model, pairs)
        found = contexts.evidence(model.corpus, word, *sides)
        names = [_side_name(pole, words) for pole, words in zip(poles, sides, strict=True)]
        ratio = ratio_in_words(found, names)
        pins.caption(ratio)
        pins.cite("Counts near the poles follow Valentini et al. (2023), within ten words and one sentence.")
        _passages(model.corpus, found, word, dict(zip(names, sides, strict=True)), [lean, ratio])
        _documents(current, model.corpus, found, word, names, row.score > 0)

    word_card(model, instead=evidence)


def _side_name(pole: str, words: tuple[str, ...]) -> str:
    return f"{quoted(pole)} and the like" if len(words) > 1 else quoted(pole)


def _first_model(id: str) -> str:
    """The one that had all the documents, however many times it has been retrained without some since."""
    item = session.library().models.get(id)
    if item is None or item.manifest.retrained_from is None:
        return id
    return item.manifest.first_model or _first_model(item.manifest.retrained_from)


def _with_all_documents(current: session.Current, pairs: axes.Pairs, word: str, method: str) -> None:
    """For a model that was retrained without some documents: the same figure in the model that had them."""
    library, first = session.library(), _first_model(current.id)
    if first == current.id:
        return
    item = library.models.find(first)
    if item is None or item.problem:
        st.caption(
            "The model with all the documents is no longer in the library, so the two cannot be compared."
        )
        return
    same_pairs = list(axes.usable_pairs(current.model, pairs)[0])
    table = axes.axis_scores(library.model(first, current.side), same_pairs, [word], method=method)
    for row in table.itertuples():
        pins.finding(
            f"With all the documents it was {widgets.with_range(row.score, row.low, row.high)}.", "plain"
        )
        pins.cite_model(first, current.side)


def _passages(
    corpus: Corpus,
    found: contexts.Evidence,
    word: str,
    sides: dict[str, tuple[str, ...]],
    findings: list[str],
) -> None:
    met = {name: at for name, at in zip(sides, found.sentences, strict=True) if len(at)}

    def quotes(limit: int) -> dict[str, list[Passage]]:
        near = {
            name: passages_from(corpus, np.unique(met[name]), [word, *sides[name]], limit=limit, margin=70)
            for name in reversed(met)  # as on the axis
        }
        return near or {"neither": passages(corpus, word, limit=2 * limit)}

    def as_table(limit: int) -> pd.DataFrame:
        rows = [(name, each, each.document) for name, near in quotes(limit).items() for each in near]
        return pd.DataFrame(rows, columns=["Near", "Passage", "Document"])

    def as_text() -> pd.DataFrame:
        table = as_table(500)
        return table.assign(Passage=[each.text for each in table["Passage"]])

    limit = 2 + st.session_state.get("evidence", {}).get(word, 0)
    columns = [
        (f"Near {name}" + (f": {len(met[name]):,}" if met else ""), near)
        for name, near in quotes(limit).items()
    ]
    st.html(safe.render("side_by_side", columns))
    with st.container(horizontal=True, vertical_alignment="center"):
        if any(len(np.unique(at)) > limit for at in met.values()):
            more_passages(evidence={word: limit + 3})
        title = f"Passages with {word}"
        components.toolbar("evidence", title, as_text, shown=lambda: as_table(limit), findings=findings)


def _documents(
    current: session.Current,
    corpus: Corpus,
    found: contexts.Evidence,
    word: str,
    names: list[str],
    first: bool,
) -> None:
    # So few that most of the corpus is left without them.
    driving = contexts.driving_documents(found, first, min(5, max(1, corpus.n_documents // 5)))
    if driving.empty or corpus.n_documents == 1:
        return
    with st.expander("Documents that drive the lean"):
        share = np.diff(corpus.document_bounds)[driving["document"]].sum() / corpus.n_tokens
        it = "it" if len(driving) == 1 else "these"
        st.caption(
            f"Leaving {it} out would even up the two counts most, and take away {share:.1%} of the text."
        )
        rows = [
            [document_name(corpus, d.document), d.near_second, d.near_first] for d in driving.itertuples()
        ]
        headings = ["Document", *(f"Near {name}" for name in names[::-1])]
        components.table("driving", f"Documents that drive {word}", headings, rows)
        if current.model.record and st.button(
            f"Retrain without {it}", help="As a new model. This one stays."
        ):
            _retrain(current, word, driving["document"].tolist())


def _retrain(current: session.Current, word: str, documents: list[int]) -> None:
    name = f"{current.name[:60]}, without {counted(len(documents), 'document')} on {word}"
    training = Train(
        corpus=current.corpus_id,
        name=name,
        settings=vars(current.model.record_for("Retraining").settings),
        rule=Rule(without=documents),
        retrained_from=current.id,
        first_model=_first_model(current.id),
    )
    job_view.await_model(session.submit(training))
    st.rerun()
