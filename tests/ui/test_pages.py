"""Every view of every page, with each kind of model, shows something and never a fault."""

import json

import plotly.graph_objects as go
import pytest
from gensim.models import KeyedVectors

import explorer
from explorer.library.library import Library
from explorer.ui import safe
from tests.ui.pages import Page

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

MISTAKES = [{"axis": "own", "axis_text": "cat, dog"}, {"list": "own", "list_text": ""}, {"text": "one"}]
NEED_A_MODEL = ["models", "neighbours", "analogies", "map", "bias", "evaluate", "compare"]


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


@pytest.mark.parametrize("kind", ["none", "trained", "tiny", "imported", "three words"])
@pytest.mark.parametrize("name", VIEWS)
def test_a_page_answers(stocked, library, name, kind):
    if kind == "none":
        page = Page(library, name)
        assert not page.errors
        assert ("There is no model to explore yet" in page.text) == (name in NEED_A_MODEL)
        return
    for query in VIEWS[name]:
        page = Page(stocked[0], name, model=stocked[1][kind], **query)
        assert len(page.app.title) == 1 and len(page.app.main.children) > 1
        if kind == "trained" and query not in MISTAKES:
            assert not page.errors, query
        for data in page.components.values():
            if "figure" in data:  # this raises on anything that plotly does not know
                go.Figure(json.loads(data["figure"].replace("theme-text", "black")))


@pytest.mark.parametrize("kind", ["trained", "imported"])
def test_a_page_shows_the_models_own_numbers(stocked, kingdom_model, kind):
    """The expected values come from gensim."""
    library, ids = stocked
    reference = KeyedVectors(kingdom_model.dimensions)
    reference.add_vectors(kingdom_model.words, kingdom_model.vectors)

    def visit(name, **query):
        return Page(library, name, model=ids[kind], **query)

    def shown(page):
        (key,) = [button.key for button in page.app.button if (button.key or "").startswith("csv_")][:1]
        return page.csv(key.removeprefix("csv_"))

    nearest = shown(visit("neighbours", word="king"))
    assert list(nearest["word"][:5]) == [word for word, _ in reference.most_similar("king", topn=5)]

    answers = shown(visit("analogies", a="man", b="king", c="woman"))
    assert answers["word"][0] == reference.most_similar(["king", "woman"], ["man"])[0][0]

    bias = visit(
        "bias", side="single", axis="own", axis_text="he, she", list="own", list_text="king, queen, nurse"
    )
    reference = library.model(ids[kind], "single").to_gensim()  # a pooled score is a mean over the replicas
    leans = shown(bias).set_index("word")["score"]
    axis = reference.get_vector("he", norm=True) - reference.get_vector("she", norm=True)
    expected = KeyedVectors.cosine_similarities(axis, reference[list(leans.index)])
    assert len(leans) == 3 and list(leans) == pytest.approx(expected, abs=1e-3)


def test_users_text_is_made_safe():
    assert safe.chart_text("<b>$x$") == "&lt;b&gt;&#36;x&#36;"
    assert safe.file_name("../a: b\n", ".csv") == "a-b.csv"
    assert "<img" not in safe.render("notice", "“<img src=x>” <img src=y>", "info")


def test_bias_asks_for_no_axis_where_nothing_could_be_measured(stocked):
    assert "this text has 1 such word" in Page(stocked[0], "bias", model=stocked[1]["tiny"]).text
