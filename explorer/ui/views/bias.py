"""The Bias page's pictures of words on an axis: the list, the scan, two axes, and the placebo."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis import axes, placebo
from explorer.analysis.word_lists import parse_pairs
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, duration, quoted
from explorer.ui import components, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import axis_figure, reach_of, two_axes_figure
from explorer.ui.views import list_picker
from explorer.ui.views.bias_evidence import evidence_card
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

MOST_ROWS = 40
_scores = lru_cache(maxsize=64)(axes.axis_scores)
_scan = lru_cache(maxsize=16)(axes.scan)
_CAVEAT = (
    "This describes word use in a text, not people or beliefs. A text that criticises a stereotype can score like "
    "one that repeats it. A two-ended axis leaves out other genders."
)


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


def tally(table: pd.DataFrame, poles: tuple[str, str]) -> str:
    verdicts = measured(table)["verdict"]
    if (verdicts == axes.UNKNOWN).all():
        return (
            f"{counted(len(verdicts), 'word')} between {quoted(poles[1])} "
            f"and {quoted(poles[0])}. Their uncertainty is unknown."
        )
    a, b = (int((verdicts == f"leans {pole}").sum()) for pole in poles)
    return (
        f"Of {counted(len(verdicts), 'word')}, {a} {'leans' if a == 1 else 'lean'} "
        f"{quoted(poles[0])} and {b} {quoted(poles[1])}. "
        f"Chance alone would flag up to {max(1, round(0.05 * len(verdicts)))}."
    )


def main(question: Question) -> None:
    table = question.scores()
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if measured(table).empty:
            _too_little(question)
        else:
            pins.finding(tally(table, question.poles))
            figure = axis_figure(shown(table), question.poles, selected=url.read("word", ""))
            components.figure("axis", figure, question.title, table)
            if len(measured(table)) > MOST_ROWS:
                st.caption(f"The {MOST_ROWS // 2} at each end are shown; the CSV has all.")
        if len(measured(table)) < min(10, len(question.words) / 2):
            label = "Few of these words are in your text. Scan its own vocabulary"
            st.button(
                label, type="tertiary", icon=":material/search:", on_click=url.write, kwargs={"view": "scan"}
            )
    with side:
        _beside(question, table)


def _too_little(question: Question) -> None:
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


def _beside(question: Question, table: pd.DataFrame | None = None) -> None:
    current = question.current
    hint = f"Click a word, or type one, for its {'passages' if current.model.corpus else 'neighbours'}"
    search: dict[str, Any] = {
        "icon": ":material/search:",
        "label_visibility": "collapsed",
        "placeholder": hint,
    }
    if st.text_input("Word", **search, **url.linked("word", "")):
        evidence_card(current, question.pairs, question.method)
    results.replica_status(
        current, "A word leans if its line, a 95% range from ten retrainings, stays clear of zero."
    )
    pins.caption(
        "The grey band shows how large a lean is usual: it holds nine in ten words that are used about as often."
    )
    for warning in pole_warnings(question):
        safe.notice(warning, "warning")
        pins.keep(warning)
    if table is not None:
        left_out(question, table)
    pins.caption(_CAVEAT)
    safe.text(" ".join(question.sources), "caption")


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


def scan(question: Question) -> None:
    table = _scan(question.current.model, tuple(question.pairs), method=question.method)
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if table.empty:
            safe.notice(
                f"There is too little data: no word is used the {MEASURABLE} times that a lean needs.",
                "warning",
            )
            return
        pins.finding("The words that lean most, ranked by the cautious end of their range.")
        pins.cite(
            "The scan ranks the measurable words among the 50,000 most frequent, with no correction for their number."
        )
        components.figure(
            "axis",
            axis_figure(table, question.poles, selected=url.read("word", "")),
            "Words that lean most",
            table,
        )
        pins.caption("Among thousands of words some lean by chance.")
        if question.current.model.training:
            words = {"view": "placebo", "list": list_picker.OWN, "list_text": ", ".join(table["word"])}
            st.button("Test these words against a placebo", on_click=url.write, kwargs=words)
    with side:
        _beside(question)


def two_axes(question: Question, second: list_picker.Chosen) -> None:
    model, up = question.current.model, parse_pairs(second.text)
    other = Question(question.current, up, question.words, "", [])
    scores = question.scores()
    poles = {
        word for pairs in (question.pairs, up) for side in axes.pole_words(model, pairs) for word in side
    }
    words = [word for word in measured(scores)["word"] if word not in poles]
    if not words:
        _too_little(question)
        return
    table = axes.two_axes(model, question.pairs, up, words)
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        components.figure(
            "two_axes",
            two_axes_figure(table, question.poles, other.poles),
            f"{question.title}, two axes",
            table,
        )
        pins.caption("On the dotted line, a word scores the same on both axes.")
        results.replica_status(question.current)
        left_out(question, scores)
    with side:
        if warnings := [*pole_warnings(other, band=False), *pole_warnings(question, band=False)]:
            safe.notice(" ".join(warnings), "warning")
        rows = [
            [
                {"words": [row.word]},
                f"{row.x:.2f}",
                f"{row.y:.2f}",
                widgets.with_range(row.gap, row.low, row.high),
            ]
            for row in table.head(6).itertuples()
        ]
        components.table(
            "gaps",
            "Largest gaps between two axes",
            ["Largest gaps", *(" – ".join(each.poles) for each in (question, other)), "Gap"],
            rows,
        )
        if url.read("word", ""):
            options = {"first": "First axis", "second": "Second axis"}
            chosen = (
                question
                if widgets.choice("Evidence for", "for", options, label_visibility="collapsed") == "first"
                else other
            )
            evidence_card(question.current, chosen.pairs)


def chance(question: Question) -> None:
    current, model = question.current, question.current.model
    pairs = placebo.plain_pairs(model, question.pairs)
    safe.text(
        "A placebo swaps the poles in a random half of the documents and trains again. Any lean in it is chance."
    )
    label = f"Run the placebo (about {duration(4 * model.training['seconds'])})"
    if (
        everyone := results.table(current, "placebo", {"pairs": pairs, "side": current.side}, button=label)
    ) is None:
        return
    question = replace(question, words=[*question.words, *model.known([url.read("word", "")])])
    real = shown(question.scores())
    fake = measured(everyone.set_index("word").reindex(real["word"]).dropna(subset="score").reset_index())
    if fake.empty:
        _too_little(question)
        return
    reach = reach_of(real, fake)
    for column, name, table, poles in zip(
        st.columns(2, gap="medium"),
        ("Your text", "Placebo"),
        (real, fake),
        (question.poles, pairs[0]),
        strict=True,
    ):
        with column:
            pins.finding(f"{name}. {tally(table, poles).partition(' Chance')[0]}")
            components.figure(
                name.replace(" ", "_"),
                axis_figure(table, poles, reach=reach),
                f"{question.title}, {name}",
                table,
            )
    in_text, in_placebo = (
        (measured(table)["verdict"] != axes.UNCLEAR).mean()
        for table in (_scores(model, tuple(question.pairs), method=question.method), everyone)
    )
    pins.caption(
        f"Of all {len(measured(everyone)):,} measurable words, "
        f"{in_text:.1%} lean in your text, and {in_placebo:.1%} in the placebo."
    )
    pins.cite(
        "The placebo swapped each pole word with its partner in a random half of the text, and was trained alike."
    )
    left_out(question, question.scores())
