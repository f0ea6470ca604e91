import os
import subprocess
import sys
import sysconfig
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from explorer.library.library import Library
from explorer.paths import APP_ROOT
from tests.browser.server import Server
from tests.waiting import until


@pytest.mark.slow
def test_the_wheel_trains_and_serves_outside_the_checkout(tmp_path, home):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=APP_ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"explorer/_app/pages/bias.py", "explorer/_app/.streamlit/config.toml"} <= set(names)
    assert {Path(name).suffix for name in names if "dist-info" not in name} <= {
        ".py",
        ".toml",
        ".txt",
        ".js",
        ".css",
        ".html",
        ".md",
    }

    # The dependencies are borrowed, so that no network is needed. A path in a .pth file is not searched
    # for further .pth files, so the checkout itself stays out of reach.
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path / "env", "platbase": tmp_path / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, command = (Path(paths["scripts"], name) for name in ("python", "word2vec-explorer"))
    subprocess.run(
        [find_uv_bin(), "pip", "install", "--offline", "--no-deps", "-p", tmp_path / "env", wheel], check=True
    )
    outside = {
        "cwd": tmp_path,
        "env": {k: v for k, v in os.environ.items() if k != "PYTHONPATH"},
        "text": True,
    }
    where = subprocess.check_output(
        [python, "-c", "from explorer.paths import *; print(APP_ROOT)"], **outside
    )
    assert Path(where.strip()).is_relative_to(tmp_path)

    pets = Path(where.strip()) / "sample_corpora" / "cats_and_dogs.txt"
    subprocess.run([command, "train", pets, "--name", "Pets"], check=True, **outside)
    assert "dog" in Library().model(Library().models.named("Pets").id).neighbours("cat", 3)["word"].tolist()

    with Server(tmp_path / "empty", command=[command]) as server:
        with urllib.request.urlopen(f"{server.url}/explorer-assets/word_map.js") as response:
            assert b"class WordMap" in response.read()
        assert until(server.library.models.items, 240)[0].name == "State of the Union"
