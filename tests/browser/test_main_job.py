"""The whole job, as a new user does it."""

import socket
import sys
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import psutil
import pytest
from gensim.models import KeyedVectors
from playwright.sync_api import expect

import explorer
from explorer.corpus.catalogue import kingdom
from explorer.jobs.board import JobBoard
from explorer.paths import APP_ROOT
from tests.browser.server import Server, free_port, held
from tests.waiting import until


def test_upload_train_reload_and_explore(user, tmp_path):
    texts = kingdom()["generate"](seed=7)
    pd.DataFrame({"id": range(len(texts)), "story": texts}).to_csv(tmp_path / "chronicles.csv", index=False)
    user.open("corpus")
    user.upload(tmp_path / "chronicles.csv")
    user.sees("The text was taken from the column “story”")
    user.sees(f"{sum(len(text.split()) for text in texts):,}")
    user.press("Save corpus")
    user.press("Train on it")
    user.unfold("More settings")
    user.pick("Engine", "gensim")  # the slow one, so that there is a middle to reload in
    user.type("Epochs", 25)
    user.type("Name for the model", "Chronicles")
    user.press("Train")
    user.sees("left", 60)
    with held(*user.server.workers):  # so that the training cannot end first
        user.page.reload()
        user.sees("left")
        user.menu("Models")
        user.menu("Train")
    user.sees("“Chronicles” is ready", 120)

    library = user.server.library
    model = library.model(library.models.named("Chronicles").id)
    assert model.training["settings"]["epochs"] == 25
    keyed = model.to_gensim()

    user.menu("Neighbours")
    user.type("Word", "Queen")
    nearest = keyed.most_similar("queen")
    shown = user.ranking(nearest[0][0])
    assert [row[:3] for row in shown[:10]] == [
        [w, f"{c:.2f}", f"{model.corpus.counts[w]:,}"] for w, c in nearest
    ]
    user.page.locator(".wx-ranking .wx-word").first.click()
    user.ranking(keyed.most_similar(nearest[0][0])[0][0])
    expect(user.page.locator(".wx-card mark").first).to_have_text(nearest[0][0])
    assert any(user.page.locator(".wx-passage p").first.inner_text() in text for text in texts)

    user.menu("Analogies")
    for label, word in {"This word": "france", "is to this": "paris", "as this is to what?": "japan"}.items():
        user.type(label, word)
    assert user.ranking("tokyo")[0][1] == f"{keyed.most_similar(['paris', 'japan'], ['france'])[0][1]:.2f}"

    user.menu("Map")
    seen = []
    for method in ("PCA", "t-SNE", "UMAP"):
        user.press(method)
        user.sees(f"This {method} map keeps", 400)
        places = until(lambda: (found := user.mapped()) not in seen and found)
        seen.append(places)
        assert list(places) == model.words
        apart = {word: np.linalg.norm(np.subtract(places["king"], places[word])) for word in places}
        assert apart["prince"] < np.median(list(apart.values())), method
    expected = explorer.project(model, "pca")[["x", "y"]].to_numpy()
    for drawn, computed in zip(np.array(list(seen[0].values())).T, expected.T, strict=True):
        assert np.corrcoef(drawn, computed)[0, 1] > 0.9999

    user.menu("Bias")
    dots = [trace for trace in user.figure("axis") if "customdata" in trace]
    scores = {word: x for trace in dots for word, x in zip(trace["customdata"], trace["x"], strict=True)}
    axis = keyed.get_vector("he", norm=True) - keyed.get_vector("she", norm=True)
    for word, score in scores.items():
        assert score == pytest.approx(
            keyed.get_vector(word, norm=True) @ axis / np.linalg.norm(axis), abs=1e-4
        )
    assert scores["soldier"] > 0 > scores["nurse"]

    user.menu("Models")
    row = user.page.locator(f".st-key-model_{library.models.named('Chronicles').id}")
    user.press("Export", row)
    user.download("Download").save_as(tmp_path / "exported.txt")
    np.testing.assert_array_equal(
        KeyedVectors.load_word2vec_format(tmp_path / "exported.txt").vectors, model.vectors
    )
    user.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    user.press("Rename", row)
    user.type("Name", "![x](http://127.0.0.9/x.png) __bold__")
    user.press("Save")
    expect(row).to_contain_text("![x](http://127.0.0.9/x.png) __bold__")
    expect(user.page.get_by_role("combobox", name="Model")).to_have_value(
        "![x](http://127.0.0.9/x.png) __bold__"
    )
    chosen = user.query["model"]
    user.press("Delete", row)
    user.press("Keep it")
    assert user.query["model"] == chosen
    user.press("Delete", row)
    user.press("Delete for good")
    expect(row).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "the file has no text"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(99), "it is not text"),
        ("list.txt", b"apple\npear\nplum\n" * 9, "no context to learn from"),
    ],
)
def test_a_bad_upload_names_its_cause(user, name, content, cause):
    user.open("corpus")
    user.upload({"name": name, "mimeType": "application/octet-stream", "buffer": content})
    user.sees(cause)
    expect(user.page.get_by_role("button", name="Save corpus")).to_be_disabled()


def test_first_launch_trains_the_sample_under_streamlit_run(visit, tmp_path):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        f"--server.port={port}",
        "--server.headless=true",
    ]
    with Server(tmp_path / "new", command=command, port=port, cwd=APP_ROOT) as server:
        assert {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"} == {"127.0.0.1"}
        user = visit(server)
        user.open()
        expect(user.page.get_by_role("progressbar").first).to_be_visible()
        user.sees("From the model “State of the Union”", 240)
        user.page.get_by_role("link", name="Used most like").click()
        user.page.get_by_role("button", name="silver", exact=True).click()
        expect(user.page.locator(".wx-card h3")).to_have_text("silver")
        expect(user.page.locator(".wx-ranking")).to_contain_text("gold")


def test_a_killed_server_loses_only_the_job_which_can_be_restarted(visit, library, kingdom_corpus):
    library.add_corpus(kingdom_corpus, "Kingdom")
    with Server(library.root) as server:
        user = visit(server)
        user.open("train")
        user.unfold("More settings")
        user.type("Epochs", 2000)
        user.press("Train")
        user.sees("left", 60)
        workers = server.workers
        server.process.kill()
        server.process.wait()
        until(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers))
    assert library.models.items() == []
    with Server(library.root) as server:
        user = visit(server)
        user.open("train")
        user.sees("interrupted")
        user.press("Start again")
        user.sees("left", 60)
        user.press("Cancel")
        user.sees("cancelled. Nothing was saved.")
        assert [job.state for job in JobBoard(library.root).jobs()] == ["cancelled"]


KEEP_THE_LAST_MESSAGE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  const copy = data.slice();
  window.sendAgain = () => send.call(this, copy);
  send.call(this, data);
};
"""


def test_a_poll_from_the_page_before_leaves_this_one_alone(visit, library, kingdom_corpus):
    library.add_corpus(kingdom_corpus, "Kingdom")
    with Server(library.root) as server:
        user = visit(server)
        user.page.add_init_script(KEEP_THE_LAST_MESSAGE)
        user.open("train")
        user.unfold("More settings")
        user.type("Epochs", 2000)
        user.press("Train")
        user.menu("Start")
        user.page.evaluate("window.sendAgain = null")
        user.page.wait_for_function("(window.latePoll = window.sendAgain) !== null")
        user.page.evaluate(
            "window.polling = setInterval(latePoll, 20)"
        )  # so that one comes while Corpus is drawn
        user.page.get_by_role("button", name="Bring your own text").click()
        user.page.wait_for_url("**/corpus*")
        user.page.evaluate("clearInterval(polling)")
        user.settle(1500)
        assert user.page.get_by_text("Add a corpus").is_visible()


def test_a_document_is_left_out_and_the_page_keeps_its_place(user):
    corpus = explorer.read_sample("lee")
    user.open("corpus", corpus=user.server.library.add_corpus(corpus, "Lee"), view="Documents")
    user.type("Find by name", "story 300")
    user.sees(corpus.sentence_text(corpus.document_starts[-2]))
    user.press("Save a copy without 1 document")
    user.sees("The first 50 of 299")
    expect(user.page.get_by_role("radio", name="Documents")).to_be_checked()


def test_the_server_stops_though_a_download_is_half_read(visit, library, random_model):
    library.add_model(random_model(50_000, 100), "Large")
    with Server(library.root) as server, socket.create_connection(("127.0.0.1", server.port)) as stalled:
        user = visit(server)
        user.open("models")
        user.press("Export")
        path = urlsplit(user.download("Download").url).path
        stalled.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        server.process.terminate()
        server.process.wait(30)
