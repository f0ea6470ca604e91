"""Whether a student's workspace is open.

Ending a class marks each workspace as ended before deleting it. The mark is what shuts it: Windows cannot delete
a file that is memory-mapped, so the folder may outlive its class.
"""

from pathlib import Path

from explorer.disk import writing
from explorer.errors import InputError

CLASS_ENDED = "This class has ended"


def mark_ended(workspace: Path) -> None:
    mark = _mark_of(workspace)
    with writing(mark.parent):
        mark.parent.mkdir(exist_ok=True)
        mark.touch()


def has_ended(workspace: Path) -> bool:
    return _mark_of(workspace).exists()


def check_open(workspace: Path) -> None:
    if has_ended(workspace):
        raise InputError(f"{CLASS_ENDED}, so nothing more can be saved.")


def _mark_of(workspace: Path) -> Path:
    """Outside the workspace, so that deleting it leaves the mark."""
    classroom = workspace.parent.parent
    return classroom / "ended" / workspace.name
