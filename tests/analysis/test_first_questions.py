"""What pages open on suits the text."""

import pytest

import explorer
from explorer.analysis import bias_defaults, map_plan, suggestions
from explorer.analysis.highlights import highlights
from explorer.analysis.word_lists import parse_words
from tests import study
from tests.ui.pages import Page

FUNCTION_WORDS = set(
    "the a and of to in he said says have been would could about after before while there".split()
)


@pytest.fixture(scope="module")
def news(lee):
    return explorer.train(lee, replicas=10)


def test_watched_words_subjects_and_cluster_names_are_content_words(lee, news):
    names = " · ".join(map_plan.sketch(news, 2000, (1, 2)).attrs["clusters"]).split(" · ")
    chosen = [*suggestions.words_to_watch(lee), *suggestions.example_words(news), *names]
    assert len(chosen) > 20
    assert FUNCTION_WORDS.isdisjoint(chosen)
    assert {"palestinian", "qantas"} <= set(suggestions.subjects(news)[:20])


def test_bias_opens_on_a_list_with_nothing_left_out(library, news):
    page = Page(
        library, "bias", model=library.add_model(news, "News", corpus=library.add_corpus(news.corpus, "News"))
    )
    assert len(page.csv("axis")) == 18
    assert "left out" not in " ".join(each.label for each in page.app.expander)


def test_an_axis_is_found_without_he_and_she():
    model = study.model()
    assert all(model.count(pole) >= 100 for pole in bias_defaults.first_axis(model))
    assert len(parse_words(bias_defaults.own_lists(model)[bias_defaults.first_list(model)].text)) >= 10


def test_each_highlight_leads_to_a_page_that_says_the_same(library, kingdom_model):
    model = library.add_model(
        kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_model.corpus, "Kingdom")
    )
    neighbours, _, leans = highlights(kingdom_model)
    page = Page(library, "start", model=model).send("highlights", "clicked", "0")
    assert page.csv("neighbours")["word"].head(6).tolist() == neighbours.table["label"].tolist()
    page = Page(library, "start", model=model).send("highlights", "clicked", "2")
    assert leans.sentence in page.text


def test_any_model_has_highlights_but_a_small_text_offers_no_analogy(pets, random_model):
    assert [each.page for each in highlights(study.model())][:2] == ["neighbours", "change"]
    assert [each.page for each in highlights(explorer.train(pets))] == ["neighbours", "map"]
    for model in (random_model(), random_model(5, dimensions=2)):
        assert len(highlights(model)) == 3


def test_change_opens_on_a_word_that_both_groups_use(shared, library):
    corpus = explorer.read_corpus(shared / "data" / "corpora" / "medical-abstracts.csv.xz")
    model = library.add_model(
        explorer.train(corpus, epochs=2), "Medical", corpus=library.add_corpus(corpus, "Medical")
    )
    assert Page(library, "change", model=model).csv("groups")["documents"].min() >= 25
