"""How this package asks Numba to compile a function, and to keep the result on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

from explorer.training.processor import VECTORS

# Every file whose functions, types or constants end up in compiled code.
SOURCES = (
    "compiling.py",
    "examples.py",
    "kernels.py",
    "layout.py",
    "loss.py",
    "processor.py",
    "simd.py",
    "workspace.py",
)


def _digest_of_sources() -> str:
    digest = hashlib.sha256(VECTORS.name.encode())
    for name in SOURCES:
        digest.update(Path(__file__).with_name(name).read_bytes())
    return digest.hexdigest()[:8]


_DIGEST = _digest_of_sources()


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """For a function that Python calls. It releases the GIL, and is compiled again when any of SOURCES changes.

    Numba itself keeps code apart by the processor's name and features.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        # Numba watches only the function's own file, but it names the cached code after the function.
        function.__qualname__ += f"_{_DIGEST}"
        return njit(nogil=True, cache=True, error_model="numpy", **options)(function)

    return decorate


def inlined(function: Callable[..., Any]) -> Any:
    """For a step of a compiled function. It becomes part of its caller, so calling it costs nothing."""
    # Inlined by LLVM, which gives a faster kernel than Numba's own `inline="always"`.
    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")(
        function
    )
