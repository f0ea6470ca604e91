"""The Evaluate page's health check, and its tasks on the user's own text."""

import streamlit as st

from explorer.analysis import classification, health_results, task_results
from explorer.analysis.suggestions import example_words
from explorer.analysis.word_lists import parse_words
from explorer.cache import cached
from explorer.jobs.kinds.analyses import Classify
from explorer.library.shelf import id_for
from explorer.ui import controls, results, retraining, safe, session, show, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import score_bars
from explorer.ui.places import Address, Typed
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_MOST_WORDS = 10


def check_up(current: session.Current) -> None:
    model = current.model
    left, right = st.columns(2, gap="medium")
    with right:
        example = ", ".join(example_words(model))
        words = parse_words(controls.text("Words that you know well", Typed("words", example)))
    with left, st.spinner("Checking"):
        found = health_results.check_up(model, words[:_MOST_WORDS])
    with left:
        summary, *about_the_model = found.checks.findings
        safe.notice(summary, "error" if found.health.broken else "info")
        st.html(safe.render("findings", found.health.findings))
        widgets.bullets(about_the_model)
        show.tools("findings", found.checks)
        show.caveats(found.checks)
        retraining.show(current)
    with right:
        show.table("probes", found.neighbours)
        show.table("standard", found.analogies)
        _card_once_clicked(model)


def sentences(current: session.Current) -> None:
    model = current.model
    left, right = st.columns(2, gap="medium")
    example = task_results.PLAIN_EXAMPLE
    with left, widgets.explaining():
        result = task_results.completion_result(model)
        show.findings(result)
        show.figure("completion", result, score_bars(result.scores, [palette.TEAL, palette.GREY]))
        show.caveats(result)
        example = task_results.example_sentence(model, result.table)
    with right, widgets.explaining():
        label = "Try a sentence, with three underscores for the gap"
        sentence = controls.text(label, Address("sentence", example))
        choices = parse_words(controls.text("Words to choose among (optional)", Address("choices", "")))
        show.table("fill_in", task_results.fill_in_result(model, sentence, choices))
        _card_once_clicked(model)


def _card_once_clicked(model: Model) -> None:
    if url.read("word", ""):
        word_card(model)


def labels(current: session.Current) -> None:
    columns = _label_columns(current.model)
    if not columns:
        safe.notice(
            "Classification needs a corpus from a table with a label column, such as a topic or a rating."
        )
        return
    column = controls.select("Label to predict", Address("label", columns[0]), columns, width=300)
    cells = id_for(current.model.corpus_for("Classification").documents[column].tolist())
    table = results.table(Classify(model=current.id, side=current.side, column=column, cells=cells))
    if table is None:
        return
    result = task_results.classification_result(current.model, column, table)
    bars = score_bars(result.scores, [palette.TEAL, palette.ORANGE, palette.GREY])
    show.findings(result)
    show.figure("classification", result, bars)
    show.caveats(result)


@cached
def _label_columns(model: Model) -> list[str]:
    return classification.label_columns(model.corpus_for("Classification"))
