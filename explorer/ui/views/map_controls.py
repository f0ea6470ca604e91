"""The Map page's choices: the method, the words, the colours and the layout."""

import streamlit as st

from explorer.analysis.bias_defaults import first_axis
from explorer.analysis.map_colours import COLOURINGS, ColourChoice, typed_groups, words_in
from explorer.analysis.map_plan import TIME_LAPSE, Layout, usual_method
from explorer.analysis.map_words import SELECTIONS, USUAL_SIZE, WordChoice
from explorer.analysis.projection import MAX_WORDS, METHODS
from explorer.analysis.suggestions import example_word
from explorer.analysis.word_lists import as_typed, parse_words
from explorer.library.shelf import Item
from explorer.ui import controls, news, session, url, widgets
from explorer.ui.places import Address, Typed
from explorer.ui.views import map_lasso
from explorer.vectors.model import Model

_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, MAX_WORDS)
_SIZE_AROUND_A_WORD = 200
_USUAL_FIRST_RANK = 101
_LARGEST_SEED = 9999


def choose_method(model: Model) -> str:
    methods = dict(METHODS)
    if model.snapshots is not None:
        methods[TIME_LAPSE] = "Time-lapse"
    elif url.read("method", "") == TIME_LAPSE:
        news.notice("There is no time-lapse of these vectors. Only a trained model's input vectors have one.")
    return controls.buttons(
        "Method", Address("method", usual_method(model)), methods, label_visibility="collapsed"
    )


def choose_words(current: session.Current) -> WordChoice:
    model = current.model
    isolated = map_lasso.region(current, url.read("region", ""))
    options = dict(SELECTIONS)
    if not isolated:
        del options["region"]
    kind = controls.select("Show", Address("show", "frequent"), options)

    if kind == "region":
        return WordChoice(kind, region=tuple(isolated))
    if kind == "list":
        word = example_word(model)
        saved = _saved_lists("Saved lists", "lists")
        if saved:
            text = as_typed([each for item in saved for each in parse_words(item.manifest.text)])
        else:
            text = _typed("Words", "list", ", ".join([word, *model.nearest_words(word, 14)]))
        widgets.missing_words(model, parse_words(text))
        return WordChoice(kind, text=text)
    if kind == "pattern":
        tip = "A star stands for any letters, and a question mark for one."
        return WordChoice(kind, text=controls.text("Pattern", Address("pattern", "*ing"), help=tip))
    if kind == "around":
        centre = _word(model, "Word", "around")
        return WordChoice(kind, _size(model, _SIZE_AROUND_A_WORD), text=centre)
    if kind == "range":
        middle_rank = len(model.words) // 2 + 1
        place = Address("rank", min(_USUAL_FIRST_RANK, middle_rank))
        first_rank = controls.number("From rank", place, 1, len(model.words))
        return WordChoice(kind, _size(model, USUAL_SIZE), first_rank=first_rank)
    return WordChoice(kind, _size(model, USUAL_SIZE))


def choose_colours(model: Model) -> ColourChoice:
    kind = controls.select("Colour by", Address("colour", "cluster"), COLOURINGS)
    if kind == "similarity":
        return ColourChoice(kind, _word(model, "Similarity to", "like"))
    if kind == "axis":
        return ColourChoice(kind, _typed("Pairs, one a line", "pairs", ", ".join(first_axis(model))))
    if kind == "groups":
        word = example_word(model)
        example = f"near {word}: {', '.join(model.nearest_words(word, 8))}"
        saved = _saved_lists("Saved lists, each a group", "saved_groups")
        if saved:
            text = "\n".join(map(_as_a_group, saved))
        else:
            text = _typed("Groups, one a line, as name: words", "groups", example)
        widgets.missing_words(model, words_in(typed_groups(text)))
        return ColourChoice(kind, text)
    return ColourChoice(kind)


def _saved_lists(label: str, name: str) -> list[Item]:
    """Those that are chosen. With none, the words are typed."""
    saved = {item.id: item for item in session.library().lists.usable() if item.manifest.kind == "lists"}
    if not saved:
        return []
    labels = {id: item.label for id, item in saved.items()}
    chosen = controls.several(
        label, Address[list[str]](name, []), labels, placeholder="None: type them below"
    )
    return [saved[id] for id in chosen]


def _as_a_group(item: Item) -> str:
    name = item.name.replace(":", " ").replace("：", " ")
    return f"{name}: {as_typed(parse_words(item.manifest.text))}"


def choose_layout(model: Model, method: str) -> Layout:
    is_solid = controls.toggle("3-D", Address("solid", False))
    axes = "xyz" if is_solid else "xy"
    first_components = tuple(range(1, len(axes) + 1))
    if method != "pca":
        tip = "Another seed shows which shapes are chance."
        seed = controls.number("Seed", Address("seed", 1), 0, _LARGEST_SEED, help=tip)
        return Layout(method, first_components, seed)
    most = max(len(axes), model.dimensions)
    components = []
    for axis, usual in zip(axes, first_components, strict=True):
        components.append(controls.number(f"Component on {axis}", Address(axis, usual), 1, most))
    return Layout(method, tuple(components))


def find_box() -> str:
    return controls.text(
        "Find a word",
        Address("find", "", also=["word"]),
        placeholder="Find a word",
        icon=":material/search:",
        label_visibility="collapsed",
    )


def way_back() -> None:
    """A button, unless the most frequent words have been asked for."""
    kind = url.read("show", "frequent", SELECTIONS)
    if kind == "frequent":
        return
    if st.button("Back to the whole map", type="tertiary", icon=":material/undo:"):
        url.choose(show=None)
        if kind != "region":  # a region has no size of its own, so that is still the whole map's
            url.choose(size=None)
        st.rerun()


def _size(model: Model, usual: int) -> int:
    sizes = sorted({min(size, len(model.words)) for size in _SIZES})
    place = Address("size", min(usual, len(model.words)))
    return controls.select("How many", place, {size: f"{size:,}" for size in sizes})


def _word(model: Model, label: str, name: str) -> str:
    """The selected word is offered, and put in the address so that it stays when another is selected."""
    if not url.holds(name):
        offered = model.find(url.read("word", "")) or example_word(model)
        url.choose(**{name: offered})
    return controls.text(label, Address(name, ""))


def _typed(label: str, name: str, example: str) -> str:
    text = controls.text_area(label, Typed(name, example), max_chars=url.LONGEST)
    if text != example and not url.holds(name):  # it was kept from an earlier visit, and a link needs it too
        url.choose(**{name: text})
    return text
