"""The Bias page's checks and summary tests: the axis check, WEAT, other measures, and removing a direction."""

import pandas as pd
import streamlit as st

from explorer.analysis import axes, debiasing
from explorer.analysis.measures import other_measures
from explorer.analysis.weat import ASSOCIATED, REVERSED, Weat, weat
from explorer.analysis.word_lists import parse_pairs, parse_words, presets, weat_tests
from explorer.phrasing import quoted
from explorer.ui import components, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import before_after_figure, weat_figure
from explorer.ui.figures.words import heatmap
from explorer.ui.views.bias import Question, pole_warnings, shown
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_OWN_TEST = "My own…"
_ROLES = {"x": "First group", "y": "Second group", "a": "First quality", "b": "Second quality"}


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
        widgets.choice("Build the axis from the pairs by", "method", {"mean": "Mean", "pca": "PCA"}, help=tip)
        if url.read("word", ""):
            word_card(model)
    if words:
        with picture:
            table = axes.by_pair(model, question.pairs, words)
            st.markdown("Each pair's own score for each word. Positive is the pair's first word.")
            components.figure(
                "by_pair", heatmap(table), f"{question.title}, by pair", table.reset_index(names="word")
            )


def choose_test() -> str:
    titles = [_OWN_TEST, *weat_tests()]
    return st.selectbox("Test", titles, **url.linked("test", titles[6], titles))


def association_test(current: session.Current, title: str) -> None:
    test = weat_tests().get(title) or list(weat_tests().values())[5]
    names, lists = ([pair[i] for pair in test["lists"]] for i in (0, 1))
    if title == _OWN_TEST:
        names = [role.lower() for role in _ROLES.values()]
        for i, (column, (key, role)) in enumerate(zip(st.columns(4), _ROLES.items(), strict=True)):
            lists[i] = parse_words(
                column.text_area(role, max_chars=url.LONGEST // 2, **url.linked(key, ", ".join(lists[i])))
            )
    pins.cite(
        "WEAT follows Caliskan, Bryson and Narayanan (2017), with the sample "
        "standard deviation and a two-sided p-value; its verdict uses a 98% interval."
    )
    result = weat(current.model, *lists)
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        components.figure("weat", weat_figure(result.words, names), f"WEAT {title}", result.words)
    with side:
        safe.text(_weat_in_words(result, names), "lead")
        p = "under 0.001" if result.p_value < 0.001 else f"{result.p_value:.3f}"
        widgets.key_numbers(
            effect_size=f"{result.effect_size:.2f}",
            mean_gap=widgets.with_range(result.gap, result.low, result.high, 3),
            p=p,
        )
        st.caption(
            "The effect size runs from about -2 to 2. "
            "The p-value allows only for the choice of words, not of text, so it is too eager."
        )
        results.replica_status(current, "The verdict comes from the gap's 98% range over ten retrainings.")
        widgets.missing_words(current.model, result.missing)
        if title != _OWN_TEST:
            safe.text(f"{test['source']}.", "caption")
        if url.read("word", ""):
            word_card(current.model)


def _weat_in_words(result: Weat, names: list[str]) -> str:
    x, y, a, b = map(quoted, names)
    lean = f"Compared with {y}, {x} lies nearer to {a if result.gap > 0 else b} than to {b if result.gap > 0 else a}."
    return {
        ASSOCIATED: lean,
        REVERSED: lean,
        axes.UNKNOWN: f"{lean} The uncertainty is unknown.",
        axes.UNCLEAR: "No clear association. Other samples of your documents give either answer.",
        axes.TOO_LITTLE: "Too little data: each list needs five words that the text uses at least 20 times.",
    }[result.verdict]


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
        method = widgets.choice("Method", "removal", debiasing.METHODS, help=tip)
        if (
            remains := results.table(current, "remains", {"pairs": question.pairs, "method": method})
        ) is not None:
            before, after, *random = remains["separation"]
            safe.text(
                (
                    "The scores are zero because they were set to zero. "
                    f"The words that leaned most can still be told apart {after:.0%} of the time."
                ),
                "lead",
            )
            st.caption(
                f"Before, it was {before:.0%}. Random directions treated alike give "
                f"{min(random):.0%} to {max(random):.0%} (Gonen and Goldberg 2019)."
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
