"""The Bias page's association test."""

from pathlib import PurePosixPath

import streamlit as st

from explorer.analysis import bias_defaults
from explorer.analysis.bias_weat import association, shortfalls
from explorer.analysis.weat import FEWEST_WORDS
from explorer.analysis.word_lists import WeatTest, parse_named_list, weat_lines, weat_tests
from explorer.library.manifests import ListManifest
from explorer.library.shelf import Item
from explorer.ui import retraining, safe, session, show, url, widgets
from explorer.ui.figures.bias import weat_figure
from explorer.ui.places import Address, Place, Stored, Typed
from explorer.ui.views import list_picker, saved_lists
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_OWN_TEST = "My own…"
_ROLES = ("First group", "Second group", "First quality", "Second quality")
_NAMES_IN_THE_ADDRESS = ("x", "y", "a", "b")


def choose_test(model: Model) -> tuple[str, Item | None]:
    """It opens on a test of gender that the model has the words for, or else on the user's own."""
    labels = {}
    for title, test in weat_tests().items():
        labels[title] = title
        if shortfalls(model, test):
            labels[title] += " (the model lacks its words)"
    first = bias_defaults.published_test(model) or _OWN_TEST
    return saved_lists.choose("weat", "Test", Address("test", first), _OWN_TEST, labels)


def lists_of(model: Model, key: str, saved: Item | None) -> WeatTest:
    """The chosen test. The user's own is shown in boxes, where it can be changed."""
    if saved and saved.lent:
        texts = list(saved.manifest.lists)
    elif saved:
        texts = _boxes([_list_in(saved, number) for number in range(len(_ROLES))])
        st.caption("Changes are saved.")
    elif key == _OWN_TEST:
        texts = _own_lists(model)
    else:
        return weat_tests()[key]
    lists = [parse_named_list(text, role.lower()) for text, role in zip(texts, _ROLES, strict=True)]
    return WeatTest(tuple(lists))


def _own_lists(model: Model) -> list[str]:
    examples = bias_defaults.own_test(model)
    drafts = [Typed(name, example) for name, example in zip(_NAMES_IN_THE_ADDRESS, examples, strict=True)]
    texts = _boxes(list(drafts))
    saved_lists.offer_to_save(
        "weat",
        "test",
        drafts,
        typed=lambda: ListManifest(kind="weat", lists=tuple(texts)),
        uploaded=lambda text, name: {
            PurePosixPath(name).stem: ListManifest(kind="weat", lists=tuple(weat_lines(text)))
        },
        layout="the four lists on a line each, or in a column each under their names",
    )
    return texts


def _boxes(places: list[Place[str]]) -> list[str]:
    tip = "A name, a colon, then at least five words."
    texts = []
    for column, role, place in zip(st.columns(len(_ROLES)), _ROLES, places, strict=True):
        with column:
            texts.append(list_picker.text_box(role, place, help=tip))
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
    lacking = shortfalls(model, test)
    if lacking:
        safe.notice(
            f"The model must know at least {FEWEST_WORDS} words of each list. Choose words that your text uses."
        )
        widgets.bullets(lacking)
        return
    result = association(model, test)
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        show.figure("weat", result, weat_figure(result.table, result.groups, result.qualities))
    with side:
        safe.text(result.findings[0], "lead")
        figures = result.figures
        if figures:
            widgets.key_numbers(effect_size=figures.effect_size, mean_gap=figures.gap, p=figures.p)
        show.caveats(result)
        retraining.show(current)
        widgets.missing_words(model, result.missing)
        if test.source:
            safe.text(f"{test.source}.", "caption")
        if url.read("word", ""):
            word_card(model)
