import ipaddress
import os
import socket
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import explorer
from explorer.jobs.pool import NO_SPINNING
from explorer.library.library import Library

# The tests share the cores as workers do. Each of pytest's own workers inherits this.
os.environ.update(NO_SPINNING | os.environ)

settings.register_profile(
    "quick",
    derandomize="FUZZ_EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library. The space and the accent are on purpose."""
    monkeypatch.setenv("WORD2VEC_EXPLORER_HOME", str(tmp_path / "my bibliothèque"))
    return tmp_path / "my bibliothèque"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **named):
        assert host in (None, "localhost") or ipaddress.ip_address(host).is_loopback, host
        return resolve(host, *arguments, **named)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def library(home):
    return Library()


@pytest.fixture(scope="session")
def shared():
    if not (folder := os.environ.get("WORD2VEC_EXPLORER_TEST_DATA")):
        pytest.skip("needs third-party data: set WORD2VEC_EXPLORER_TEST_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def kingdom_corpus():
    return explorer.read_sample("kingdom")


@pytest.fixture(scope="session")
def kingdom_model(kingdom_corpus):
    return explorer.train(kingdom_corpus, replicas=10)


@pytest.fixture(scope="session")
def lee():
    return explorer.read_sample("lee")


@pytest.fixture(scope="session")
def pets():
    return explorer.read_sample("cats-and-dogs")


@pytest.fixture(scope="session")
def random_model():
    def make(words=200, dimensions=12, seed=0):
        words = [f"w{i}" for i in range(words)] if isinstance(words, int) else list(words)
        vectors = np.random.default_rng(seed).normal(size=(len(words), dimensions)).astype(np.float32)
        return explorer.Model(words=words, vectors=vectors)

    return make


@pytest.fixture
def read(tmp_path):
    """Read a corpus from one file with the given content."""

    def read(content, name="corpus.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return explorer.read_corpus(tmp_path / name, **options)

    return read


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("slow")
