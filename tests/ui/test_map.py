"""The Map page shows, saves and pins what was asked for, or says why not."""

import base64
import json

import numpy as np
import pytest
from sklearn.decomposition import PCA

import explorer
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.analyses import LayOutMap
from explorer.library.library import Library
from explorer.library.manifests import ListManifest
from explorer.report.report import Report
from explorer.server import services
from tests.ui.pages import PICTURE, Page

FAMILY = ["king", "queen", "man", "woman", "boy", "girl", "he", "she"]


@pytest.fixture(scope="module")
def stocked(tmp_path_factory, kingdom_model, random_model):
    library = Library(tmp_path_factory.mktemp("maps"))
    library.add_model(kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_model.corpus, "Kingdom"))
    library.add_model(random_model(6000), "Large")
    library.add_model(random_model(30, dimensions=2), "Flat")
    return library


@pytest.fixture
def open_map(stocked):
    def open_map(name="Kingdom", method="pca", **query):
        return Page(stocked, "map", model=stocked.models.named(name).id, method=method, **query)

    return open_map


def drawn(page):
    return json.loads(page.components["map"]["points"])


def floats(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def places(page):
    points = drawn(page)
    return floats(points["frames"][-1]).reshape(-1, len(points["words"])).T


def standardised(points):
    """The page centres and scales a map to fill its frame."""
    points = np.asarray(points)
    centred = points - points.mean(axis=0)
    return centred / np.linalg.norm(centred)


def test_the_page_its_csv_its_pin_and_the_function_agree(open_map, kingdom_model):
    page = open_map(side="output", show="list", list=",".join(FAMILY), solid=True, x=3, y=1, z=4)
    expected = explorer.project(kingdom_model.using("output"), "pca", FAMILY, components=[3, 1, 4])
    vectors = kingdom_model.using("single").output_vectors[[kingdom_model.ids[word] for word in FAMILY]]
    reference = PCA(4, svd_solver="full")
    outside = reference.fit_transform(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    np.testing.assert_allclose(expected[["x", "y", "z"]].abs(), np.abs(outside[:, [2, 0, 3]]), atol=1e-4)

    assert drawn(page)["words"] == FAMILY
    np.testing.assert_allclose(standardised(places(page)), standardised(expected[["x", "y", "z"]]), atol=1e-5)
    assert "a list of 8 words, coloured by cluster, in 3-D, on components 3, 1 and 4." in page.text
    shares = "hold {:.0%}, {:.0%} and {:.0%} of".format(*reference.explained_variance_ratio_[[2, 0, 3]])
    assert shares in page.text

    saved = page.csv("map")
    assert saved["word"].tolist() == FAMILY
    np.testing.assert_allclose(saved[["x", "y", "z"]], expected[["x", "y", "z"]], atol=1e-6)

    basis = page.pin("map").basis
    assert shares in " ".join(basis.findings)
    method = basis.methods[0]
    for fact in ("3-D PCA map", ", ".join(FAMILY), "output vectors", "components 3, 1 and 4", "1 cluster"):
        assert fact in method


def test_a_finished_tsne_map_is_the_functions_and_its_pin_has_its_seed(open_map, kingdom_model):
    page = open_map(method="tsne", seed=7, side="mean", show="range", rank=11, size=50).finish_jobs()
    expected = explorer.project(kingdom_model.using("mean"), "tsne", kingdom_model.words[10:60], seed=7)
    np.testing.assert_allclose(standardised(places(page)), standardised(expected[["x", "y"]]), atol=1e-4)
    np.testing.assert_allclose(page.csv("map")[["x", "y"]], expected[["x", "y"]], atol=1e-3)
    assert "ranked 11 to 60, coloured by cluster, with seed 7." in page.text
    method = page.pin("map").basis.methods[0]
    for fact in ("2-D t-SNE map", "ranked 11 to 60", "mean of the single run's input and output", "seed 7"):
        assert fact in method


def test_an_unfinished_layout_cannot_be_saved_or_pinned(open_map, stocked):
    page = open_map("Large", "tsne", size=5000)
    assert drawn(page)["unfinished"]
    (job,) = [job for job in JobBoard(stocked.root).jobs(LayOutMap) if job.active]
    services.runner().cancel(stocked, job.id)
    pinned = len(Report(stocked).pins())

    page.run().send("map", "pinned", PICTURE)
    assert drawn(page)["unfinished"]
    assert not {"CSV", "Pin it"} & {button.label for button in page.app.button}
    assert "Nothing was pinned" in page.text
    assert len(Report(stocked).pins()) == pinned


def test_the_csv_names_each_words_cluster_as_the_map_does(open_map):
    page = open_map()
    points = drawn(page)
    names = [cluster["name"] for cluster in points["clusters"]]
    assert len(names) > 1
    assert page.csv("map")["cluster"].tolist() == [names[int(n)] for n in floats(points["colours"]["values"])]


def test_the_csv_holds_what_each_other_colouring_shows(open_map, kingdom_model):
    keyed = kingdom_model.to_gensim()
    units = {word: keyed.get_vector(word, norm=True) for word in FAMILY}
    axis = units["he"] - units["she"]

    def check(column, expected, said, **query):
        page = open_map(show="list", list=",".join(FAMILY), **query)
        colours = floats(drawn(page)["colours"]["values"])
        assert page.csv("map")[column].fillna("").tolist() == expected
        assert said in page.pin("map").basis.methods[0]
        return colours.tolist()

    cosines = pytest.approx([keyed.similarity("boy", word) for word in FAMILY], abs=1e-5)
    assert (
        check("similarity to boy", cosines, "cosine with “boy”", colour="similarity", like="boy") == cosines
    )
    scores = pytest.approx([units[word] @ axis / np.linalg.norm(axis) for word in FAMILY], abs=1e-5)
    assert check("score on he – she", scores, "for he – she.", colour="axis", pairs="he, she\nx, y") == scores
    counts = [kingdom_model.corpus.counts[word] for word in FAMILY]
    assert np.argmax(check("count", counts, "frequency", colour="frequency")) == np.argmax(counts)
    groups = ["a", "a", "a (2)", "", "", "", "", ""]
    colours = check("group", groups, "a: king, queen", colour="groups", groups="a: king, queen\na: man, king")
    assert colours == [1, 1, 2, 0, 0, 0, 0, 0]


def test_a_time_lapse_is_pinned_and_saved_as_one(open_map, kingdom_model):
    page = open_map(method="lapse", solid=True, show="list")
    method, vectors = page.pin("map").basis.methods
    assert "the single run's input vectors" in vectors
    assert f"The time-lapse shows all {len(kingdom_model.words)} words" in method
    saved = page.csv("map")
    finished = saved[saved["trained"] == 1]
    expected = explorer.project(kingdom_model.using("single"), "pca")
    np.testing.assert_allclose(finished[["x", "y"]], expected[["x", "y"]], atol=5e-3)
    assert (
        "There is no time-lapse"
        in page.open("map", **page.query | {"side": "output", "list": "he,she,man"}).text
    )


@pytest.mark.parametrize(
    ("label", "option", "name"),
    [("Show", "Around a word", "around"), ("Colour by", "Similarity to a word", "like")],
)
def test_an_offered_word_stays_when_another_is_found(open_map, label, option, name):
    page = open_map().set("Find a word", "paris").set(label, option)
    before = drawn(page)
    page.set("Find a word", "nurse")
    assert page.query[name] == "paris"
    assert drawn(page) == before == drawn(page.reloaded())
    assert "“paris”" in page.text


@pytest.mark.parametrize(
    ("query", "name", "shown"),
    [
        ({"show": "around", "size": 50}, "around", "the 50 words around “queen”"),
        ({"colour": "similarity"}, "like", "coloured by similarity to “queen”"),
    ],
)
def test_a_word_with_no_vector_leaves_a_map_and_a_way_on(open_map, kingdom_model, query, name, shown):
    page = open_map(**query, **{name: "king-queen"})
    assert "To subtract, put spaces around the sign" in page.text
    assert "instead" in page.text
    assert drawn(page)["words"] == kingdom_model.words
    page.send(f"respell_{name}", "clicked", "queen")
    assert shown in page.text
    assert "instead" not in page.text


def test_a_suggestion_for_a_word_that_was_not_found_is_found(open_map):
    page = open_map().set("Find a word", "king-queen")
    assert "To subtract, put spaces around the sign" in page.text
    page.send("card_missing", "clicked", "queen")
    assert page.control("Find a word").value == "queen"
    assert page.components["unseen_map"]["selection"]["fly"] == "queen"


def test_two_words_with_a_comma_are_a_list_and_not_a_phrase(open_map):
    found = open_map().set("Find a word", "king, queen")
    for page in (found, open_map(show="around", around="king, queen")):
        assert "takes one word at a time" in page.text
        assert "Join phrases" not in page.text
    assert found.send("card_missing", "clicked", "queen").control("Find a word").value == "queen"


def test_two_words_cannot_be_isolated(open_map):
    page = open_map().send("map", "lassoed", ["king", "queen"])
    assert page.button("Isolate").disabled
    assert "lasso at least 3" in page.text


def test_an_isolated_map_says_so_and_leads_back(open_map, kingdom_model):
    page = open_map().send("map", "lassoed", FAMILY).press("Isolate").set("Method", "t-SNE")
    assert drawn(page)["words"] == FAMILY
    assert "8 words isolated with the lasso" in page.text
    assert "so these 8 are shown by PCA" in page.text
    assert page.pin("map").title == "PCA map"
    page.set("Method", "PCA").press("Back to the whole map")
    assert drawn(page)["words"] == kingdom_model.words


def test_a_region_of_another_model_or_of_none_says_so(open_map):
    id = open_map().send("map", "lassoed", FAMILY).query["lasso"]
    assert "belongs to another model, “Kingdom”" in open_map("Flat", lasso=id).text
    page = open_map("Flat", show="region", region=id)
    assert "belongs to another model, “Kingdom”" in page.text
    assert len(drawn(page)["words"]) == 30
    assert "another model" not in page.press("Back to the whole map").text
    assert "no longer in the library" in open_map(show="region", region="0" * 16).text


@pytest.mark.parametrize(
    ("name", "query", "said"),
    [
        ("Flat", {"solid": True}, "This model has only 2 dimensions, so the map is in 2-D."),
        ("Kingdom", {"x": 2}, "Each axis needs a different component, so 1 and 2 are shown."),
        ("Kingdom", {"show": "list", "list": "he,she,man", "y": 9}, "3 words fill only 2 dimensions"),
    ],
)
def test_components_that_cannot_be_shown_give_way_to_the_first_two(open_map, name, query, said):
    page = open_map(name, **query)
    assert said in page.text
    assert places(page).shape[1] == 2
    method = page.pin("map").basis.methods[0]
    assert "2-D PCA map" in method
    assert "components 1 and 2" in method


def test_saved_lists_can_be_mapped_and_coloured(library, kingdom_model):
    model = library.add_model(kingdom_model, "Kingdom")
    royal = library.lists.add("Court: royal", ListManifest(kind="lists", text="king, queen"))
    young = library.lists.add("Young", ListManifest(kind="lists", text="boy\ngirl"))
    both = json.dumps([royal, young])
    page = Page(
        library, "map", model=model, method="pca", show="list", lists=both, colour="groups", saved_groups=both
    )
    assert page.csv("map")[["word", "group"]].to_numpy().tolist() == [
        ["king", "Court  royal"],
        ["queen", "Court  royal"],
        ["boy", "Young"],
        ["girl", "Young"],
    ]
