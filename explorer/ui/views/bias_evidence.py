"""One word's lean in words, and the passages and documents behind it."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import axes, contexts
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import Passage, document_name, passages, passages_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, quoted
from explorer.ui import components, job_view, pins, safe, session, widgets
from explorer.ui.word_card import more_passages, word_card


def lean_in_words(row: Any, poles: tuple[str, str]) -> str:
    word, (toward, away) = quoted(row.word), map(quoted, poles if row.score > 0 else poles[::-1])
    if row.verdict == axes.TOO_LITTLE:
        why = (
            f"appears {counted(int(row.count), 'time')}"
            if row.count < MEASURABLE
            else "or its poles appear in few halves of the corpus"
        )
        return f"{word} {why}, too few to measure."
    if row.verdict == axes.UNKNOWN:
        return f"{word} lies nearer {toward} than {away}: {row.score:.2f}. The uncertainty is unknown."
    if row.verdict == axes.UNCLEAR:
        return f"No clear lean. Other samples of your documents put {word} on either side. That does not show it is neutral."
    beyond = row.low > row.band_middle if row.score > 0 else row.high < row.band_middle
    return (
        f"In this text {word} is used more like {toward} than {away}: "
        f"{row.score:.2f} (plausible range {row.low:.2f} to {row.high:.2f}). "
        f"That is {'' if beyond else 'not clearly '}further than a typical word that is used as often."
    )


def evidence_card(current: session.Current, pairs: axes.Pairs, method: str = "mean") -> None:
    model, poles = current.model, axes.pole_names(current.model, pairs)

    def evidence(word: str) -> None:
        (row,) = axes.axis_scores(model, pairs, [word], method=method).itertuples()
        pins.finding(lean := lean_in_words(row, poles), "plain")
        _before(current, pairs, word, method)
        if model.corpus is None:
            return
        sides = axes.pole_words(model, pairs)
        found = contexts.evidence(model.corpus, word, *sides)
        pins.caption(ratio := _ratio_in_words(found, poles))
        pins.cite("Counts near the poles follow Valentini et al. (2023), within ten words and one sentence.")
        names = [
            quoted(name) + " and the like" * (len(side) > 1) for name, side in zip(poles, sides, strict=True)
        ]
        _passages(model.corpus, found, word, dict(zip(names, sides, strict=True)), [lean, ratio])
        _documents(current, model.corpus, found, word, names, row.score > 0)

    word_card(model, instead=evidence)


def _before(current: session.Current, pairs: axes.Pairs, word: str, method: str) -> None:
    """For a model that was retrained without some documents: the lean with them."""
    library = session.library()
    if (
        item := library.models.find(library.models.item(current.id).manifest.get("retrained_from"))
    ) and not item.problem:
        for row in axes.axis_scores(library.model(item.id), pairs, [word], method=method).itertuples():
            pins.finding(
                f"With all the documents it was {widgets.with_range(row.score, row.low, row.high)}.", "plain"
            )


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


def _ratio_in_words(found: contexts.Evidence, poles: tuple[str, str]) -> str:
    if not any(map(len, found.sentences)):
        return "It never stands within ten words of either pole, so any lean comes from the company that it keeps."
    flip, (a, b) = found.ratio < 1, map(quoted, poles[::-1] if found.ratio < 1 else poles)
    ratio, low, high = (
        (1 / found.ratio, 1 / found.high, 1 / found.low) if flip else (found.ratio, found.low, found.high)
    )
    # Resampling cannot vary a count of zero, so its range would mislead.
    if min(map(len, found.sentences)) == 0:
        never = quoted(poles[int(len(found.sentences[1]) == 0)])
        return f"It never stands within ten words of {never}, so the two cannot be compared by counting."
    return (
        f"Within ten words, it is {ratio:.1f} times as likely near {a} as near {b} "
        f"(range {low:.1f} to {high:.1f}). Counts can disagree with the vectors."
    )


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
        if current.model.training and st.button(
            f"Retrain without {it}", help="As a new model. This one stays."
        ):
            name = f"{current.name[:60]}, without {counted(len(driving), 'document')} on {word}"
            job = session.submit(
                "train",
                name,
                corpus=current.corpus_id,
                name=name,
                settings=current.model.settings,
                rule={"without": driving["document"].tolist()},
                retrained_from=current.id,
            )
            job_view.await_model(job)
            st.rerun()
