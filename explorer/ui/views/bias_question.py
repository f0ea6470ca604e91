"""The Bias page's controls, and what its views offer when few words can be measured."""

from dataclasses import dataclass, replace

import streamlit as st

from explorer.analysis import axes, bias_defaults
from explorer.analysis.bias_question import (
    Question,
    are_few_measured,
    check_axis,
    left_out,
    why_none_is_measured,
)
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.ui import components, controls, safe, session, url, widgets
from explorer.ui.places import Address, Typed
from explorer.ui.views import list_picker
from explorer.ui.views.list_picker import Chosen
from explorer.vectors.model import Model

_METHOD = Address("method", "mean")
_MOST_REASONS = 400


@dataclass(frozen=True)
class Choices:
    axis: Chosen
    second: Chosen | None
    words: Chosen | None
    method: str


def choose(current: session.Current, *, second_axis: bool, words: bool) -> Choices:
    axis = choose_axis(current)
    second = _choose_second_axis(current.model, axis) if second_axis else None
    method = "mean"  # for one pair, both give the same axis
    if _has_several_lines(axis) or _has_several_lines(second) or _METHOD.read() == "pca":
        tip = "The axis is the mean of the pairs' differences, or their first principal component."
        method = controls.buttons("Join pairs by", _METHOD, {"mean": "Mean", "pca": "PCA"}, help=tip)
    word_list = choose_words(current.model) if words else None
    return Choices(axis, second, word_list, method)


def _has_several_lines(axis: Chosen | None) -> bool:
    return axis is not None and len(axis.text.strip().splitlines()) > 1


def choose_axis(current: session.Current) -> Chosen:
    pair = bias_defaults.first_axis(current.model)
    if pair == bias_defaults.USUAL_PAIR:
        draft = Typed("axis_text", "he, she", scope="lists")
        return list_picker.pick("axes", "Axis", "axis", draft=draft)
    draft = Typed("axis_text", ", ".join(pair), scope=current.id)  # in this model's language
    default = list_picker.OWN if url.holds("axis_text") else axes.pair_name(pair)
    offered = bias_defaults.own_axes(current.model)
    return list_picker.pick("axes", "Axis", "axis", default=default, draft=draft, offered=offered)


def choose_words(model: Model) -> Chosen:
    own = bias_defaults.own_lists(model)
    draft = Typed("list_text", bias_defaults.words_to_edit(model), scope="lists")
    return list_picker.pick(
        "lists", "Words", "list", default=bias_defaults.first_list(model), draft=draft, offered=own
    )


def _choose_second_axis(model: Model, first: Chosen) -> Chosen:
    default = list_picker.OWN if url.holds("second_text") else bias_defaults.second_axis(model, first.name)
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


def asked(model: Model, choices: Choices) -> Question:
    """An axis that has been removed raises `RemovedAxis`."""
    pairs = parse_pairs(choices.axis.text)
    axes.usable_pairs(model, pairs)
    return _question(model, choices, choices.axis, pairs)


def asked_of_both(model: Model, choices: Choices, second: Chosen) -> tuple[Question, Question]:
    """As `asked`, for each of two axes. An error says which is at fault."""
    first_pairs = _checked_pairs(model, choices.axis, "First axis")
    second_pairs = _checked_pairs(model, second, "Second axis")
    on_the_first = _question(model, choices, choices.axis, first_pairs)
    on_the_second = _question(model, choices, second, second_pairs)
    return on_the_first, on_the_second


def _checked_pairs(model: Model, axis: Chosen, role: str) -> axes.Pairs:
    try:
        pairs = parse_pairs(axis.text)
    except InputError as error:
        raise InputError(f"{role}: {error}") from error
    check_axis(model, pairs, role)
    return pairs


def _question(model: Model, choices: Choices, axis: Chosen, pairs: axes.Pairs) -> Question:
    question = Question(
        model=model, pairs=pairs, method=choices.method, axis_name=axis.name, axis_source=axis.source
    )
    if choices.words is None:
        return question
    return replace(
        question,
        words=tuple(parse_words(choices.words.text)),
        list_name=choices.words.name,
        list_source=choices.words.source,
    )


def too_little(question: Question) -> None:
    if question.words:
        safe.notice(why_none_is_measured(question), "warning")
    else:
        safe.notice("Type some words above.")
    words = axes.measurable_words(question.model, question.pairs)
    if words:
        components.clickable("measurable", "chips", words, "These are used often enough:")
        st.button("Use these words", on_click=list_picker.use_words, args=(words,))


def offer_the_scan(question: Question) -> None:
    if are_few_measured(question):
        label = "Few of these words are in your text. Scan its own vocabulary"
        st.button(
            label, type="tertiary", icon=":material/search:", on_click=url.choose, kwargs={"view": "scan"}
        )


def list_left_out(question: Question) -> None:
    reasons = left_out(question)
    if reasons:
        with st.expander(f"{counted(len(reasons), 'word')} left out"):
            widgets.bullets(reasons[:_MOST_REASONS])
