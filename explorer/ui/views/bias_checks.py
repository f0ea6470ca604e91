"""The Bias page's checks: each pair's own result, other measures, and removing a direction."""

import pandas as pd
import streamlit as st

from explorer.analysis import axes, debiasing
from explorer.analysis.measures import other_measures
from explorer.analysis.word_lists import parse_pairs, presets
from explorer.phrasing import quoted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import before_after_figure
from explorer.ui.figures.words import heatmap
from explorer.ui.places import Address
from explorer.ui.views.bias_question import Question, pole_warnings, shown
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model


def axis_check(question: Question) -> None:
    model, words = question.current.model, shown(question.scores())["word"].tolist()
    usable, whole = axes.usable_pairs(model, question.pairs)[0], axes.direction(model, question.pairs)
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        rows = []
        for pair, (first, second) in usable.items():
            seen = " and ".join(
                f"{n:,}" for word in (*first, *second) if (n := model.count(word)) is not None
            )
            rows.append([" – ".join(pair), seen or "unknown", f"{axes.direction(model, [pair]) @ whole:.2f}"])
        components.table(
            "pairs", "The pairs of the axis", ["Pair", "Times seen", "Agreement with the axis"], rows
        )
        for warning in pole_warnings(question, band=False):
            safe.notice(warning, "warning")
        if hanging := axes.hanging_on_one_pair(model, question.pairs, words):
            torn = [
                [{"words": [word]}, [" – ".join(pair) for pair in pairs[:3]]]
                for word, pairs in hanging.items()
            ]
            components.table(
                "hanging", "Words that hang on one pair", ["Word", "Changes sides without"], torn
            )
        elif len(usable) > 1:
            st.caption("No word changes sides when one pair is left out.")
        else:
            st.caption(
                "With one pair, every result depends on those two words. An axis of several pairs is steadier."
            )
        tip = "The mean of the pairs' differences, or their first principal component (Bolukbasi et al.)."
        controls.buttons(
            "Build the axis from the pairs by",
            Address("method", "mean"),
            {"mean": "Mean", "pca": "PCA"},
            help=tip,
        )
        if url.read("word", ""):
            word_card(model)
    if words:
        with picture:
            table = axes.by_pair(model, question.pairs, words)
            st.markdown("Each pair's own score for each word. Positive is the pair's first word.")
            components.figure(
                "by_pair", heatmap(table), f"{question.title}, by pair", table.reset_index(names="word")
            )


def measures(question: Question) -> None:
    pleasantness = parse_pairs(presets("axes")["Pleasant – unpleasant"].text)
    words = [
        word
        for word, verdict in question.scores()[["word", "verdict"]].to_numpy()
        if verdict != axes.TOO_LITTLE
    ]
    table = other_measures(question.current.model, question.pairs, words, pleasantness)
    a, b = map(quoted, question.poles)
    meanings = {
        "RND": f"Positive: the list is nearer {b} (Garg et al. 2018)",
        "ECT": "How alike the two poles rank the list (Dev and Phillips 2019)",
        "MAC": "Mean cosine distance from the poles (Manzini et al. 2019)",
        "RIPA": f"Positive: the list is nearer {a} (Ethayarajh et al. 2019)",
        "DirectBias": "Mean size of lean, against a random direction's (Bolukbasi et al. 2016)",
        "RNSB": "How unevenly the pole words look unpleasant (Sweeney and Najafian 2019)",
    }
    pins.cite(" ".join(f"{name}: {meanings[name]}." for name in table["measure"]))
    rows = [
        [r.measure, widgets.with_range(r.score, r.low, r.high, 3), f"{r.no_bias:.2g}", meanings[r.measure]]
        for r in table.itertuples()
    ]
    components.table(
        "measures",
        f"{question.title}, measures",
        ["Measure", "Value", "No bias", "Meaning"],
        rows,
        whole=table,
    )
    results.replica_status(
        question.current, "Ranges are 95%, from ten retrainings. No one number sums up bias."
    )


def remove_direction(question: Question) -> None:
    current, poles = question.current, question.poles
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        tip = "Projection flattens every word. Hard debiasing spares words such as *king*, and makes pairs symmetrical."
        method = controls.buttons("Method", Address("removal", "projection"), debiasing.METHODS, help=tip)
        if (
            remains := results.table(current, "remains", {"pairs": question.pairs, "method": method})
        ) is not None:
            before, after, *random = remains["separation"]
            pins.cite("What remains of a direction was measured as by Gonen and Goldberg (2019).")
            pins.finding(
                "The scores are zero because they were set to zero. "
                f"The words that leaned most can still be told apart {after:.0%} of the time."
            )
            pins.caption(
                f"Before, it was {before:.0%}. Random directions treated alike give "
                f"{min(random):.0%} to {max(random):.0%} (Gonen and Goldberg 2019), so "
                + (
                    "the lean survives in other directions."
                    if after > max(random)
                    else "this test cannot tell whether the lean survives."
                )
            )
        if st.button("Save as a new model"):
            name = f"{current.name[:60]}, without {' – '.join(poles)}"
            session.submit(
                "debias",
                name,
                model=current.id,
                side=current.side,
                name=name,
                pairs=question.pairs,
                method=method,
            )
            session.go("models")
    if words := shown(question.scores())["word"].tolist():
        model, kind = current.model, "pca" if method == "hard" else "mean"
        usable = axes.usable_pairs(model, question.pairs)[0].values()
        needed = list(dict.fromkeys([*words, *(word for pair in usable for pole in pair for word in pole)]))
        few = Model(words=needed, vectors=model.rows(needed), tokeniser=model.tokeniser)
        axis = axes.direction(model, question.pairs, kind)
        after = debiasing.without_direction(few, question.pairs, method).units(words) @ axis
        table = pd.DataFrame({"word": words, "before": model.units(words) @ axis, "after": after})
        with picture:
            components.figure(
                "removal",
                before_after_figure(table, poles),
                f"{question.title}, before and after",
                table,
            )
