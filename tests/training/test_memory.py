import gc
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import explorer
from explorer.training import cost, memory
from explorer.training.defaults import settings_for

only_on_linux = pytest.mark.skipif(not psutil.LINUX, reason="These limits are Linux's.")


@pytest.fixture
def allow(monkeypatch):
    def allow(n_bytes):
        monkeypatch.setattr(cost, "available_bytes", lambda: n_bytes)

    return allow


def spelt(number):
    return "".join("abcdefghij"[int(digit)] for digit in f"{number:06}")


@pytest.fixture(scope="module")
def many_words(tmp_path_factory):
    """100,000 different words, of which 1,000 are seen ten times and the rest once."""
    words = [spelt(n) for n in [*range(100_000), *np.tile(np.arange(1000), 9)]]
    path = tmp_path_factory.mktemp("many") / "words.txt"
    path.write_text("\n".join(" ".join(words[at : at + 10]) for at in range(0, len(words), 10)))
    return explorer.read_corpus(path)


def test_training_that_cannot_fit_is_refused_with_the_amount_and_what_would_fit(many_words, allow):
    allow(600e6)
    with pytest.raises(explorer.InputError) as refusal:
        explorer.train(many_words, dimensions=1000, min_count=1)
    # Two matrices of 100,000 padded rows of 1,040 floats are 832 MB, and the trainer needs some more.
    assert str(refusal.value) == (
        "Training 100,000 words in 1,000 dimensions needs about 1.07 GB of memory, and only 600 MB is available. "
        "Lower the dimensions to 300, or raise the minimum count to 2."
    )
    cost.check_memory(many_words, settings_for(many_words, dimensions=300, min_count=1))
    cost.check_memory(many_words, settings_for(many_words, dimensions=1000, min_count=2))


def test_subwords_and_replicas_are_named_when_they_are_what_does_not_fit(many_words, allow):
    allow(1.5e9)
    plain = settings_for(many_words, dimensions=1000, min_count=1)
    cost.check_memory(many_words, plain)
    with pytest.raises(explorer.InputError, match=r"with 10 replicas.*or train without replicas\.$"):
        cost.check_memory(many_words, plain, replicas=10)
    with pytest.raises(explorer.InputError, match=r"or turn subwords off\.$"):
        explorer.train(many_words, dimensions=1000, min_count=1, subwords=True)


def test_no_setting_is_blamed_when_none_would_help(pets, allow):
    allow(50e6)
    with pytest.raises(explorer.InputError, match=r"50 MB is available\. Close other programs"):
        explorer.train(pets)


@pytest.mark.parametrize(
    ("given", "replicas"),
    [({}, 0), ({}, 1), ({"engine": "gensim"}, 0), ({"subwords": True, "min_count": 10}, 0)],
    ids=str,
)
def test_the_estimate_is_near_the_measured_peak(lee, given, replicas):
    given = {"dimensions": 600, "min_count": 2, "epochs": 1, "window": 1} | given
    explorer.train(lee, **given | {"min_count": 100})  # so that loading the engine is not measured
    gc.collect()
    tracemalloc.start()
    try:
        explorer.train(lee, replicas=replicas, **given)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cost.estimated_bytes(lee, settings_for(lee, **given), replicas) == pytest.approx(peak, rel=0.2)


@only_on_linux
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_a_ulimit_is_noticed(limit):
    program = f"""
import resource
from explorer.training.memory import available_bytes
resource.setrlimit(resource.{limit}, (500_000_000, 500_000_000))
held = bytearray(100_000_000)
print(available_bytes())
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert 200e6 < float(printed) < 400e6


@only_on_linux
@pytest.mark.parametrize(
    "files",
    [
        {
            "self": "0::/class/app\n",
            "class/app/memory.max": "max\n",
            "class/memory.max": "9000\n",
            "class/memory.current": "5000\n",
            "class/memory.stat": "anon 4000\nactive_file 300\ninactive_file 700\n",
        },
        {
            "self": "4:memory:/docker/out-of-view\n1:cpu:/\n0::/\n",
            "memory/memory.limit_in_bytes": "9000\n",
            "memory/memory.usage_in_bytes": "5000\n",
            "memory/memory.stat": "total_active_file 300\ntotal_inactive_file 700\n",
        },
    ],
    ids=["version 2", "version 1"],
)
def test_a_containers_limit_is_noticed(tmp_path, monkeypatch, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(memory, "_MEMBERSHIPS", tmp_path / "self")
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    assert memory.available_bytes() == 9000 - 4000


def test_windows_and_macos_are_asked_only_what_they_know(monkeypatch):
    elsewhere = SimpleNamespace(
        LINUX=False,
        virtual_memory=lambda: SimpleNamespace(total=8e9, available=1e9),
        Process=lambda: SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=2e9, vms=400e9)),
    )
    monkeypatch.setattr(memory, "psutil", elsewhere)
    assert memory.available_bytes() == 6e9
