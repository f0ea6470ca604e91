"""a is to b as c is to what?"""

import streamlit as st

from explorer.analysis.analogies import as_proportion, rank_of, solve
from explorer.analysis.suggestions import example_analogies
from explorer.phrasing import quoted
from explorer.ui import components, controls, pins, results, safe, url, widgets
from explorer.ui.figures.words import parallelogram
from explorer.ui.places import Address
from explorer.ui.word_card import word_card
from explorer.vectors.model import ANALOGY_METHODS

widgets.heading("Analogies", "Take the step from one word to another, and repeat it from a third.")
current = widgets.require_model()
model, examples = current.model, example_analogies(current.model)
a, b, c = (url.read(name, default) for name, default in zip("abc", examples[0], strict=True))

with st.container(horizontal=True, vertical_alignment="bottom"):
    expression = None
    if url.read("form", "") == "sum":
        tip = (
            'Add and subtract words. Also: `0.5 * king`, brackets, `mean(king, queen)` and `"quoted words"`.'
        )
        expression = controls.text(
            "Expression", Address("sum", f"{b} - {a} + {c}", clears=["word"]), help=tip
        )
    else:
        for label, name, value in zip(
            ("This word", "is to this", "as this is to what?"), "abc", (a, b, c), strict=True
        ):
            controls.text(label, Address(name, value, clears=["word", "sum"]))
    controls.buttons(
        "Form",
        Address("form", "sentence"),
        {"sentence": "Sentence", "sum": "Expression"},
        label_visibility="collapsed",
    )
    with st.popover("More"):
        tip = "3CosAdd adds and subtracts similarities. 3CosMul multiplies and divides them, so that no one word dominates."
        method = controls.buttons("Method", Address("method", "add"), ANALOGY_METHODS, help=tip)
        expected = controls.text("Where does this answer rank?", Address("expected", ""))


def take_example(number: str) -> None:
    url.write(**dict(zip("abc", examples[int(number)], strict=True)), sum=None, word=None)


def respell(missing: str, word: str) -> None:
    asked = (
        {"sum": expression.replace(missing, word)} if expression else dict(zip("abc", (a, b, c), strict=True))
    )
    url.write(
        **{name: word if text == missing else text for name, text in (asked | {"expected": expected}).items()}
    )


main, side = st.columns([8, 5], gap="medium")
with main, st.container(gap="xsmall"):
    with widgets.explaining(respell):
        weights = model.analogy_terms(a, b, c) if expression is None else model.terms(expression)
        solution = solve(model, weights, method)
        answer = solution.answers["word"][0]
        if solution.winner == answer:
            pins.finding(f"The closest word is {quoted(answer)}, even with your own words allowed.")
        else:
            winner = f"{quoted(solution.winner)} itself ({solution.winning_score:.2f})"
            pins.finding(f"The closest word is {winner}. Leaving out your words, it is {quoted(answer)}.")
        if nearest_to := solution.merely_near:
            pins.caption(
                f"That is also simply the nearest word to {quoted(nearest_to)}, so the step may add little."
            )
        title = expression or f"{a} is to {b} as {c} is to"
        widgets.ranking(
            "answers", solution.answers, title, measure="Similarity" if method == "add" else "Score"
        )
        results.list_stability(current, solution.answers)
        with side:
            if proportion := as_proportion(weights):
                components.figure("parallelogram", parallelogram(model, *proportion, answer), title)
                safe.text(
                    f"{quoted(answer)} lies off this flat picture, so it is further away than it looks.",
                    "caption",
                )
            word_card(model, answer)
        if expected.strip():
            safe.notice(
                f"{quoted(expected)} ranks {rank_of(model, weights, expected, method):,} of {len(model.words):,}."
            )
    options = [(i, f"{x} : {y}, {z} : ?") for i, (x, y, z) in enumerate(examples)]
    components.clickable("examples", "choices", options, "Try", on_click=take_example)
