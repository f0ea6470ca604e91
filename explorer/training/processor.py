"""Which vector instructions the kernel is compiled for."""

import os
import platform
from dataclasses import dataclass

from llvmlite import binding

# It may name any of KINDS. Each runs on any processor, since LLVM splits what is too wide.
OVERRIDE = "WORD2VEC_EXPLORER_VECTORS"


@dataclass(frozen=True)
class Vectors:
    name: str
    lanes: int  # numbers that the kernel works on at once
    stretches: tuple[int, ...]  # how many such may be held in registers together; see layout.py


KINDS = {
    each.name: each
    for each in (
        Vectors("avx512", 16, (19, 13, 7, 4)),  # 32 registers
        Vectors("avx2", 8, (13, 7, 4)),  # 16 registers
        Vectors("neon", 8, (13, 7, 4)),  # 32 registers of four, used in pairs
        Vectors("plain", 8, (5, 4)),  # 16 registers of four
    )
}


def vectors_for(machine: str, features: set[str]) -> Vectors:
    if "avx512f" in features:
        return KINDS["avx512"]
    if "avx" in features:
        return KINDS["avx2"]
    return KINDS["neon" if machine.lower() in ("arm64", "aarch64") else "plain"]


def _features() -> set[str]:
    try:
        return {name for name, is_there in binding.get_host_cpu_features().items() if is_there}
    except RuntimeError:  # LLVM cannot tell on some systems
        return set()


VECTORS = KINDS.get(os.environ.get(OVERRIDE, "")) or vectors_for(platform.machine(), _features())
