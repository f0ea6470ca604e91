"""A read-only or full disk gets one true sentence, and loses nothing."""

import errno
import json
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from explorer import InputError
from explorer.disk import writing
from explorer.ui import faults  # noqa: F401 (it filters Streamlit's log)

ALONE = ["unshare", "--map-root-user", "--mount"]  # no other process sees what is mounted under this
MOUNT_AND_RUN = 'mount -t tmpfs -o size=1m small "$WORD2VEC_EXPLORER_HOME" && exec "$@"'


@pytest.fixture
def on_a_real_disk(home, tmp_path):
    home.mkdir()
    mounting = [*ALONE, "sh", "-c", MOUNT_AND_RUN, "sh"]
    if not shutil.which("unshare") or subprocess.run([*mounting, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's user namespaces, to mount a disk")
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("2 2\ncat 1 0\ndog 0 1\n")

    def try_everything(trouble):
        done = subprocess.run(
            [*mounting, sys.executable, "-m", "tests.server.every_write", trouble, vectors],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
        )
        assert done.stderr == ""
        return json.loads(done.stdout)

    return try_everything


def test_a_read_only_library_says_so_and_can_still_be_mapped(on_a_real_disk, home):
    sentence = f"The folder {home} is read-only, so nothing can be saved or deleted there."
    found = on_a_real_disk("read-only")
    assert found["said"] == dict.fromkeys(found["said"], sentence)
    assert found["student"] == "Your workspace is read-only, so nothing can be saved or deleted there."
    assert found["unchanged"]
    assert found["mapped"] == 40
    assert (found["delete"], found["models"]) == (sentence, ["Mine"])


def test_a_full_disk_says_so_and_still_lets_a_model_be_deleted(on_a_real_disk, home):
    sentence = f"The disk that holds the folder {home} is full, so nothing more can be saved there."
    found = on_a_real_disk("full")
    assert found["said"] == dict.fromkeys(found["said"], sentence)
    assert (
        found["student"] == "The disk that holds your workspace is full, so nothing more can be saved there."
    )
    assert found["unchanged"]
    assert (found["delete"], found["models"]) == (None, [])


@pytest.mark.parametrize(
    ("code", "locked", "beginning"),
    [
        (errno.EDQUOT, [], "The quota on the disk that holds the folder {home} is used up"),
        (errno.EACCES, ["", "models"], "The folder {home} is read-only"),
        (errno.EPERM, ["models"], "The folder {models} is read-only"),
        (errno.EACCES, [], "The system refused to change a file in the folder {models},"),
    ],
)
def test_the_sentence_names_the_folder_that_is_at_fault(home, monkeypatch, code, locked, beginning):
    models = home / "models"
    models.mkdir(parents=True)
    monkeypatch.setattr(os, "access", lambda path, _: path not in [home / name for name in locked])
    with pytest.raises(InputError) as refusal, writing(models):
        raise OSError(code, os.strerror(code))
    assert str(refusal.value).startswith(beginning.format(home=home, models=models))


@pytest.mark.parametrize(
    ("error", "is_logged"),
    [(InputError("Full."), False), (OSError(errno.ENOSPC, "Full"), False), (KeyError("fault"), True)],
)
def test_only_a_fault_in_the_app_puts_a_traceback_in_the_terminal(error, is_logged):
    record = logging.makeLogRecord({"exc_info": (type(error), error, None)})
    assert bool(logging.getLogger("streamlit.error_util").filter(record)) == is_logged
