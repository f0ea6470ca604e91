import numpy as np
import pytest

from explorer import InputError, train
from explorer.analysis import two_companies
from explorer.analysis.concordance_results import Search, passage_result
from explorer.corpus.builder import Document
from explorer.corpus.passages import cited_with, document_name
from explorer.corpus.reader import corpus_from
from explorer.corpus.uses import uses_of
from explorer.report.report import Report
from tests.ui.pages import Page

FILLERS = [f"word{letter}{other}" for letter in "abcdef" for other in "abcdef"]


def synthetic_novel(seed=0):
    """Anna is gentle and Boris is proud. Anna is also feverish, but only in one scene."""
    random = np.random.default_rng(seed)
    sentences = []
    for number in range(2000):
        name, trait = [("Anna", "gentle"), ("Boris", "proud")][random.integers(2)]
        words = [name, *random.choice(FILLERS, 4)]
        if random.random() < 0.1:
            words.append(trait)
        if name == "Anna" and 500 <= number < 550:
            words.append("feverish")
        sentences.append(" ".join(words) + ".")
    return corpus_from([Document("Novel", [" ".join(sentences)])])


@pytest.fixture(scope="module")
def novel():
    return train(synthetic_novel(), epochs=1, dimensions=10)


def test_planted_traits_are_clear_and_one_scene_is_not(novel):
    table = two_companies.two_companies(novel, Search(query="Anna"), "Boris").table.set_index("word")
    assert table.index[table["verdict"] == "clear"].tolist() == ["gentle", "proud"]
    assert table.loc["feverish", "near_first"] > 15
    sentences = list(novel.corpus.sentences())
    gentle = sum("gentle" in sentence for sentence in sentences)
    annas = sum("anna" in sentence for sentence in sentences)
    assert table.loc["gentle", "in_100_of_first"] == pytest.approx(100 * gentle / annas)


def test_a_standard_score_is_the_sum_over_its_residuals():
    texts = [
        f"Anna sang{' sang' * (n % 3)}. Boris {'sang' if n % 4 == 0 else 'slept'}. Number {n}."
        for n in range(40)
    ]
    corpus = corpus_from([Document(str(n), [text]) for n, text in enumerate(texts)])
    differences = np.array([1 + n % 3 - (n % 4 == 0) for n in range(40)]) / 40
    table = two_companies.compared(uses_of(corpus, "anna"), uses_of(corpus, "boris")).set_index("word")
    assert table.loc["sang", "z"] == pytest.approx(differences.sum() / np.sqrt(np.sum(differences**2)))


def test_uses_dealt_at_random_seldom_differ(lee):
    uses = uses_of(lee, "said")
    draws = [np.random.default_rng(seed).random(len(uses)) < 0.3 for seed in range(40)]
    tables = [two_companies.compared(uses[is_first], uses[~is_first]) for is_first in draws]
    assert min(map(len, tables)) > 30
    assert sum((table["verdict"] == "clear").any() for table in tables) <= 2


@pytest.mark.parametrize(("other", "message"), [("anna", "very same uses"), ("nobody", "never used")])
def test_a_second_word_that_will_not_do_is_explained(novel, other, message):
    with pytest.raises(InputError, match=message):
        two_companies.two_companies(novel, Search(query="Anna"), other)


def test_a_word_on_the_chart_leads_to_the_lines_of_the_name_that_it_is_nearer(library, novel):
    model = library.add_model(novel, "Novel", corpus=library.add_corpus(novel.corpus, "Novel"))
    page = Page(library, "passages", model=model, word="Anna", view="Words near it")
    page.set("Set it beside another word", "Boris")
    assert "Clearly more often near “Anna”: “gentle”. Clearly more often near “Boris”: “proud”." in page.text
    assert page.pin("companies").remake is not None
    page.send("companies", "clicked", "proud")
    assert "uses of “Boris”" in page.text and "within 6 words of “proud”" in page.text


def test_a_row_is_cited_with_its_date_and_with_a_value_that_its_number_only_resembles():
    corpus = corpus_from([Document("a.csv, row 1002", ["Some words."], {"Date": "2021-02-03", "group": "1"})])
    assert document_name(corpus, 0) == "2021-02-03, a.csv, row 1002"
    assert cited_with(corpus, 0, "group") == "2021-02-03, a.csv, row 1002 (1)"
    assert cited_with(corpus, 0, "Date") == document_name(corpus, 0)


def test_two_words_in_one_box_lead_to_their_comparison(library, novel):
    model = library.add_model(novel, "Novel", corpus=library.add_corpus(novel.corpus, "Novel"))
    for name in ("neighbours", "passages"):
        links = Page(library, name, model=model, word="Anna, Boris").app.get("page_link")
        (link,) = [each.proto for each in links if "Compare the" in each.proto.label]
        assert "word=Anna" in link.query_string and "beside=Boris" in link.query_string


def test_a_small_difference_is_named_as_a_lead_and_not_as_a_finding():
    texts = [
        f"Anna {'wept' if n < 5 else 'sat'}. Boris sat. Number {n}. {FILLERS[n % 10]} Anna Boris."
        for n in range(60)
    ]
    model = train(corpus_from([Document(str(n), [text]) for n, text in enumerate(texts)]), epochs=1)
    (finding,) = two_companies.two_companies(model, Search(query="Anna"), "Boris").findings
    assert finding.startswith("More often near “Anna”: “wept”. But each may be chance")


def test_one_passage_is_pinned_with_the_sentences_around_it(library):
    texts = [
        "It rained. Then it cleared. Anna went out. She was glad. Night fell.",
        "Anna slept. Boris woke.",
    ]
    corpus = corpus_from([Document(f"Day {n}", [text]) for n, text in enumerate(texts)])
    model = library.add_model(train(corpus, min_count=1), "Days", corpus=library.add_corpus(corpus, "Days"))
    expected = [["Then it cleared. Anna went out. She was glad.", "Day 0"], [texts[1], "Day 1"]]
    for start, row in zip(uses_of(corpus, "anna").starts.tolist(), expected, strict=True):
        assert passage_result(library.model(model), start, start + 1).table.to_numpy().tolist() == [row]
    page = Page(library, "passages", model=model, word="Anna", at=start)
    page.press("Pin this passage").press("Pin it")
    (pin,) = Report(library).pins()
    assert pin.title.startswith("From Day 1") and pin.remake is not None
