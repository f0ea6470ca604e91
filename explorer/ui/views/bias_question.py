"""What the Bias page is asked, and what every view says about the answer."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from explorer.analysis import axes, bias_findings
from explorer.analysis.suggestions import he_and_she
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted
from explorer.ui import components, controls, pins, safe, session, url, widgets
from explorer.ui.places import Address, Typed
from explorer.ui.views import list_picker
from explorer.ui.views.list_picker import Chosen
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

MOST_ROWS = 40
_METHOD = Address("method", "mean")
_scores = cached(axes.axis_scores)


@dataclass(frozen=True)
class Choices:
    axis: Chosen
    second: Chosen | None
    words: Chosen | None
    method: str


@dataclass(frozen=True)
class Question:
    current: session.Current
    pairs: axes.Pairs
    second_pairs: axes.Pairs  # empty but for Two axes
    words: list[str]
    method: str
    title: str
    sources: list[str]

    @property
    def model(self) -> Model:
        return self.current.model

    @property
    def poles(self) -> tuple[str, str]:
        return axes.pole_names(self.model, self.pairs)

    def every_score(self) -> pd.DataFrame:
        return _scores(self.model, tuple(self.pairs), method=self.method)

    def scores(self) -> pd.DataFrame:
        return _scores(self.model, tuple(self.pairs), tuple(self.words), method=self.method)


def choose(current: session.Current, *, second_axis: bool, words: bool) -> Choices:
    axis = _choose_axis(current)
    second = _choose_second_axis(axis) if second_axis else None
    method = "mean"
    has_several_pairs = any(len(each.text.strip().splitlines()) > 1 for each in (axis, second) if each)
    if has_several_pairs or _METHOD.read() == "pca":  # for one pair, both give the same axis
        tip = "The axis is the mean of the pairs' differences, or their first principal component."
        method = controls.buttons("Join pairs by", _METHOD, {"mean": "Mean", "pca": "PCA"}, help=tip)
    return Choices(axis, second, list_picker.pick("lists", "Words", "list") if words else None, method)


def _choose_axis(current: session.Current) -> Chosen:
    pair = he_and_she(current.model)
    if pair == ("he", "she"):
        return list_picker.pick("axes", "Axis", "axis")
    draft = Typed("axis_text", ", ".join(pair or ()), scope=current.id)  # in this model's language
    return list_picker.pick("axes", "Axis", "axis", default=list_picker.OWN, draft=draft)


def _choose_second_axis(first: Chosen) -> Chosen:
    default = list_picker.OWN if url.holds("second_text") else "doctor – nurse"
    draft = Typed("second_text", "rich, poor", scope="lists")
    is_the_first = first.saved is not None and url.read("second", "") == first.saved.id
    return list_picker.pick(
        "axes", "Second axis", "second", default=default, draft=draft, editable=not is_the_first
    )


def editors(choices: Choices) -> None:
    list_picker.editor("axes", "axis", choices.axis)
    if choices.second:
        list_picker.editor("axes", "second", choices.second)
    if choices.words:
        list_picker.editor("lists", "list", choices.words)


def asked(current: session.Current, choices: Choices) -> Question:
    """It also tells a pin how the axis was built. An axis that has been removed raises `RemovedAxis`."""
    parts = {"Axis": choices.axis, "Second axis": choices.second, "List": choices.words}
    title = f"{choices.words.name if choices.words else 'Words'} on {choices.axis.name}"
    if choices.method == "pca":
        title += ", by PCA"
    question = Question(
        current=current,
        pairs=parse_pairs(choices.axis.text),
        second_pairs=parse_pairs(choices.second.text) if choices.second else [],
        words=parse_words(choices.words.text) if choices.words else [],
        method=choices.method,
        title=title,
        sources=[f"{part}: {chosen.source}." for part, chosen in parts.items() if chosen and chosen.source],
    )
    for pairs in filter(None, (question.pairs, question.second_pairs)):
        axes.usable_pairs(current.model, pairs)
        pins.cite(bias_findings.axis_method(current.model, pairs, question.method))
    pins.cite(*question.sources)
    return question


def shown(table: pd.DataFrame) -> pd.DataFrame:
    """Of a long list, the two ends."""
    ranked = axes.measured(table).sort_values("score", ascending=False)
    if len(ranked) <= MOST_ROWS:
        return ranked
    return pd.concat([ranked.head(MOST_ROWS // 2), ranked.tail(MOST_ROWS // 2)])


def say_if_cut(table: pd.DataFrame) -> None:
    if len(axes.measured(table)) > MOST_ROWS:
        pins.caption(f"The {MOST_ROWS // 2} words at each end are shown; the CSV has all.")


def too_little(question: Question) -> None:
    if not question.words:
        safe.notice("Type some words above.")
    elif (question.scores()["count"] >= MEASURABLE).any():
        safe.notice(
            "There is too little data: the poles or these words are too rare to measure a lean.", "warning"
        )
    elif question.scores().empty:
        safe.notice("The model has none of these words.", "warning")
    else:
        safe.notice(
            f"There is too little data: none of these words is used the {MEASURABLE} times that a lean needs.",
            "warning",
        )
    if words := axes.measurable_words(question.model, question.pairs):
        components.clickable("measurable", "chips", words, "These are used often enough:")
        st.button("Use these words", on_click=list_picker.use_words, args=(words,))


def warn_of_poles(model: Model, pairs: axes.Pairs, *, band: bool = True) -> None:
    warning = " ".join(bias_findings.pole_warnings(model, pairs, band=band))
    if warning:
        safe.notice(warning, "warning")
        pins.keep(warning)


def offer_the_scan(question: Question) -> None:
    if len(axes.measured(question.scores())) < min(10, len(question.words) / 2):
        label = "Few of these words are in your text. Scan its own vocabulary"
        st.button(
            label, type="tertiary", icon=":material/search:", on_click=url.choose, kwargs={"view": "scan"}
        )


@cached
def _missing(model: Model, words: tuple[str, ...]) -> list[str]:
    return [why_missing(word, model) for word in words if word not in model]


def left_out(question: Question) -> None:
    table = question.scores()
    lines = [
        bias_findings.why_unmeasured(row) for row in table[table["verdict"] == axes.TOO_LITTLE].itertuples()
    ]
    lines += _missing(question.model, tuple(question.words))
    if lines:
        with st.expander(f"{counted(len(lines), 'word')} left out"):
            widgets.bullets(lines[:400])
