"""Every view of every page, with each kind of model, shows something and never a fault."""

import json

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

import explorer
from explorer.library.library import Library
from explorer.ui import safe
from explorer.ui.serving import services

VIEWS = {
    "start": [{}],
    "corpus": [{"view": view} for view in ("Text", "Vocabulary", "Documents")],
    "train": [{}, {"architecture": "cbow", "preset": "quick"}],
    "models": [{}],
    "neighbours": [{"view": v} for v in ("Nearest", "Graph", "Why close?", "Compare a list")]
    + [{"word": "a +"}, {"least": 10**8}, {"side": "mean"}],
    "analogies": [
        {},
        {"method": "mul"},
        {"form": "sum", "sum": "the - the"},
        {"a": "zzz"},
        {"a": "the", "b": "the", "c": "the"},
    ],
    "map": [{"method": "pca", "colour": c} for c in ("cluster", "frequency", "similarity", "axis", "groups")]
    + [{"method": "pca", "show": show, "word": "the"} for show in ("range", "list", "pattern", "around")]
    + [{"method": "lapse"}, {"method": "pca", "x": 2, "size": "many"}],
    "bias": [
        {"view": view, "word": "nurse"}
        for view in ("list", "two", "scan", "check", "placebo", "weat", "measures")
    ]
    + [
        {"list": "own", "list_text": ""},
        {"axis": "own", "axis_text": "cat, dog"},
        {"axis": "own", "axis_text": "the, a", "view": "two"},
    ],
    "evaluate": [
        {"view": view}
        for view in (
            "Health",
            "Sentence completion",
            "Classification",
            "Google analogies",
            "SimLex-999",
            "My own test",
        )
    ],
    "compare": [
        {"view": v}
        for v in (
            "Overview",
            "One word",
            "Changed words",
            "Axis",
            "Map",
            "Split the corpus",
            "Sweep a setting",
        )
    ],
    "learn": [
        {"view": "1. Words as ids"},
        {"view": "2. From text to examples"},
        {"view": "4. Many steps"},
        {"text": "one"},
    ],
    "lessons": [{}],
    "report": [{}],
}


@pytest.fixture(scope="module")
def stocked(tmp_path_factory, kingdom_model, pets, random_model):
    library = Library(tmp_path_factory.mktemp("stocked"))
    models = {
        "trained": kingdom_model,
        "tiny": explorer.train(pets, replicas=10),
        "three words": random_model(["the", "he", "she"], 1),
    }
    models["imported"] = explorer.Model(words=kingdom_model.words, vectors=kingdom_model.vectors)
    ids = {
        name: library.add_model(m, name, corpus=m.corpus and library.add_corpus(m.corpus, name))
        for name, m in models.items()
    }
    return library, ids


def whole_app(page):
    from unittest.mock import patch

    import streamlit as st

    import app

    real = st.navigation

    def navigation(pages, **options):
        chosen = next(each for each in pages if (each.url_path or "start") == page)
        real(pages, **options)
        chosen._can_be_called = True
        return chosen

    with patch.object(st, "navigation", navigation):
        app.main()


@pytest.mark.parametrize("kind", ["none", "trained", "tiny", "imported", "three words"])
@pytest.mark.parametrize("page", VIEWS)
def test_a_page_answers(stocked, monkeypatch, page, kind):
    monkeypatch.setattr(services, "start", lambda: None)
    if kind != "none":
        monkeypatch.setenv("WORD2VEC_EXPLORER_HOME", str(stocked[0].root))
    for query in VIEWS[page][: 1 if kind == "none" else None]:
        app = AppTest.from_function(whole_app, args=(page,), default_timeout=60)
        app.query_params.update(
            {name: str(value) for name, value in query.items()}
            | ({} if kind == "none" else {"model": stocked[1][kind]})
        )
        app.run()
        assert not app.exception, (query, app.exception[0].message, app.exception[0].stack_trace[-3:])
        assert len(app.title) == 1 and len(app.main.children) > 1
        for component in app.get("bidi_component"):
            if figure := json.loads(component.proto.json).get("figure"):
                go.Figure(
                    json.loads(figure.replace("theme-text", "black"))
                )  # raises on anything that plotly does not know


def test_users_text_is_made_safe():
    assert safe.chart_text("<b>$x$") == "&lt;b&gt;&#36;x&#36;"
    assert safe.file_name("../a: b\n", ".csv") == "a-b.csv"
    assert "<img" not in safe.render("notice", "“<img src=x>” <img src=y>", "info")


def test_bias_asks_for_no_axis_where_nothing_could_be_measured(stocked, monkeypatch):
    monkeypatch.setattr(services, "start", lambda: None)
    monkeypatch.setenv("WORD2VEC_EXPLORER_HOME", str(stocked[0].root))
    app = AppTest.from_function(whole_app, args=("bias",), default_timeout=60)
    app.query_params["model"] = stocked[1]["tiny"]
    assert any("this text has 1 such word" in each.proto.body for each in app.run().get("html"))


def test_a_choice_that_a_poll_took_first_is_kept_but_a_new_address_wins():
    def page():
        import streamlit as st

        from explorer.ui import url

        st.text(url.read("method", "tsne"))
        st.radio("Method", ["tsne", "pca", "umap"], **url.linked("method", "tsne"))

    app = AppTest.from_function(page).run()
    app.session_state["url_method"] = "pca"  # changed, with neither a callback nor the address to say so
    assert app.run().text[0].value == app.radio[0].value == "pca"
    app.query_params["method"] = "umap"
    assert app.run().text[0].value == app.radio[0].value == "umap"
