import io

import pandas as pd
import pytest

import explorer
from explorer.corpus.added_columns import from_table, parts_of_names
from explorer.corpus.builder import Document
from explorer.corpus.reader import corpus_from
from explorer.jobs.kinds.corpora import AddColumns
from explorer.progress import silent
from tests.ui.pages import Page

NAMES = ["talks/1961_Zoë.txt", "talks/1962_Ann Lee.txt", "talks/1963_Zoë.txt"]


def named(names):
    return corpus_from(
        [Document(name, [f"the cat number {i} sat on the mat"]) for i, name in enumerate(names)]
    )


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (NAMES, [["1961", "Zoë"], ["1962", "Ann Lee"], ["1963", "Zoë"]]),
        (["a/2021-03-04-x.md", "b/2021-05-06-x.md"], [["a", "2021-03-04"], ["b", "2021-05-06"]]),
        (["Lee 1999.pdf", "Kim 2004.pdf"], [["Lee", "1999"], ["Kim", "2004"]]),
    ],
)
def test_names_are_taken_apart(names, parts):
    assert parts_of_names(named(names)).to_numpy().tolist() == parts


@pytest.mark.parametrize(
    "keys", [NAMES, ["1961_ZOË.txt", "1962_ann lee.TXT", "other"], ["1961_Zoe\u0308", "1962_Ann Lee", "x"]]
)
@pytest.mark.parametrize("kind", ["utf-8-sig", "utf-16", "xlsx"])
def test_a_table_is_matched_by_name_however_it_is_saved(tmp_path, keys, kind):
    table = pd.DataFrame({"party": ["NA", "b;c", "d"], "file": keys}).iloc[::-1]
    path = tmp_path / ("about.xlsx" if kind == "xlsx" else "about.csv")
    table.to_excel(path, index=False) if kind == "xlsx" else table.to_csv(
        path, sep=";", index=False, encoding=kind
    )
    assert from_table(named(NAMES), path)["party"].tolist() == ["NA", "b;c", "d" if keys == NAMES else ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file,year\nnone.txt,1", "No column of this table holds"),
        ("file,year\n1961_Zoë,1\n1961_Zoë,2", "two different rows"),
        ("file\n1961_Zoë", "only the documents' names"),
        ("", "a row of up to"),
    ],
)
def test_a_table_that_cannot_be_matched_gives_an_input_error(tmp_path, content, cause):
    (tmp_path / "t.csv").write_text(content, "utf-8")
    with pytest.raises(explorer.InputError, match=cause):
        from_table(named(NAMES), tmp_path / "t.csv")


def test_a_model_has_added_columns_at_once_and_its_bundle_keeps_them(library, tmp_path):
    text = named(NAMES)
    corpus = library.add_corpus(text, "Talks")
    model = library.add_model(explorer.train(text), "Talks", corpus=corpus)
    assert "add columns from a table" in Page(library, "change", model=model).text

    page = Page(library, "corpus", corpus=corpus, view="Columns")
    page.app.text_input[0].set_value("year")
    page.press("Add these columns")
    upload = library.add_upload([("t.csv", io.BytesIO("file,year\n1963_Zoë,x".encode()))])
    AddColumns(corpus=corpus, upload=upload).run(library, silent)
    assert "1 of 3 documents have a value" in page.run().text

    explorer.write_bundle(library.model(model), tmp_path / "m.w2vx")
    documents = explorer.read_bundle(tmp_path / "m.w2vx").corpus.documents
    assert documents[["year", "year (2)"]].to_numpy().tolist() == [["1961", ""], ["1962", ""], ["1963", "x"]]
    page.press("Remove").press("Delete for good")
    assert library.model(model).corpus.columns == ["year"]
