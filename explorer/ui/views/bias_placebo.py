"""The Bias page's placebo, beside the real result."""

from dataclasses import replace

import streamlit as st

from explorer.analysis import axes, placebo
from explorer.phrasing import duration
from explorer.ui import components, pins, results, safe, url
from explorer.ui.figures.bias import axis_figure, reach_of
from explorer.ui.views.bias_question import (
    Question,
    left_out,
    measured,
    shown,
    tally,
    too_little,
)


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
        too_little(question)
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
            pins.finding(f"{name}. {tally(table, poles, with_chance=False)}")
            components.figure(
                name.replace(" ", "_"),
                axis_figure(table, poles, reach=reach),
                f"{question.title}, {name}",
                table,
            )
    in_text, in_placebo = (
        (measured(table)["verdict"] != axes.UNCLEAR).mean() for table in (question.every_score(), everyone)
    )
    pins.caption(
        f"Of all {len(measured(everyone)):,} measurable words, "
        f"{in_text:.1%} lean in your text, and {in_placebo:.1%} in the placebo."
    )
    pins.cite(
        "The placebo swapped each pole word with its partner in a random half of the text, and was trained alike."
    )
    left_out(question, question.scores())
