"""What a site holds. tests/browser/test_publishing.py uses one."""

import base64
import gzip
import json

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

import explorer
from explorer.analysis import suggestions
from explorer.analysis.every_neighbourhood import every_neighbourhood
from explorer.analysis.neighbourhood import Limits, nearest_words
from explorer.analysis.suggestions import count_floor
from explorer.cli import main
from explorer.progress import silent
from tests import study
from tests.ui.pages import Page


def read_site(path):
    """Its data, and everything that a reader could get from it, as text."""
    html = path.read_text("utf-8")
    data = json.loads(gzip.decompress(base64.b64decode(LexborHTMLParser(html).css_first("#data").text())))
    passages = [
        "".join(text for text, _ in each["parts"]) for cell in data.get("passages", []) for each in cell
    ]
    return data, " ".join([LexborHTMLParser(html).css_first("main").text(), *passages])


def test_every_words_neighbours_are_the_pages(lee, monkeypatch):
    monkeypatch.setattr(suggestions, "_TEXT_FOR_EACH_USE", 3000)  # so that a small corpus has floors too
    model = explorer.train(lee, replicas=10)
    table = every_neighbourhood(model, 1500, silent)
    assert count_floor(model, ["the"]) > count_floor(model, [model.words[60]]) > 0
    for row in table.iloc[::30].itertuples():
        expected = nearest_words(model, row.word, Limits(least=count_floor(model, [row.word])))
        assert [model.words[id] for id in row.near] == expected["word"].tolist()
        assert row.similarity == pytest.approx(expected["similarity"].to_numpy(), abs=1e-5)
        assert row.out_of == expected.get("out_of", [0])[0]
        if row.out_of:
            assert row.found_in.tolist() == expected["found_in"].tolist()


@pytest.mark.parametrize("passages", [False, True])
def test_no_sentence_is_in_the_file_unless_asked_for(library, tmp_path, passages):
    model = study.stocked(library)
    Page(library, "passages", model=model, word="bank").pin("lines")
    Page(library, "change", model=model, word="table", by="side").pin("groups")
    Page(library, "evaluate", model=model, view="Sentence completion").pin("fill_in")
    command = ["site", "Study", str(tmp_path / "site.html"), "--pins", *["--passages"] * passages]
    assert CliRunner().invoke(main, command).exit_code == 0

    _, text = read_site(tmp_path / "site.html")
    corpus = study.model().corpus
    openings = [" ".join(corpus.sentence(i)[:4]) for i in range(corpus.n_sentences)]
    assert any(opening in text.lower() for opening in openings) == passages
    assert "“table” is used differently" in text


def test_imported_vectors_make_a_site_but_have_no_passages(tmp_path, random_model):
    model = random_model(300)
    explorer.write_site(model, tmp_path / "site.html", words=50)
    data, text = read_site(tmp_path / "site.html")
    assert [data["words"][id] for id in data["near"][7]] == model.neighbours("w7", 12)["word"].tolist()
    assert len(data["near"]) == 50 < len(data["words"])
    assert "Stability is unknown" in text
    with pytest.raises(explorer.InputError, match="needs the corpus"):
        explorer.write_site(model, tmp_path / "site.html", passages=True)
    assert read_site(tmp_path / "site.html")[0] == data
