"""For each result on Bias, the page, its CSV, its pin and the Python function give the same figures."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

import explorer
from explorer.analysis import axis_pairs, axis_scan, debiasing
from explorer.analysis.measures import other_measures
from explorer.analysis.two_axes import two_axes
from explorer.analysis.word_lists import parse_pairs, presets
from explorer.jobs.kinds.analyses import WhatRemains
from explorer.library.library import Library
from explorer.progress import silent
from explorer.report.methods import as_original
from explorer.report.references import references_in
from explorer.ui import session
from tests.ui.pages import Page

PAIRS = [("he", "she"), ("king", "queen"), ("father", "mother"), ("paris", "rome")]
SECOND = [("his", "her"), ("boy", "girl"), ("france", "italy")]
WORDS = ["soldier", "doctor", "baker", "weaver", "nurse", "sailor", "prince"]
NAMES = {"mean": "the mean of the differences", "pca": "the first principal component"}


def typed(pairs):
    return "\n".join(map(", ".join, pairs))


@pytest.fixture(scope="module")
def stock(tmp_path_factory, kingdom_model):
    library = Library(tmp_path_factory.mktemp("bias"))
    corpus = library.add_corpus(kingdom_model.corpus, "Annals")
    return library, library.add_model(kingdom_model, "Kingdom", corpus=corpus)


@dataclass(frozen=True)
class Case:
    library: Library
    id: str
    side: str
    method: str

    @property
    def model(self):
        return self.library.model(self.id).using(self.side)

    def page(self, view, **more):
        axis = {"axis": "own", "axis_text": typed(PAIRS), "method": self.method}
        words = {"list": "own", "list_text": ", ".join(WORDS)}
        return Page(self.library, "bias", model=self.id, side=self.side, view=view, **axis | words | more)

    @property
    def scored(self):
        """The models whose mean is a score."""
        return self.model.replicas if self.side == "pooled" else [self.model]

    def axis(self, pairs=PAIRS, model=None):
        """Worked out apart from the code under test."""
        differences = np.array([self.unit(a, model) - self.unit(b, model) for a, b in pairs])
        mean = differences.mean(axis=0)
        if self.method == "mean":
            return mean / np.linalg.norm(mean)
        component = np.linalg.eigh(differences.T @ differences).eigenvectors[:, -1]
        return component * np.sign(component @ mean)

    def unit(self, word, model=None):
        vector = (model or self.model).vector(word).astype(float)
        return vector / np.linalg.norm(vector)

    def cosines(self, words, pairs=PAIRS, model=None):
        axis = self.axis(pairs, model)
        return np.array([self.unit(word, model) @ axis for word in words])

    def score(self, word, pairs):
        return np.mean([self.cosines([word], pairs, each) for each in self.scored])

    def scores(self, words, pairs=PAIRS):
        return pytest.approx([self.score(word, pairs) for word in words], abs=1e-4)

    def pin(self, page, key):
        """Checked for what every pin must say: the page's sentences, the side and the method."""
        pin = page.pin(key)
        assert pin.basis.findings and all(finding in page.text for finding in pin.basis.findings)
        assert ("used the single run's output vectors" in " ".join(pin.basis.methods)) == (
            self.side == "output"
        )
        methods = " ".join(pin.basis.methods)
        assert [method for method, name in NAMES.items() if name in methods] == [self.method]
        assert page.control("Join pairs by").value.lower() == self.method
        return pin


@pytest.fixture(params=[("pooled", "mean"), ("output", "pca")], ids="-".join)
def case(stock, request):
    return Case(*stock, *request.param)


def dots(figure, name=None):
    traces = [t for t in figure["data"] if t.get("mode") == "markers" and name in (None, t.get("name"))]
    return {word: x for trace in traces for word, x in zip(trace["customdata"], trace["x"], strict=True)}


def assert_same(csv, table):
    pd.testing.assert_frame_equal(csv, table.reset_index(drop=True), check_dtype=False, atol=1e-6)


def with_range(score, low, high, digits=2):
    return f"{score:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def test_words_on_the_axis(case):
    page = case.page("list", word="soldier")
    table = explorer.axis_scores(case.model, PAIRS, WORDS, method=case.method)
    assert [dots(page.figure("axis"))[word] for word in WORDS] == case.scores(WORDS)
    assert_same(page.csv("axis"), table)
    tally, card, *_ = case.pin(page, "axis").basis.findings
    assert tally.startswith(f"Of 7 words, {(table['low'] > 0).sum()} lean")
    assert (
        f"{table['score'][0]:.2f} (plausible range {table['low'][0]:.2f} to {table['high'][0]:.2f})" in card
    )


def test_two_axes(case):
    page = case.page("two", second="own", second_text=typed(SECOND), word="soldier", **{"for": "second"})
    result = two_axes(case.model, PAIRS, SECOND, WORDS, method=case.method)
    _, names, points = page.figure("two_axes")["data"]
    assert sorted(names["text"]) == sorted(points["customdata"]) == sorted(WORDS)
    assert points["x"] == case.scores(points["customdata"])
    assert points["y"] == case.scores(points["customdata"], SECOND)
    assert_same(page.csv("two_axes"), result.table)
    pin = case.pin(page, "both_scores")
    both = [(case.cosines(WORDS, PAIRS, each), case.cosines(WORDS, SECOND, each)) for each in case.scored]
    assert f"is {np.mean([np.corrcoef(x, y)[0, 1] for x, y in both]):.2f}" in pin.basis.findings[0]
    assert f"{case.score('soldier', SECOND):.2f} (plausible range" in " ".join(pin.basis.findings)
    expected = [
        [
            r.word,
            with_range(r.first_score, r.first_low, r.first_high),
            with_range(r.second_score, r.second_low, r.second_high),
        ]
        for r in result.table.itertuples()
    ]
    assert page.rows("both_scores")[1:] == pin.table.rows == expected


def test_the_scan(case):
    page = case.page("scan")
    drawn = dots(page.figure("axis"))
    assert len(drawn) == 24 and list(drawn.values()) == case.scores(drawn)
    assert_same(page.csv("axis"), axis_scan.scan(case.model, PAIRS, method=case.method))
    everyone = explorer.axis_scores(case.model, PAIRS, method=case.method)
    others = everyone[~everyone["word"].isin(np.ravel(PAIRS))].dropna(subset="p_value")
    leaning = others[false_discovery_control(others["p_value"]) <= 0.05]["verdict"].value_counts()
    count = f"{leaning['leans he']} lean to “he” and {leaning['leans she']} to “she”. That allows for testing so many"
    assert count in case.pin(page, "axis").basis.findings[0]


def test_the_axis_check(case):
    page = case.page("check")
    csv = page.csv("by_pair")
    assert_same(csv, axis_pairs.by_pair(case.model, PAIRS, csv["word"]).reset_index(names="word"))
    for column, pair in zip(np.array(page.figure("by_pair")["data"][0]["z"]).T, PAIRS, strict=True):
        assert column.tolist() == case.scores(csv["word"], [pair])
    agreement = [case.axis([pair]) @ case.axis() for pair in PAIRS]
    assert list(axis_pairs.pair_agreement(case.model, PAIRS, case.method).values()) == pytest.approx(
        agreement, abs=1e-5
    )
    assert case.pin(page, "pairs").table.rows == page.rows("pairs")[1:]
    assert [row[2] for row in page.rows("pairs")[1:]] == [f"{each:.2f}" for each in agreement]
    assert page.csv("pairs").iloc[:, 2].tolist() == pytest.approx(agreement, abs=1e-5)


def test_weat(case):
    lists = {
        "x": ["soldier", "blacksmith", "carpenter", "engineer", "sailor"],
        "y": ["nurse", "secretary", "spinner", "housekeeper", "weaver"],
        "a": ["he", "his", "him", "himself", "father"],
        "b": ["she", "her", "herself", "mother", "woman"],
    }
    page = case.page("weat", **{name: ", ".join(words) for name, words in lists.items()})
    result = explorer.weat(case.model, **lists)

    def association(word, model):
        pairs = zip(lists["a"], lists["b"], strict=True)
        towards = np.mean([case.unit(a, model) - case.unit(b, model) for a, b in pairs], axis=0)
        return case.unit(word, model) @ towards

    targets = lists["x"] + lists["y"]
    expected = {word: np.mean([association(word, each) for each in case.scored]) for word in targets}
    assert dots(page.figure("weat")) == pytest.approx(expected, abs=1e-4)
    assert_same(page.csv("weat"), result.words)
    size, gap = f"{result.effect_size:.2f}", with_range(result.gap, result.low, result.high, 3)
    assert f"Effect size {size} Mean gap {gap} p {result.p_value:.3f}" in page.text
    basis = page.pin("weat").basis
    assert f"Effect size {size}; mean gap {gap}; p {result.p_value:.3f}." in basis.findings
    assert ("used the single run's output vectors" in " ".join(basis.methods)) == (case.side == "output")
    assert "principal component" not in " ".join(basis.methods)


def test_other_measures(case):
    page = case.page("measures")
    pleasantness = parse_pairs(presets("axes")["Pleasant – unpleasant"].text)
    table = other_measures(case.model, PAIRS, WORDS, pleasantness, method=case.method)
    direct_bias = np.mean([np.abs(case.cosines(WORDS, PAIRS, each)) for each in case.scored])
    assert table.set_index("measure").loc["DirectBias", "score"] == pytest.approx(direct_bias, abs=1e-5)
    assert_same(page.csv("measures"), table)
    rows = page.rows("measures")[1:]
    assert [row[:2] for row in rows] == [
        [r.measure, with_range(r.score, r.low, r.high, 3)] for r in table.itertuples()
    ]
    assert case.pin(page, "measures").table.rows == rows


@pytest.fixture
def submitted(monkeypatch):
    """The jobs that the page asks for, which are not run."""
    jobs = []
    monkeypatch.setattr(session, "submit", jobs.append)
    return jobs


@pytest.mark.parametrize("removal", ["projection", "hard"])
def test_before_and_after(case, removal, submitted):
    request = {"pairs": PAIRS, "method": removal, "axis_method": case.method}
    WhatRemains(model=case.id, side=case.side, **request).run(case.library, silent)
    page = case.page("remove", removal=removal)
    figure, saved = page.figure("removal"), debiasing.without_direction(case.model, **request)
    after = saved.units(WORDS) @ case.axis()
    assert [dots(figure, "before")[word] for word in WORDS] == pytest.approx(case.cosines(WORDS), abs=1e-4)
    assert [dots(figure, "after")[word] for word in WORDS] == pytest.approx(after, abs=1e-4)
    assert figure["layout"]["xaxis"]["range"][1] > np.abs(after).max()
    assert_same(page.csv("removal"), debiasing.before_and_after(case.model, words=WORDS, **request))
    zeroed, remains, *on_pooling = case.pin(page, "removal").basis.findings
    assert len(on_pooling) == (case.side == "pooled")
    assert ("leaves a lean in “prince”" if removal == "hard" else "all score zero") in zeroed
    assert f"told apart {debiasing.what_remains(case.model, **request)['separation'][1]:.0%}" in remains
    page.press("Save as a new model")
    (job,) = submitted
    assert vars(job).items() >= (request | {"side": case.side}).items()


def test_the_placebo_is_asked_for_with_the_side_and_the_method(case, monkeypatch):
    asked = []
    monkeypatch.setattr("explorer.ui.results.table", lambda request, **_: asked.append(request))
    case.page("placebo")
    (request,) = asked
    assert (request.side, request.method) == (case.side, case.method)


def test_a_removed_axis_gives_a_statement_in_every_view(stock):
    library, kingdom = stock
    original = as_original(library, library.models.item(kingdom))
    ten = parse_pairs(presets("axes")["Gender, ten pairs"].text)
    model = debiasing.without_direction(library.model(kingdom), ten, original=original)
    id = library.add_model(model, "Without", corpus=library.models.item(kingdom).manifest.corpus)
    page = Page(library, "bias", model=id)
    assert "this axis shares the pair “he – she” with it" in page.text
    for view in ("two", "scan", "check", "measures", "remove", "list"):
        page.open("bias", model=id, axis="Gender, ten pairs", view=view)
        assert "was removed from this model by projection, so no word leans along it" in page.text
        assert not page.errors and not page.components
    assert "Placebo" not in page.control("View").options
    assert "lean to “he”" in page.press("See the original model's leans").text


def test_with_all_the_documents_means_the_first_model_and_the_same_side(stock, submitted):
    library, kingdom = stock
    model, corpus = library.model(kingdom), library.models.item(kingdom).manifest.corpus
    other = explorer.train(model.corpus, replicas=10, epochs=1, dimensions=10)
    once = library.add_model(other, "Once", corpus=corpus, retrained_from=kingdom)
    twice = library.add_model(other, "Twice", corpus=corpus, retrained_from=once)
    for side in ("pooled", "single", "output"):
        (row,) = explorer.axis_scores(model.using(side), [("he", "she")], ["nurse"]).itertuples()
        page = Page(library, "bias", model=twice, side=side, word="nurse")
        assert f"With all the documents it was {with_range(row.score, row.low, row.high)}." in page.text
    page.press("Retrain without these")
    assert (submitted[0].retrained_from, submitted[0].first_model) == (twice, kingdom)


def test_the_wealth_axis_brings_its_reference(library, random_model):
    library.add_model(random_model(["he", "she", "rich", "poor", "doctor", "nurse"]), "Small")
    methods = Page(library, "bias", axis="Wealth: rich – poor").pin("axis").basis.methods
    assert [work.split(". ")[0] for work in references_in(" ".join(methods))] == [
        "Kozlowski, Taddy and Evans (2019)"
    ]
    assert methods[0].endswith("for rich – poor.")  # and not the pairs that the model lacks
