"""What Windows and macOS do differently. Where this system does otherwise, it is made to behave as they do."""

import asyncio
import os
import socket
import struct
import subprocess
import sys
import threading
import time
import unicodedata
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import psutil
import pytest
import uvicorn

import explorer
from explorer import cache, disk, in_use
from explorer.classroom.quotas import Quotas
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.kinds.samples import TrainSample
from explorer.library import bundle
from explorer.library.library import sample_id
from explorer.library.shelf import new_id
from explorer.processes import allow_many_open_files, identity_of, is_alive
from explorer.server import command, event_loop
from explorer.server.launch import Launch
from explorer.ui import safe
from tests.waiting import until

TASK = TrainSample(sample="cats-and-dogs")


@pytest.fixture
def busy(monkeypatch):
    """Makes a method of Path fail at first for each file, as if another process had it open."""
    monkeypatch.setattr(in_use, "OPEN_FILES_ARE_LOCKED", True)

    def busy(method):
        real, tried = getattr(Path, method), set()

        def refusing(path, *arguments, **named):
            if path not in tried:
                tried.add(path)
                raise PermissionError(13, "Access is denied")
            return real(path, *arguments, **named)

        monkeypatch.setattr(Path, method, refusing)

    return busy


@contextmanager
def mapped(item, monkeypatch):
    """Its folder cannot be renamed."""
    rename = Path.rename

    def refusing(path, target):
        if path == item.folder:
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    with monkeypatch.context() as windows:
        windows.setattr(Path, "rename", refusing)
        yield


def test_a_file_is_replaced_once_its_reader_has_closed_it(tmp_path):
    path = tmp_path / "name.json"
    disk.write_json(path, "old")
    threading.Timer(0.1, path.open("rb").close).start()
    disk.write_json(path, "new")
    assert disk.read_json(path) == "new"


def test_a_file_that_stays_in_use_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(in_use, "OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError(13, "Access is denied")))
    with pytest.raises(explorer.InputError, match="locked or in use"):
        disk.write_json(tmp_path / "name.json", "new")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("method", ["replace", "rename", "read_bytes"])
def test_saving_outlasts_a_virus_scanner(library, random_model, busy, method):
    busy(method)
    id = library.add_model(random_model(), "Old")
    library.models.rename(id, "New")
    assert library.models.item(id).name == "New"


def test_a_job_starts_again_and_goes_while_a_page_polls_it(home, busy):
    board, id = JobBoard(home), new_id()
    board.post(TASK, id)
    board.finish(id, Outcome("cancelled", "Nothing was saved."))
    busy("unlink")
    board.post(TASK, id)
    assert board.find(id).state == "waiting"
    board.dismiss(id)
    assert board.find(id) is None


def test_a_deleted_model_that_is_mapped_stays_whole_and_goes_with_the_next_change(
    library, random_model, monkeypatch
):
    item = library.models.item(library.add_model(random_model(5000, 100), "Mapped"))
    with mapped(item, monkeypatch):
        library.models.delete(item.id)
        library.tidy()
    assert {"deleted", "vectors.npy"} <= {path.name for path in item.folder.iterdir()}
    assert library.models.items() == []
    Quotas(disk_mb=1).check_disk(library.root)
    library.add_model(random_model(), "Next")
    assert not item.folder.exists()


def test_a_deleted_sample_can_be_added_again(library, pets):
    id = library.add_corpus(pets, "Pets", sample_id("cats-and-dogs"))
    in_a_page = library.corpus(id)
    library.corpora.delete(id)
    del in_a_page
    library.add_corpus(pets, "Pets", id)
    assert library.corpus(id).n_tokens == pets.n_tokens


@pytest.mark.parametrize(
    ("name", "expected"),
    [("CON", "CON_.csv"), ("nul. ", "nul_.csv"), ("com1", "com1_.csv"), ("console...", "console.csv")],
)
def test_no_download_is_named_after_a_device(name, expected):
    assert safe.file_name(name, ".csv") == expected


def test_a_bundle_unpacks_nothing_into_a_device(tmp_path, random_model):
    explorer.write_bundle(random_model(), tmp_path / "a.w2vx")
    with zipfile.ZipFile(tmp_path / "a.w2vx", "a") as archive:
        archive.writestr("model/nul.json", "{}")
    bundle._unpack(tmp_path / "a.w2vx", tmp_path / "unpacked")
    assert {path.stem for path in tmp_path.glob("unpacked/model/*")} == {"manifest", "vectors", "words"}


def test_an_archive_may_hold_names_that_windows_forbids(tmp_path):
    names = ["CON.txt", "aux/nul", "why?.txt", "end.", "A.txt", "a.txt"]
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        for number, name in enumerate(names):
            archive.writestr(name, f"The cat sat on mat number {number} all day.")
    assert explorer.read_corpus(tmp_path / "texts.zip").n_documents == len(names)


def test_a_folder_gives_the_same_corpus_however_its_accents_are_spelt(tmp_path):
    corpora = []
    for form in ("NFC", "NFD"):
        (tmp_path / form).mkdir()
        for name in ("été", "fin"):
            path = tmp_path / form / unicodedata.normalize(form, f"{name}.txt")
            path.write_text(f"Le chat dort, dit {name}.", "utf-8")
        corpora.append(explorer.read_corpus(tmp_path / form))
    assert corpora[0].fingerprint == corpora[1].fingerprint
    assert corpora[0].documents.equals(corpora[1].documents)


def test_piped_words_and_errors_are_utf_8_whatever_the_code_page(library, random_model):
    library.add_model(random_model(["кошка", "猫", "γάτα"]), "Кошки")
    program = [sys.executable, "-c", "from explorer.cli import main; main()", "probe"]
    piped = {"capture_output": True, "env": os.environ | {"PYTHONIOENCODING": "cp437"}}
    assert "γάτα" in subprocess.run([*program, "Кошки", "--words", "猫"], **piped).stdout.decode()
    assert "“Кошки”" in subprocess.run([*program, "Собаки"], **piped).stderr.decode()


WITH_A_BUSY_WORKER = """
import os, time
from explorer.jobs.pool import ProcessPool
pool = ProcessPool(size=1, niceness=0)
print(os.getpid(), pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 100).result()
"""


def test_a_busy_worker_ends_with_a_server_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", WITH_A_BUSY_WORKER], stdout=subprocess.PIPE) as program:
        server, worker = (psutil.Process(int(pid)) for pid in program.stdout.readline().split())
        identities = [identity_of(server), identity_of(worker)]
        time.sleep(0.3)  # for the call to begin
        server.kill()
        until(lambda: not any(map(is_alive, identities)), 20)


def test_many_models_can_be_open_where_few_files_may_be_at_first(library, pets):
    resource = pytest.importorskip("resource", reason="Windows has no such limit")
    model = explorer.train(pets, replicas=10)
    ids = [library.add_model(model, "Pets") for _ in range(10)]
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        allow_many_open_files()
        opened = [library.model(id) for id in ids]
        assert all(len(each.replicas) == 10 for each in opened)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
        cache.clear()


def test_a_port_that_is_held_on_loopback_is_refused_for_every_address(monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(command, "LAUNCH", Launch(host="0.0.0.0"))
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(explorer.InputError, match="in use"):
            command._bind(port)
    (bound,) = command._bind(port)
    bound.close()


def test_only_a_hang_up_is_passed_over():
    accept = AsyncMock(side_effect=[ConnectionResetError(), "visitor", OSError("closed")])
    assert asyncio.run(event_loop.next_that_stays(accept)) == "visitor"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(event_loop.next_that_stays(accept))
    loop = Mock()
    for error in (ConnectionResetError(), KeyError()):
        event_loop.report_only_faults(loop, {"exception": error})
    assert loop.default_exception_handler.call_count == 1


def test_the_server_listens_on_after_visitors_hang_up_at_once(caplog):
    no_lingering = struct.pack("hh" if psutil.WINDOWS else "ii", 1, 0)

    def greet(_, writer):
        writer.write(b"hello")
        writer.close()

    async def greeting():
        with closing(await asyncio.start_server(greet, "127.0.0.1", 0)) as server:
            address = server.sockets[0].getsockname()
            for _ in range(10):
                with socket.create_connection(address) as visitor:
                    visitor.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
            await asyncio.sleep(0.3)
            reader, writer = await asyncio.open_connection(*address)
            with closing(writer):
                return await asyncio.wait_for(reader.read(5), 10)

    config = uvicorn.Config("app", loop=event_loop.FOR_UVICORN, log_config=None)
    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        assert runner.run(greeting()) == b"hello"
    assert caplog.text == ""
