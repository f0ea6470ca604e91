"""The views of the Compare page that set two models side by side."""

import textwrap
from functools import lru_cache
from itertools import takewhile

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import axes, comparison
from explorer.analysis.scorecard import scorecard
from explorer.analysis.suggestions import example_word
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.corpus.passages import passages
from explorer.phrasing import counted, duration, quoted
from explorer.training.settings import SETTINGS
from explorer.ui import components, controls, pins, results, safe, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import joined_lists, slope_chart
from explorer.ui.places import Address
from explorer.ui.session import Current
from explorer.ui.views import list_picker
from explorer.ui.word_map import categories, points, word_map
from explorer.vectors.model import Model

_changed = lru_cache(maxsize=8)(comparison.changed_words)


def _facts(model: Model) -> dict[str, str]:
    facts = {"Words with a vector": f"{len(model.words):,}", "Dimensions": str(model.dimensions)}
    if training := model.training:
        facts |= {
            "Words of text": f"{training['corpus_words']:,}",
            "Training time": duration(training["seconds"]),
        }
        facts |= {
            SETTINGS[name].label: SETTINGS[name].choices.get(value, str(value))
            for name, value in training["settings"].items()
        }
    return facts


def overview(a: Current, b: Current) -> None:
    first, second = _facts(a.model), _facts(b.model)
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [[name, first[name], second[name]] for name in first if name in second]
        different = [row for row in rows if row[1] != row[2] or row[0] == "Training time"]
        components.table("settings", "What differs", ["What differs", a.name, b.name], different)
    with right, st.spinner("Scoring"):
        cards = scorecard(a.model), scorecard(b.model)
        rows = [
            [
                test,
                *(
                    f"{widgets.with_range(s.value, s.low, s.high)}, on {s.answered:,}"
                    if (s := card.get(test))
                    else "not covered"
                    for card in cards
                ),
            ]
            for test in cards[0] | cards[1]
        ]
        components.table("scores", "Scores", ["Test", a.name, b.name], rows)
        pins.caption(
            "Each score has its 95% range, and the number of questions that the model could be asked. "
            "Different questions make scores harder to compare."
        )


def _names(a: Current, b: Current) -> tuple[str, str]:
    """Short enough for a column, and cut so that they still differ."""
    same = "".join(
        x for x, _ in takewhile(lambda pair: pair[0] == pair[1], zip(a.name, b.name, strict=False))
    )
    start = same.rfind(" ") + 1 if len(same) > 12 else 0
    first, second = (
        "…" * bool(start) + textwrap.shorten(each.name[start:], 26, placeholder="…") for each in (a, b)
    )
    return first, second


def _word(a: Current, b: Current) -> str:
    default = (
        word
        if (word := example_word(a.model)) in b.model
        else comparison.shared_words(a.model, b.model, 1)[-1]
    )
    return controls.text("Word", Address("word", default), width=320) or default


def _passages(a: Current, b: Current, query: str) -> None:
    sides = [
        (each.name, passages(corpus, each.model.word(query), limit=3))
        for each in (a, b)
        if (corpus := each.model.corpus)
    ]
    st.html(safe.render("side_by_side", sides[: 1 if a.model.corpus is b.model.corpus else 2]))


def _retraining(a: Current, b: Current) -> None:
    if waiting := [each for each in (a, b) if not each.model.replicas]:
        results.replica_status(waiting[0])


def one_word(a: Current, b: Current) -> None:
    query = _word(a, b)
    first, second = (each.model.neighbours(query, 15)["word"].tolist() for each in (a, b))
    picture, side = st.columns(2, gap="medium")
    with picture:
        table = pd.DataFrame({"first model": pd.Series(first), "second model": pd.Series(second)})
        components.figure(
            "joined",
            joined_lists(first, second, _names(a, b)),
            f"Neighbours of {query} in two models",
            table,
        )
    with side:
        pins.finding(
            f"They share {len(set(first) & set(second))} of {len(first)} neighbours of {quoted(query)}."
        )
        pins.caption(
            "Even two retrainings of one model differ. Changed words sets the difference against that noise."
        )
        _passages(a, b, query)


def changed(a: Current, b: Current) -> None:
    with st.spinner("Comparing"):
        table = _changed(a.model, b.model)
    if table["noise"].isna().all():
        pins.finding(
            "The words whose similarities differ most. Without retrainings, it is unknown how much of this is noise."
        )
    else:
        n = int((table["verdict"] == comparison.CHANGED).sum())
        pins.finding(
            f"Of {counted(len(table), 'shared word')}, {n:,} changed by more than noise. "
            f"Chance alone would flag up to {round(0.05 * len(table))}."
        )
    main, side = st.columns([3, 2], gap="medium")
    with main:
        rows = [
            [{"words": [r.word]}, *(each.model.neighbours(r.word, 3)["word"].tolist() for each in (a, b)), f"{r.change:.2f}",
             "?" if np.isnan(r.noise) else f"{r.noise:.2f}"]
            for r in table.head(10).itertuples()
        ]  # fmt: skip
        components.table(
            "changed",
            "Changed words",
            ["Word", *_names(a, b), "Change", "Noise"],
            rows,
            whole=table,
        )
    with side:
        _retraining(a, b)
        pins.caption(
            "Change is 0 if a word's similarities to all the others agree in both models, "
            "and 1 if they are unrelated. Noise is the most that retraining would give."
        )
        _passages(
            a, b, word if (word := url.read("word", "")) in a.model and word in b.model else table["word"][0]
        )


def same_axis(a: Current, b: Current) -> None:
    picture, side = st.columns([3, 2], gap="medium")
    with side:
        chosen = {}
        for kind, label, name in (("axes", "Axis", "axis"), ("lists", "Words", "list")):
            chosen[name] = list_picker.pick(kind, label, name)
            list_picker.editor(kind, name, chosen[name])
        pins.caption(
            "The twelve words that move most. An orange line joins two "
            "95% ranges that do not overlap; a grey one may be noise."
        )
        _retraining(a, b)
    pairs = parse_pairs(chosen["axis"].text)
    table = comparison.axis_in_both(a.model, b.model, pairs, parse_words(chosen["list"].text))
    table = table[(table[["verdict_a", "verdict_b"]] != axes.TOO_LITTLE).all(axis=1)]
    with picture:
        if table.empty:
            safe.notice(
                "There is too little data: none of these words is frequent enough in both models.", "warning"
            )
            return
        moved = table.loc[(table["score_a"] - table["score_b"]).abs().nlargest(12).index]
        figure = slope_chart(moved, _names(a, b), axes.pole_names(a.model, pairs))
        components.figure(
            "slopes", figure, f"{chosen['list'].name} on {chosen['axis'].name}, in two models", table
        )
    with side:
        if (word := url.read("word", "")) in a.model and word in b.model:
            _passages(a, b, word)


def one_map(a: Current, b: Current) -> None:
    query = _word(a, b)
    near = (each.model.neighbours(query, 40)["word"] for each in (a, b))
    both = [[word for word in found if word in a.model and word in b.model][:8] for found in near]
    words = list(dict.fromkeys([a.model.word(query), *both[0], *both[1]]))
    places, colours = comparison.aligned_places(a.model, b.model, words), [palette.TEAL, palette.ORANGE]
    look = categories(np.repeat([0, 1], len(words)), colours) | {
        "legend": list(zip((a.name, b.name), colours, strict=True))
    }
    links = [(i, i + len(words), 1 if i else 3) for i in range(len(words))]
    drawn = points(
        words * 2, [places], view=f"{a.id} {b.id} {query}", colours=look, links=links, first=[0, len(words)]
    )
    word_map("aligned", drawn, f"{query} in two models", height=360)
    pins.caption(
        "The second model is rotated to fit the first (Procrustes alignment). A line joins each word's two places."
    )
