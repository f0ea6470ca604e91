"""How much more memory this process can have."""

import math
from dataclasses import dataclass
from pathlib import Path

import psutil

_MEMBERSHIPS = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")


@dataclass(frozen=True)
class _CgroupNames:
    """What one version of Linux's control groups calls its files and figures."""

    folder: str
    limit: str
    usage: str
    file_cache: tuple[str, ...]  # counted as used, but given back on demand


# By the controller that /proc/self/cgroup names: none in version 2, and "memory" in version 1.
_CGROUP_NAMES = {
    "": _CgroupNames("", "memory.max", "memory.current", ("active_file", "inactive_file")),
    "memory": _CgroupNames(
        "memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        ("total_active_file", "total_inactive_file"),
    ),
}


def available_bytes() -> float:
    machine = psutil.virtual_memory()
    process = psutil.Process()
    if not psutil.LINUX:
        # Windows and macOS make room by moving other programs to disk, so what is free now says little.
        return machine.total - process.memory_info().rss
    free = min(machine.total, machine.available + psutil.swap_memory().free)
    return max(0, min(free, _left_by_ulimit(process), _left_by_cgroups(machine.total)))


def _left_by_ulimit(process: psutil.Process) -> float:
    memory = process.memory_info()
    left = math.inf
    for resource, used in ((psutil.RLIMIT_AS, memory.vms), (psutil.RLIMIT_DATA, memory.data)):
        limit, _ = process.rlimit(resource)
        if limit != psutil.RLIM_INFINITY:
            left = min(left, limit - used)
    return left


def _left_by_cgroups(machine_bytes: int) -> float:
    """A container's limit, say. It may be set on the process's own group or on any above it."""
    try:
        memberships = _MEMBERSHIPS.read_text().splitlines()
    except OSError:
        return math.inf
    left = math.inf
    for line in memberships:
        _, controller, path = line.split(":", 2)
        names = _CGROUP_NAMES.get(controller)
        if names is None:
            continue
        group = Path(path.lstrip("/"))
        for level in (group, *group.parents):
            left = min(left, _left_by_cgroup(_CGROUPS / names.folder / level, names, machine_bytes))
    return left


def _left_by_cgroup(folder: Path, names: _CgroupNames, machine_bytes: int) -> float:
    try:
        limit = int((folder / names.limit).read_text())
        if limit >= machine_bytes:
            return math.inf
        usage = int((folder / names.usage).read_text())
        figures = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
    except (OSError, ValueError):  # no such group in view, or a limit of "max"
        return math.inf
    file_cache = sum(int(figures.get(name, 0)) for name in names.file_cache)
    return limit - usage + file_cache
