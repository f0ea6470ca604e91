import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save_file

import explorer
from explorer.jobs.kinds.samples import FetchAndTrain, FetchVectors
from explorer.jobs.kinds.training import Train
from explorer.progress import silent
from explorer.report.methods import describe
from explorer.vectors.token_tables import rows_for


def write_table(folder, pieces, width=8):
    """A synthetic one, laid out as BERT's is."""
    pieces = ["[UNK]", *pieces]
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    model |= {"max_input_chars_per_word": 100, "vocab": {piece: id for id, piece in enumerate(pieces)}}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": model,
    }
    folder.mkdir()
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    table = np.random.default_rng(0).normal(size=(len(pieces), width)).astype(np.float32)
    save_file({"embeddings.word_embeddings.weight": table}, folder / "model.safetensors")
    return dict(zip(pieces, table, strict=True))


def test_a_word_is_the_mean_of_its_pieces(tmp_path):
    rows = write_table(tmp_path / "t", ["##ing", "walk", "a", "##b", "##c"])
    vectors, is_covered = rows_for(
        explorer.read_vectors(tmp_path / "t"), ["walk", "walkinging", "abc", "zzz"]
    )
    expected = [
        rows["walk"],
        (rows["walk"] + 2 * rows["##ing"]) / 3,
        (rows["a"] + rows["##b"] + rows["##c"]) / 3,
        [0] * 8,
    ]
    np.testing.assert_allclose(vectors, expected, atol=1e-6)
    assert is_covered.tolist() == [True, False, False, False]


def test_a_wide_table_is_reduced_and_survives_a_zip_and_a_bundle(tmp_path):
    write_table(tmp_path / "t", [f"word{'abcdefghij'[i % 10]}{i}" for i in range(300)], width=120)
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        for path in (tmp_path / "t").iterdir():
            archive.write(path, f"my model/{path.name}")
    table = explorer.read_vectors(tmp_path / "t")
    explorer.write_bundle(explorer.read_vectors(tmp_path / "t.zip"), tmp_path / "t.w2vx")
    again = explorer.read_bundle(tmp_path / "t.w2vx")
    assert table.dimensions == 100
    np.testing.assert_array_equal(rows_for(again, ["worda0"])[0], rows_for(table, ["worda0"])[0])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("tokenizer.json", None, "no tokenizer.json"),
        ("model.safetensors", None, "no model.safetensors"),
        ("tokenizer.json", b"{", "tokenizer.json is damaged"),
        ("model.safetensors", b"version https://git-lfs", "Git LFS pointer"),
    ],
)
def test_a_broken_table_gives_an_input_error(tmp_path, name, content, cause):
    write_table(tmp_path / "t", ["walk"])
    path = tmp_path / "t" / name
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(explorer.InputError, match=cause):
        explorer.read_vectors(tmp_path / "t")


@pytest.fixture
def hub(tmp_path, monkeypatch, pets):
    """A stand-in on loopback, whose every model knows the words of the pets corpus."""
    write_table(tmp_path / "served", pets.words)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            *_, revision, name = self.path.split("/")
            path = tmp_path / "served" / name
            self.body = path.read_bytes() if path.exists() else b""
            server.asked.append(self.headers.get("Authorization"))
            self.send_response(server.status if self.body else 404)
            for header in {
                "Content-Length": len(self.body),
                "ETag": f'"{len(self.body)}"',
                "X-Repo-Commit": revision,
            }.items():
                self.send_header(*header)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.asked = 200, []
        endpoint = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_TOKEN", "private")
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        # Whatever the environment says: a very long wait overflows on Windows.
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", constants.DEFAULT_ETAG_TIMEOUT)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_start_is_downloaded_once_and_named_in_the_methods(hub, library, pets):
    training = Train(corpus=library.add_corpus(pets, "Pets"), name="Pets", settings={})
    made = FetchAndTrain(sample="minilm-english", training=training).run(library, silent)
    assert "It started from “English MiniLM”, from sentence-transformers/" in describe(library, made.model)
    assert set(hub.asked) == {None}  # the user's token was not sent
    hub.asked.clear()
    FetchAndTrain(sample="minilm-english", training=training).run(library, silent)
    assert hub.asked == []
    assert len(library.models.usable()) == 3


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_download_says_so_and_saves_nothing(hub, library, status):
    hub.status = status
    with pytest.raises(
        explorer.InputError, match=f"^English MiniLM could not be downloaded: .*status {status}"
    ):
        FetchVectors(sample="minilm-english").run(library, silent)
    assert library.models.items() == []
