"""a is to b as c is to what?"""

import streamlit as st

from explorer.analysis.analogies import analogy_result, as_proportion, geometry, with_placing
from explorer.analysis.result import Result
from explorer.analysis.suggestions import example_analogies
from explorer.ui import components, controls, retraining, show, url, widgets
from explorer.ui.figures.words import parallelogram
from explorer.ui.places import Address
from explorer.ui.word_card import word_card
from explorer.vectors import lookup
from explorer.vectors.expressions import Weights
from explorer.vectors.model import ANALOGY_METHODS

BOXES = {"a": "This word", "b": "is to this", "c": "as this is to what?"}
FORMS = {"sentence": "Sentence", "sum": "Expression"}
EXPRESSION_TIP = (
    'Add and subtract words. Also: `0.5 * king`, brackets, `mean(king, queen)` and `"quoted words"`.'
)
METHOD_TIP = "3CosAdd adds and subtracts similarities. 3CosMul multiplies and divides them, so that no one word dominates."

widgets.heading("Analogies", "Take the step from one word to another, and repeat it from a third.")
current = widgets.require_model()
model = current.model
examples = example_analogies(model)
words = {name: url.read(name, default) for name, default in zip(BOXES, examples[0], strict=True)}
a, b, c = words.values()

with st.container(horizontal=True, vertical_alignment="bottom"):
    expression = None
    if url.read("form", "") == "sum":
        place = Address("sum", f"{b} - {a} + {c}", clears=["word"])
        expression = controls.text("Expression", place, help=EXPRESSION_TIP)
    else:
        for name, label in BOXES.items():
            controls.text(label, Address(name, words[name], clears=["word", "sum"]))
    controls.buttons("Form", Address("form", "sentence"), FORMS, label_visibility="collapsed")
    with st.popover("More"):
        method = controls.buttons("Method", Address("method", "add"), ANALOGY_METHODS, help=METHOD_TIP)
        expected = controls.text("Where does this answer rank?", Address("expected", ""))


def take_example(number: str) -> None:
    a, b, c = examples[int(number)]
    url.choose(a=a, b=b, c=c, sum=None, word=None)


def respell(wrong: str, right: str) -> None:
    if expression is None:
        misspelt = [name for name, word in words.items() if word == wrong]
        url.choose(**dict.fromkeys(misspelt, right))
    else:
        url.choose(sum=lookup.respelled(model, expression, wrong, right))


def show_picture(result: Result, weights: Weights) -> None:
    proportion = as_proportion(weights)
    if proportion is None:
        return
    picture = geometry(result, model, proportion)
    answer = result.table["word"][0]
    show.figure("parallelogram", picture, parallelogram(model, *proportion, answer))
    show.caveats(picture)


main, side = st.columns([8, 5], gap="medium")
with main, st.container(gap="xsmall"):
    with widgets.explaining(respell):
        weights = model.analogy_terms(a, b, c) if expression is None else model.terms(expression)
        question = expression or f"{a} is to {b} as {c} is to"
        result = analogy_result(model, weights, question, method)
        if expected.strip():
            with widgets.explaining(lambda _, right: url.choose(expected=right), "missing_answer"):
                result = with_placing(result, model, weights, expected, method)
        show.findings(result)
        show.ranking("answers", result)
        show.caveats(result)
        retraining.show(current)
        with side:
            show_picture(result, weights)
            word_card(model, result.table["word"][0])
    options = [(i, f"{x} : {y}, {z} : ?") for i, (x, y, z) in enumerate(examples)]
    components.clickable("examples", "choices", options, "Try", on_click=take_example)
