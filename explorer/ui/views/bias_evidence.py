"""One word's lean in words, and the passages and documents behind it."""

from typing import Any

import numpy as np
import streamlit as st

from explorer.analysis import axes, contexts
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import document_name, passages, passages_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, quoted
from explorer.ui import components, job_view, safe, session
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
        return (
            f"{word} lies nearer {toward} than {away}, by {abs(row.score):.2f}. The uncertainty is unknown."
        )
    if row.verdict == axes.UNCLEAR:
        return f"No clear lean. Other samples of your documents put {word} on either side. That does not show it is neutral."
    low, high = sorted([abs(row.low), abs(row.high)])
    beyond = row.low > row.band_middle if row.score > 0 else row.high < row.band_middle
    return (
        f"In this text {word} is used more like {toward} than {away}: "
        f"{abs(row.score):.2f} (plausible range {low:.2f} to {high:.2f}). "
        f"That is {'' if beyond else 'not clearly '}more than a typical word of similar frequency."
    )


def evidence_card(current: session.Current, pairs: axes.Pairs, method: str = "mean") -> None:
    model, poles = current.model, axes.pole_names(current.model, pairs)

    def evidence(word: str) -> None:
        (row,) = axes.axis_scores(model, pairs, [word], method=method).itertuples()
        safe.text(lean_in_words(row, poles))
        if model.corpus is None:
            return
        sides = axes.pole_words(model, pairs)
        found = contexts.evidence(model.corpus, word, *sides)
        safe.text(_ratio_in_words(found, poles), "caption")
        if not any(map(len, found.sentences)):
            st.html(safe.render("passages", passages(model.corpus, word, limit=4)))
            return
        limit = 2 + st.session_state.get("evidence", {}).get(word, 0)
        columns = [
            (
                f"Near {quoted(name)}: {len(at):,}",
                passages_from(model.corpus, np.unique(at), [word, *side], limit=limit),
            )
            for name, side, at in zip(poles, sides, found.sentences, strict=True)
        ]
        st.html(safe.render("side_by_side", columns[::-1]))  # as on the axis
        if any(len(np.unique(at)) > limit for at in found.sentences):
            more_passages(evidence={word: limit + 3})
        _documents(current, model.corpus, found, word, poles, row.score > 0)

    word_card(model, instead=evidence)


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
    poles: tuple[str, str],
    first: bool,
) -> None:
    driving = contexts.driving_documents(found, first)
    if driving.empty or corpus.n_documents <= len(driving):
        return
    with st.expander("Documents that drive the lean"):
        rows = [
            [document_name(corpus, d.document), d.near_second, d.near_first] for d in driving.itertuples()
        ]
        components.table(
            "driving",
            f"Documents that drive {word}",
            ["Document", *(f"Near {quoted(pole)}" for pole in poles[::-1])],
            rows,
        )
        if current.model.training and st.button(f"Retrain without {'it' if len(driving) == 1 else 'these'}"):
            name = f"{current.name[:60]}, without {counted(len(driving), 'document')} on {word}"
            request = {"settings": current.model.settings, "rule": {"without": driving["document"].tolist()}}
            job_view.await_model(
                session.submit("train", name, corpus=current.corpus_id, name=name, **request)
            )
            st.rerun()
