import errno
import gzip
import io
import multiprocessing
import os
import random
import tempfile
import threading
import time

import pytest

import explorer
from explorer.corpus import downloads
from explorer.corpus.catalogue import catalogue
from explorer.corpus.newsgroups import newsgroup_documents
from explorer.progress import silent
from tests.corpus.stand_in import (
    NOWHERE,
    Site,
    archive_of,
    list_as,
    provide_newsgroups,
    scikit_learns_newsgroups,
)

CONTENT = random.Random(0).randbytes(1_000_000)


@pytest.fixture
def site(monkeypatch):
    """It serves text8."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        site.body = CONTENT
        list_as(monkeypatch, "text8", CONTENT, site.url)
        yield site
        site.closing.set()
        site.shutdown()


@pytest.fixture
def folder(home):
    return home / "downloads"


def failure():
    with pytest.raises(explorer.InputError, match="^text8 could not be downloaded: ") as caught:
        downloads.fetch("text8", silent)
    return str(caught.value)


def test_a_download_goes_to_the_library_and_is_fetched_once(site, folder):
    shares = []
    path = downloads.fetch("text8", lambda share, message: shares.append(share))
    assert list(folder.iterdir()) == [path] == [folder / "text8.gz"]
    assert path.read_bytes() == CONTENT
    assert shares == sorted(shares)
    assert shares[0] < 0.1
    assert shares[-1] == 1
    assert downloads.fetch("text8", silent) == path
    assert site.requests == 1


def test_a_kept_file_that_has_been_damaged_is_fetched_again(site):
    downloads.fetch("text8", silent).write_bytes(CONTENT[:-1])
    assert downloads.fetch("text8", silent).read_bytes() == CONTENT


def test_a_downloaded_sample_is_read(site, monkeypatch):
    site.body = gzip.compress(b" one two three" * 9)
    list_as(monkeypatch, "text8", site.body, site.url)
    assert explorer.read_sample("text8").counts == {"one": 9, "two": 9, "three": 9}


def test_downloaded_vectors_are_read(site, monkeypatch):
    site.body = gzip.compress(b"2 2\na 1 0\nb 0 1\n")
    list_as(monkeypatch, "glove-wiki-gigaword-100", site.body, site.url)
    assert explorer.read_vectors(downloads.fetch("glove-wiki-gigaword-100", silent)).words == ["a", "b"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, "refused it (status 404). The file may have moved"),
        ({"status": 403}, "refused it (status 403). A filter"),
        ({"status": 503}, "refused it (status 503). Try again later"),
        ({"stop_after": 2**19}, "cut after 524 kB of 1 MB"),
        ({"stop_after": 0}, "cut before the end"),
        ({"body": CONTENT[:-1] + b"!"}, "arrived damaged"),
        ({"body": b"<html>Sign in to use this network</html>"}, "sign-in page"),
    ],
    ids=["gone", "blocked", "busy", "cut", "cut at once", "damaged", "replaced"],
)
def test_a_failure_names_its_cause_and_leaves_nothing(site, folder, fault, cause):
    vars(site).update(fault)
    message = failure()
    assert cause in message
    assert "online" not in message
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"is_silent": True}, "did not answer in time"), ({"stop_after": 400_000, "stalls": True}, "was cut")],
)
def test_a_server_that_goes_quiet_is_given_up_on(site, monkeypatch, fault, cause):
    monkeypatch.setattr(downloads, "_PATIENCE", 1)
    vars(site).update(fault)
    assert cause in failure()


def test_being_offline_is_named(site, monkeypatch):
    list_as(monkeypatch, "text8", CONTENT, NOWHERE)
    assert "Check that this computer is online" in failure()


def test_a_connection_that_cannot_be_secured_is_named(site, monkeypatch):
    list_as(monkeypatch, "text8", CONTENT, site.url.replace("http:", "https:"))
    assert "a secure connection could not be made" in failure()


def test_a_full_disk_is_named(site, folder, monkeypatch):
    class FullDisk(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda dir: FullDisk())
    assert f"the disk that holds {folder} is full" in failure()


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES])
def test_a_read_only_folder_is_named_before_anything_is_fetched(site, folder, monkeypatch, code):
    def refuse(dir):  # permissions would not stop root
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert f"the folder {folder} is read-only" in failure()
    assert site.requests == 0


@pytest.mark.parametrize("stage", ["Downloading", "Saving the download"])
def test_a_cancel_leaves_nothing(site, folder, stage):
    class Cancelled(Exception):
        pass

    def cancel(share, message):
        if message == stage and share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        downloads.fetch("text8", cancel)
    assert list(folder.iterdir()) == []


def die_while(stage):
    def die(share, message):
        if message == stage and share > 0.5:
            os._exit(7)

    worker = multiprocessing.get_context("fork").Process(target=downloads.fetch, args=("text8", die))
    worker.start()
    worker.join()
    assert worker.exitcode == 7


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_worker_that_dies_leaves_nothing_for_long(site, folder):
    die_while("Downloading")
    assert list(folder.iterdir()) == []

    die_while("Saving the download")
    (draft,) = folder.iterdir()
    downloads.sweep()
    assert draft.exists()  # for all that anyone knows, it is still being written
    two_minutes_ago = time.time() - 120
    os.utime(draft, (two_minutes_ago, two_minutes_ago))
    path = downloads.fetch("text8", silent)
    assert list(folder.iterdir()) == [path]


def test_the_catalogue_agrees_with_the_libraries_that_publish_the_files():
    from gensim.downloader import DOWNLOAD_BASE_URL
    from sklearn.datasets._twenty_newsgroups import ARCHIVE

    files = {key: entry.file for key, entry in catalogue().items() if entry.file}
    newsgroups = files.pop("20-newsgroups")
    assert (newsgroups.url, newsgroups.hash) == (ARCHIVE.url, f"sha256:{ARCHIVE.checksum}")
    assert len(files) == 4
    for key, file in files.items():
        assert file.url == f"{DOWNLOAD_BASE_URL}/{key}/{key}.gz"


def test_newsgroups_lose_their_headers_quotes_and_signatures(site, monkeypatch):
    post = b"From: ann\n\nBob writes:\n> tea is best\nNo, caf\xe9 is.\n--\nAnn of Leeds\n"
    site.body = archive_of(
        {
            "20news-bydate-test/rec.autos/1": b"From: bob\n\nCars go fast.\n",
            "20news-bydate-train/sci.med/2": post,
        }
    )
    list_as(monkeypatch, "20-newsgroups", site.body, site.url)
    corpus = explorer.read_sample("20-newsgroups")
    assert list(corpus.sentences()) == [["no", "café", "is"], ["cars", "go", "fast"]]
    assert corpus.documents.to_numpy().tolist() == [
        ["sci.med, post 1", "sci.med"],
        ["rec.autos, post 2", "rec.autos"],
    ]


def test_the_real_newsgroups_are_scikit_learns_in_its_order(shared, monkeypatch):
    documents = list(newsgroup_documents(provide_newsgroups(shared, monkeypatch)))
    theirs = scikit_learns_newsgroups(shared, remove=("headers", "footers", "quotes"))
    assert len(documents) == 18_846
    for document, text, target in zip(documents, theirs.data, theirs.target, strict=True):
        assert document.pieces == [text]
        assert document.metadata == {"group": theirs.target_names[target]}
