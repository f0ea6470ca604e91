"""Corpus and Map leave whatever is costly to a worker. A patch made here does not reach one."""

import io

import pytest

from explorer.analysis import map_plan, projection
from explorer.classroom.quotas import Quotas
from explorer.corpus import reader
from explorer.corpus.builder import Document
from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.errors import InputError
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.kinds.previews import PreviewUpload
from explorer.ui.views import corpus as corpus_view
from tests.ui.pages import Page
from tests.ui.test_map import drawn

STORY = b"The Ferry left the harbour at dawn. The gulls followed it."


def not_in_the_server(*_, **__):
    raise AssertionError("this ran in the server")


@pytest.fixture
def upload(library):
    return library.add_upload([("story.txt", io.BytesIO(STORY))])


def files_holding(text, library):
    return [path for path in library.root.rglob("*") if path.is_file() and text in path.read_bytes()]


def test_the_server_does_not_parse_an_upload_and_discarding_leaves_nothing(library, upload, monkeypatch):
    monkeypatch.setattr(reader, "documents_in", not_in_the_server)
    page = Page(library, "corpus", upload=upload)
    assert "Words 11 Different words 9" in page.text
    page.set("Keep capitals (Apple and apple differ)", True)
    assert "Words 11 Different words 10" in page.text
    assert len(files_holding(b"gulls", library)) > 1

    page.press("Discard")
    assert files_holding(b"gulls", library) == []
    assert JobBoard(library.root).jobs(PreviewUpload) == []


def test_saving_leaves_the_text_only_in_the_corpus(library, upload):
    Page(library, "corpus", upload=upload).press("Save corpus").finish_jobs()
    (saved,) = library.corpora.items()
    assert {path.parent for path in files_holding(b"gulls", library)} == {saved.folder}


def test_a_preview_over_a_limit_says_so_and_is_not_run_again_unasked(library, upload):
    with pytest.raises(InputError, match="of memory") as refusal:
        Quotas(memory_mb=100).check_job(seconds=0, memory=2e8, advice=PreviewUpload.advice)
    task = PreviewUpload(upload=upload, options=ReadOptions())
    board = JobBoard(library.root)
    board.post(task, task.id)
    board.finish(task.id, Outcome("failed", str(refusal.value)))

    page = Page(library, "corpus", upload=upload)
    (error,) = page.errors
    assert "limit of 100 MB of memory. Bring a smaller part" in error
    assert "dimensions" not in error
    assert page.button("Save corpus").disabled
    assert "gulls" in page.press("Start again").text


def test_a_large_corpus_is_searched_for_copies_by_a_worker(library, monkeypatch):
    texts = ["the tide came in", "the tide went out", "the tide came in"]
    corpus = reader.corpus_from(Document(f"day {i}", [text]) for i, text in enumerate(texts))
    library.add_corpus(corpus, "Tides")
    monkeypatch.setattr(corpus_view, "_FEW_DOCUMENTS", 2)
    monkeypatch.setattr(Corpus, "first_copy", property(not_in_the_server))
    page = Page(library, "corpus", view="Documents")
    assert "1 document repeats an earlier one" in page.text
    assert page.rows("documents")[3] == ["day 2", "4", "day 0"]


def test_the_server_works_out_neither_pca_nor_clusters(library, random_model, monkeypatch):
    model = random_model(50, dimensions=4000)
    library.add_model(model, "Wide")
    monkeypatch.setattr(projection, "principal_components", not_in_the_server)
    monkeypatch.setattr(map_plan, "clusters", not_in_the_server)
    assert drawn(Page(library, "map"))["words"] == model.words
