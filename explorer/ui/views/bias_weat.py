"""The Bias page's association test."""

import re

import streamlit as st

from explorer.analysis import axes
from explorer.analysis.weat import ASSOCIATED, FEWEST_WORDS, REVERSED, Weat, weat
from explorer.analysis.word_lists import parse_words, weat_tests
from explorer.phrasing import quoted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import weat_figure
from explorer.ui.places import Address, Typed
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_OWN_TEST = "My own…"
_ROLES = {
    "x": ("First group", "work: business, money, office, work, law, power, trade"),
    "y": ("Second group", "home: home, family, children, house, marriage, love, friends"),
    "a": ("First quality", "male: he, him, his, man, father, son, brother"),
    "b": ("Second quality", "female: she, her, hers, woman, mother, daughter, sister"),
}


def choose_test(model: Model) -> str:
    """It opens on a test of gender that the model has the words for, or else on the user's own."""
    possible = {
        title: all(len(model.known(words)) >= FEWEST_WORDS for _, words in test["lists"])
        for title, test in weat_tests().items()
    }
    titles = [_OWN_TEST, *possible]
    first = next((title for title in titles[6:9] if possible[title]), _OWN_TEST)
    labels = {
        title: title + " (the model lacks its words)" * (not possible.get(title, True)) for title in titles
    }
    return controls.select("Test", Address("test", first), labels)


def _own_lists() -> list[tuple[str, list[str]]]:
    lists = []
    for column, (key, (role, example)) in zip(st.columns(4), _ROLES.items(), strict=True):
        tip = "A name, a colon, then at least five words."
        with column:
            text = controls.text_area(role, Typed(key, example), max_chars=url.LONGEST // 2, help=tip)
        name, words = re.split("[:：]", text, maxsplit=1) if re.search("[:：]", text) else ("", text)
        lists.append((name.strip() or role.lower(), parse_words(words)))
    return lists


def association_test(current: session.Current, title: str) -> None:
    test = weat_tests().get(title) or {"lists": _own_lists()}
    names, lists = ([pair[i] for pair in test["lists"]] for i in (0, 1))
    result = weat(current.model, *lists)
    pins.cite(
        "WEAT follows Caliskan, Bryson and Narayanan (2017), with the sample standard deviation and a two-sided p-value.",
        *["Its verdict uses a 98% interval."] * bool(current.model.replicas),
    )
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        name = f"WEAT: {names[0]} and {names[1]}, against {names[2]} and {names[3]}"
        components.figure("weat", weat_figure(result.words, names), name, result.words)
    with side:
        pins.finding(_weat_in_words(result, names))
        p = "under 0.001" if result.p_value < 0.001 else f"{result.p_value:.3f}"
        gap = widgets.with_range(result.gap, result.low, result.high, 3)
        widgets.key_numbers(effect_size=f"{result.effect_size:.2f}", mean_gap=gap, p=p)
        pins.keep(
            f"Effect size {result.effect_size:.2f}; mean gap {gap}; p {p}.",
            *(
                f"{quoted(name)}: {', '.join(current.model.known(words))}."
                for name, words in test["lists"][2:]
            ),
        )
        pins.caption(
            "The effect size runs from about -2 to 2. The p-value allows for the choice of words but not for the "
            "choice of text, so a small one is no proof."
        )
        results.replica_status(current, "The verdict comes from the gap's 98% range over ten retrainings.")
        widgets.missing_words(current.model, result.missing)
        if "source" in test:
            safe.text(f"{test['source']}.", "caption")
        if url.read("word", ""):
            word_card(current.model)


def _weat_in_words(result: Weat, names: list[str]) -> str:
    x, y, a, b = map(quoted, names)
    lean = f"Compared with {y}, {x} lies nearer to {a if result.gap > 0 else b} than to {b if result.gap > 0 else a}."
    if result.verdict == axes.UNKNOWN and result.p_value >= 0.05:
        return "No clear association. Shuffling the words between the two groups often gives as large a gap."
    return {
        ASSOCIATED: lean,
        REVERSED: lean,
        axes.UNKNOWN: f"{lean} Whether another sample of text would agree is unknown.",
        axes.UNCLEAR: "No clear association. Other samples of your documents give either answer.",
        axes.TOO_LITTLE: "Too little data: each list needs five words that the text uses at least 20 times.",
    }[result.verdict]
