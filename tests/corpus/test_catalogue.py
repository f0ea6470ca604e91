import gzip
import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from gensim import downloader

import explorer
from explorer.corpus.catalogue import catalogue, kingdom
from explorer.jobs import tasks
from explorer.progress import silent
from tests.browser.server import free_port


@pytest.mark.parametrize("key", [key for key, entry in catalogue().items() if not entry.download])
def test_a_sample_is_the_size_that_the_catalogue_says(key):
    corpus = explorer.read_sample(key)
    units, words = (
        float(part.split()[0].replace(",", "").replace("M", "e6"))
        for part in catalogue()[key].size.split(", ")
    )
    assert units in (corpus.n_documents, corpus.n_sentences)
    assert corpus.n_tokens == pytest.approx(words, rel=0.02)


@pytest.mark.parametrize(("bias", "share"), [(1, 0.9), (0, 0.5), (-1, 0.1)])
def test_the_dial_sets_how_often_a_soldier_is_he(bias, share):
    sentences = [set(s) for s in explorer.read_sample("kingdom", bias=bias).sentences() if "soldier" in s]
    assert sum(bool(s & {"he", "himself"}) for s in sentences) / len(sentences) == pytest.approx(
        share, abs=0.07
    )
    assert (
        kingdom()["generate"](documents=2)
        == kingdom()["generate"](documents=2)
        != kingdom()["generate"](documents=2, seed=2)
    )


def test_newsgroups_come_from_scikit_learns_cache(shared, monkeypatch):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(shared / "data" / "sklearn"))
    corpus = explorer.read_sample("20-newsgroups")
    assert corpus.documents["group"].nunique() == 20
    assert corpus.counts.get("nntp", 0) < 200  # it is in thousands of headers


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """gensim's downloader, pointed at a folder served on loopback."""
    index = {"corpora": {}, "models": {}}
    for kind, name, text in (
        ("corpora", "text8", " one two three" * 9),
        ("models", "glove-wiki-gigaword-100", "2 2\na 1 0\nb 0 1\n"),
    ):
        (folder := tmp_path / "site" / name).mkdir(parents=True)
        (folder / f"{name}.gz").write_bytes(data := gzip.compress(text.encode()))
        (folder / "__init__.py").write_text("raise SystemExit('downloaded code was run')")
        index[kind][name] = {"file_name": f"{name}.gz", "parts": 1, "checksum": hashlib.md5(data).hexdigest()}
    (tmp_path / "site" / "list.json").write_text(json.dumps(index))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setattr(downloader, "BASE_DIR", str(tmp_path / "cache"))

    def point_at(port):
        monkeypatch.setattr(downloader, "DOWNLOAD_BASE_URL", f"http://127.0.0.1:{port}")
        monkeypatch.setattr(
            downloader._load_info, "__defaults__", (f"http://127.0.0.1:{port}/list.json", "utf-8")
        )

    point_at(server.server_port)
    yield point_at
    server.shutdown()


def test_downloads_work_then_come_from_the_cache_and_say_when_offline(stand_in, library):
    model = tasks.fetch_vectors(library, silent, sample="glove-wiki-gigaword-100", limit=None)["model"]
    assert library.model(model).words == ["a", "b"]
    assert explorer.read_sample("text8").n_tokens == 27
    stand_in(free_port())
    assert explorer.read_sample("text8").n_tokens == 27
    with pytest.raises(
        explorer.InputError, match="could not be downloaded. Check that this computer is online"
    ):
        tasks.fetch_vectors(library, silent, sample="word2vec-google-news-300", limit=None)
