"""A pin from dated documents says, by itself, what was found and when."""

import pandas as pd
import pytest

import explorer
from explorer.analysis import concordance_results, contrast_results, trend_results
from explorer.analysis.designs import Comparison
from explorer.corpus.catalogue import kingdom
from explorer.corpus.parts import Rule


@pytest.fixture(scope="module")
def dated(tmp_path_factory):
    path = tmp_path_factory.mktemp("dated") / "chronicles.csv"
    pd.DataFrame({"text": kingdom()["generate"](documents=60), "year": range(1900, 1960)}).to_csv(
        path, index=False
    )
    return explorer.train(explorer.read_corpus(path), dimensions=16, epochs=2)


def test_a_periods_passages_name_the_period_and_each_date(dated):
    search = concordance_results.Search(query="king", rule=Rule(column="year", start=1950))
    result = concordance_results.lines_result(dated, search, 0)
    assert result.title.startswith("Passages with king, in documents whose year is")
    assert "1950" in result.title
    assert result.sources
    assert all("195" in source for source in result.sources)


def test_the_table_of_periods_carries_the_verdict(dated):
    comparison = Comparison(by="year")
    trend = trend_results.Trend(model=dated, query="king", comparison=comparison, most_periods=4)
    said = contrast_results.verdict(dated, "king", comparison)
    assert trend_results.nearest_by_period(trend).findings == (said.headline,)
