"""What the Bias page is asked, and what every view says about the answer."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd
import streamlit as st

from explorer.analysis import axes
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, quoted
from explorer.ui import components, safe, session, url, widgets
from explorer.ui.views import list_picker
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

MOST_ROWS = 40
_scores = lru_cache(maxsize=64)(axes.axis_scores)


@dataclass(frozen=True)
class Question:
    current: session.Current
    pairs: axes.Pairs
    words: list[str]
    title: str
    sources: list[str]
    method: str = "mean"

    @property
    def poles(self) -> tuple[str, str]:
        return axes.pole_names(self.current.model, self.pairs)

    def every_score(self) -> pd.DataFrame:
        return _scores(self.current.model, tuple(self.pairs), method=self.method)

    def scores(self) -> pd.DataFrame:
        return _scores(self.current.model, tuple(self.pairs), tuple(self.words), method=self.method)


def measured(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["verdict"] != axes.TOO_LITTLE]


def shown(table: pd.DataFrame) -> pd.DataFrame:
    """Of a long list, the two ends."""
    ranked = measured(table).sort_values("score", ascending=False)
    return (
        ranked
        if len(ranked) <= MOST_ROWS
        else pd.concat([ranked.head(MOST_ROWS // 2), ranked.tail(MOST_ROWS // 2)])
    )


def tally(table: pd.DataFrame, poles: tuple[str, str], *, with_chance: bool = True) -> str:
    verdicts = measured(table)["verdict"]
    if (verdicts == axes.UNKNOWN).all():
        return (
            f"{counted(len(verdicts), 'word')} between {quoted(poles[1])} "
            f"and {quoted(poles[0])}. Their uncertainty is unknown."
        )
    a, b = (int((verdicts == f"leans {pole}").sum()) for pole in poles)
    chance = f" Chance alone would flag up to {max(1, round(0.05 * len(verdicts)))}." * with_chance
    return (
        f"Of {counted(len(verdicts), 'word')}, {a} {'leans' if a == 1 else 'lean'} "
        f"{quoted(poles[0])} and {b} {quoted(poles[1])}.{chance}"
    )


def too_little(question: Question) -> None:
    safe.notice(
        f"There is too little data: none of these words is used the {MEASURABLE} times that a lean needs.",
        "warning",
    )
    if words := axes.measurable_words(question.current.model, question.pairs):
        components.clickable("measurable", "chips", words, "These can be measured:")
        st.button(
            "Use these words",
            on_click=url.write,
            kwargs={"list": list_picker.OWN, "list_text": ", ".join(words)},
        )


def pole_warnings(question: Question, *, band: bool = True) -> list[str]:
    model = question.current.model
    dropped = axes.usable_pairs(model, question.pairs)[1]
    warnings = [f"{counted(len(dropped), 'pair')} left out: {' '.join(dropped[:3])}"] if dropped else []
    if model.counts is None:
        return warnings
    sides = [
        {word: model.count(word) or 0 for word in side} for side in axes.pole_words(model, question.pairs)
    ]
    if rare := [f"{quoted(word)} ({n})" for side in sides for word, n in side.items() if n < MEASURABLE]:
        warnings.append(
            f"Rare pole words make a noisy axis. Seen under {MEASURABLE} times: {', '.join(rare[:6])}."
        )
    (fewer, less), (more, most) = sorted(
        zip((sum(side.values()) for side in sides), question.poles, strict=True)
    )
    if more >= 3 * max(1, fewer):
        advice = " That alone can shift every word, so compare with the grey band." * band
        warnings.append(
            f"{quoted(most)} appears {more / max(1, fewer):.0f} times as often as {quoted(less)}.{advice}"
        )
    return warnings


@lru_cache(maxsize=32)
def _missing(model: Model, words: tuple[str, ...]) -> list[str]:
    return [why_missing(word, model) for word in words if word not in model]


def left_out(question: Question, table: pd.DataFrame) -> None:
    model, rare = question.current.model, table[table["verdict"] == axes.TOO_LITTLE]
    lines = [
        f"{quoted(row.word)} appears {counted(int(row.count), 'time')}, too few to measure."
        for row in rare.itertuples()
    ]
    lines += _missing(model, tuple(question.words))
    if lines:
        with st.expander(f"{counted(len(lines), 'word')} left out"):
            widgets.bullets(lines[:400])
