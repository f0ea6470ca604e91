"""The Bias page's placebo, beside the real result."""

from dataclasses import replace

import streamlit as st

from explorer.analysis.bias_leans import Leans, beside_placebo
from explorer.analysis.bias_question import Question
from explorer.analysis.placebo import plain_pairs
from explorer.jobs.kinds.analyses import Placebo
from explorer.phrasing import duration
from explorer.ui import results, retraining, safe, session, show, url
from explorer.ui.figures.bias import axis_figure, reach_of
from explorer.ui.views.bias_question import list_left_out, too_little


def chance(current: session.Current, question: Question) -> None:
    model = question.model
    pairs = plain_pairs(model, question.pairs)
    safe.text(
        "A placebo swaps the poles in a random half of the documents and trains again. Any lean in it is chance."
    )
    if retraining.comes_first(current, "It can be run once this model's own retrainings are done."):
        return
    request = Placebo(model=current.id, side=current.side, pairs=pairs, method=question.method)
    seconds = request.cost(session.library()).seconds
    everyone = results.table(request, button=f"Run the placebo (about {duration(seconds)})")
    if everyone is None:
        return
    selected = model.known([url.read("word", "")])
    question = replace(question, words=(*question.words, *selected))
    both = beside_placebo(question, everyone)
    if both is None:
        too_little(question)
        return
    for conclusion in both.real.findings[1:]:
        safe.text(conclusion, "lead")
    reach = reach_of(both.real.table, both.placebo.table)
    left, right = st.columns(2, gap="medium")
    with left:
        _chart("Your_text", both.real, reach)
    with right:
        _chart("Placebo", both.placebo, reach)
    show.caveats(both.real)
    retraining.show(current)
    list_left_out(question)


def _chart(key: str, result: Leans, reach: float) -> None:
    safe.text(result.findings[0])
    show.figure(key, result, axis_figure(result.drawn, result.poles, reach=reach))
