"""Which way do these words lean, and is that real?"""

import streamlit as st

from explorer.analysis.suggestions import he_and_she
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.ui import controls, pins, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import bias, bias_checks, bias_placebo, bias_weat, list_picker
from explorer.ui.views.bias_question import Question

widgets.heading("Bias", "Which way do these words lean, and is that real?")
current = widgets.require_model()

VIEWS = {
    "list": ("Words on the axis", bias.on_the_axis),
    "two": ("Two axes", None),
    "scan": ("Scan the vocabulary", bias.scan),
    "check": ("Check the axis", bias_checks.axis_check),
    "placebo": ("Placebo", bias_placebo.chance),
    "weat": ("Association test (WEAT)", None),
    "measures": ("Other measures", bias_checks.measures),
    "remove": ("Remove the direction", bias_checks.remove_direction),
}
if not current.model.training:
    del VIEWS["placebo"]  # it trains again
# The presets are English. Other models open on their own he and she, and on a scan of their own words.
pair = he_and_she(current.model)
own_axis, first_view = (None, "list") if pair == ("he", "she") else (", ".join(pair or ()), "scan")
view = url.read("view", "list" if url.read("list", "") else first_view, VIEWS)
with st.container(horizontal=True, vertical_alignment="bottom"):
    picked = {}
    if view == "weat":
        test = bias_weat.choose_test(current.model)
    else:
        picked["axis"] = "axes", list_picker.pick("axes", "Axis", "axis", default=own_axis)
    if view == "two":
        picked["second"] = "axes", list_picker.pick("axes", "Second axis", "second", default="doctor, nurse")
    if view not in ("weat", "scan"):
        picked["list"] = "lists", list_picker.pick("lists", "Words", "list")
    controls.select("View", Address("view", view), {key: title for key, (title, _) in VIEWS.items()})
for name, (kind, chosen) in picked.items():
    list_picker.editor(kind, name, chosen)

if view == "weat":
    bias_weat.association_test(current, test)
elif not picked["axis"][1].text.strip():
    bias.ask_for_an_axis(current.model)
else:
    axis, words = picked["axis"][1], picked["list"][1] if "list" in picked else None
    question = Question(
        current,
        parse_pairs(axis.text),
        parse_words(words.text) if words else [],
        title=f"{words.name if words else 'Words'} on {axis.name}",
        sources=[
            f"{name.capitalize()}: {chosen.source}." for name, (_, chosen) in picked.items() if chosen.source
        ],
        method=url.read("method", "mean", ("mean", "pca")),
    )
    built = "first principal component" if question.method == "pca" else "mean"
    poles = "; ".join(" – ".join(pair) for pair in question.pairs)
    pins.cite(
        f"A lean is a word's cosine with the {built} of the differences between unit vectors for {poles}.",
        *question.sources,
    )
    if show := VIEWS[view][1]:
        show(question)
    else:
        bias.two_axes(question, picked["second"][1])
