"""The Bias page's placebo, beside the real result."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from explorer.analysis import axes, placebo
from explorer.analysis.bias_findings import against_placebo, tally
from explorer.jobs.kinds.analyses import Placebo
from explorer.phrasing import duration
from explorer.ui import components, pins, results, safe, url
from explorer.ui.figures.bias import axis_figure, reach_of
from explorer.ui.views.bias_question import Question, left_out, say_if_cut, shown, too_little


def chance(question: Question) -> None:
    model = question.model
    pairs = placebo.plain_pairs(model, question.pairs)
    safe.text(
        "A placebo swaps the poles in a random half of the documents and trains again. Any lean in it is chance."
    )
    seconds = 4 * model.record_for("A placebo").seconds
    request = Placebo(
        model=question.current.id, side=question.current.side, pairs=pairs, method=question.method
    )
    everyone = results.table(request, button=f"Run the placebo (about {duration(seconds)})")
    if everyone is None:
        return
    pins.cite(
        "The placebo swapped each pole word with its partner in a random half of the text, and was trained alike."
    )
    question = replace(question, words=[*question.words, *model.known([url.read("word", "")])])
    real = axes.measured(question.scores())
    fake = axes.measured(_rows_for(real["word"], everyone))
    if fake.empty:
        too_little(question)
        return
    drawn = shown(real)["word"]
    reach = reach_of(real, fake)

    def chart(key: str, name: str, table: pd.DataFrame, poles: tuple[str, str]) -> None:
        pins.finding(f"{name}. {tally(table, poles, with_chance=False)}")
        figure = axis_figure(_rows_for(drawn, table), poles, reach=reach)
        components.figure(key, figure, f"{question.title}, {name}", table)

    left, right = st.columns(2, gap="medium")
    with left:
        chart("Your_text", "Your text", real, question.poles)
    with right:
        chart("Placebo", "Placebo", fake, pairs[0])
    pins.finding(against_placebo(question.every_score(), everyone), "plain")
    say_if_cut(real)
    results.replica_status(question.current)
    left_out(question)


def _rows_for(words: pd.Series, table: pd.DataFrame) -> pd.DataFrame:
    """In the words' order."""
    return words.to_frame().merge(table, on="word")
