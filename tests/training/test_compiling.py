import os
import shutil
import subprocess
import sys
from pathlib import Path

import explorer
from explorer.training.compiling import SOURCES

PACKAGE = Path(explorer.__file__).parent
PROBE = """
from explorer.training.compiling import compiled
from explorer.training.simd import address_of, splat, store

@compiled()
def fill(numbers):
    store(address_of(numbers), splat(5.0) + splat(2.0))

import numpy as np
numbers = np.zeros(16, np.float32)
fill(numbers)
print(numbers[0], "loaded" if fill.stats.cache_hits else "compiled")
"""


def test_compiled_code_is_kept_until_the_processor_or_a_file_that_it_inlines_changes(tmp_path):
    training = tmp_path / "explorer" / "training"
    shutil.copytree(PACKAGE / "training", training, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "explorer" / "__init__.py").touch()
    (tmp_path / "probe.py").write_text(PROBE)

    def run(**more):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | more
        return subprocess.check_output(
            [sys.executable, tmp_path / "probe.py"], env=environment, text=True
        ).strip()

    assert run() == "7.0 compiled"
    assert run() == "7.0 loaded"
    assert run(NUMBA_CPU_NAME="generic") == "7.0 compiled"
    assert run(WORD2VEC_EXPLORER_VECTORS="plain") == "7.0 compiled"
    simd = training / "simd.py"
    simd.write_bytes(simd.read_bytes().replace(b'operator.add, "fadd"', b'operator.add, "fsub"'))
    assert run() == "3.0 compiled"


def test_all_compiled_code_is_in_the_files_that_are_watched():
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "@compiled" in source or "@inlined" in source or "@intrinsic" in source:
            assert path.name in SOURCES
        if path.name != "compiling.py":
            assert "njit" not in source, f"{path.name} should use compiling.py"
