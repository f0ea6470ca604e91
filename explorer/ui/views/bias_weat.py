"""The Bias page's association test."""

import streamlit as st

from explorer.analysis.bias_findings import weat_in_words
from explorer.analysis.weat import FEWEST_WORDS, Weat, weat
from explorer.analysis.word_lists import MAX_LIST_BYTES, WeatTest, parse_named_list, weat_lines, weat_tests
from explorer.library.manifests import ListManifest
from explorer.library.shelf import Item
from explorer.phrasing import quoted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import weat_figure
from explorer.ui.places import Address, Place, Stored, Typed
from explorer.ui.views import saved_lists
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_OWN_TEST = "My own…"
_GENDER_TESTS = ("6. Career and family", "7. Maths and arts", "8. Science and arts")
_ROLES = ("First group", "Second group", "First quality", "Second quality")
_DRAFTS = [
    Typed("x", "work: business, money, office, work, law, power, trade"),
    Typed("y", "home: home, family, children, house, marriage, love, friends"),
    Typed("a", "male: he, him, his, man, father, son, brother"),
    Typed("b", "female: she, her, hers, woman, mother, daughter, sister"),
]


def choose_test(model: Model) -> tuple[str, Item | None]:
    """It opens on a test of gender that the model has the words for, or else on the user's own."""
    labels, possible = {}, []
    for title, test in weat_tests().items():
        if all(len(model.known(each.words)) >= FEWEST_WORDS for each in test.lists):
            labels[title] = title
            possible.append(title)
        else:
            labels[title] = f"{title} (the model lacks its words)"
    first = next((title for title in _GENDER_TESTS if title in possible), _OWN_TEST)
    return saved_lists.choose("weat", "Test", Address("test", first), _OWN_TEST, labels)


def lists_of(key: str, saved: Item | None) -> WeatTest:
    """The chosen test. The user's own is shown in boxes, where it can be changed."""
    if saved and saved.lent:
        texts = list(saved.manifest.lists)
    elif saved:
        texts = _boxes([_list_in(saved, number) for number in range(4)])
        st.caption("Changes are saved.")
    elif key == _OWN_TEST:
        texts = _boxes(list(_DRAFTS))
        saved_lists.offer_to_save(
            "weat",
            "test",
            _DRAFTS,
            typed=lambda: ListManifest(kind="weat", lists=tuple(texts)),
            uploaded=lambda text: ListManifest(kind="weat", lists=tuple(weat_lines(text))),
            layout="the four lists on a line each, or in a column each under their names",
        )
    else:
        return weat_tests()[key]
    return WeatTest(
        tuple(parse_named_list(text, role.lower()) for text, role in zip(texts, _ROLES, strict=True))
    )


def _boxes(places: list[Place[str]]) -> list[str]:
    tip = "A name, a colon, then at least five words."
    texts = []
    for column, role, place in zip(st.columns(4), _ROLES, places, strict=True):
        with column:
            texts.append(controls.text_area(role, place, max_chars=MAX_LIST_BYTES, help=tip))
    return texts


def _list_in(item: Item, number: int) -> Stored[str]:
    shelf = session.library().lists

    def texts() -> list[str]:
        return list((shelf.get(item.id) or item).manifest.lists)

    def write(text: str) -> None:
        changed = texts()
        changed[number] = text
        shelf.amend(item.id, lists=changed)

    return Stored(f"test_{item.id}_{number}", lambda: texts()[number], write)


def association_test(current: session.Current, test: WeatTest) -> None:
    model = current.model
    names = [each.name for each in test.lists]
    result = weat(model, *(each.words for each in test.lists))
    pins.cite(
        "WEAT follows Caliskan, Bryson and Narayanan (2017), with the sample standard deviation and a two-sided p-value."
    )
    if model.replicas:
        pins.cite("Its verdict uses a 98% interval.")
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        title = f"WEAT: {names[0]} and {names[1]}, against {names[2]} and {names[3]}"
        components.figure("weat", weat_figure(result.words, names), title, result.words)
    with side:
        pins.finding(weat_in_words(result, names))
        _numbers(result)
        for quality in test.lists[2:]:
            pins.keep(f"{quoted(quality.name)}: {', '.join(model.known(quality.words))}.")
        pins.caption(
            "The effect size runs from about -2 to 2. The p-value allows for the choice of words but not for the "
            "choice of text, so a small one is no proof."
        )
        results.replica_status(current, "The verdict comes from the gap's 98% range over ten retrainings.")
        widgets.missing_words(model, result.missing)
        if test.source:
            pins.cite(f"Its lists are from {test.source}.")
            safe.text(f"{test.source}.", "caption")
        if url.read("word", ""):
            word_card(model)


def _numbers(result: Weat) -> None:
    p = "under 0.001" if result.p_value < 0.001 else f"{result.p_value:.3f}"
    gap = widgets.with_range(result.gap, result.low, result.high, 3)
    widgets.key_numbers(effect_size=f"{result.effect_size:.2f}", mean_gap=gap, p=p)
    pins.keep(f"Effect size {result.effect_size:.2f}; mean gap {gap}; p {p}.")
