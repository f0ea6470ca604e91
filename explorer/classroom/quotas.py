"""What one student may use of a shared machine."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from explorer.classroom.workspaces import check_open
from explorer.drafts import DELETED
from explorer.errors import InputError
from explorer.phrasing import duration, size

MB = 1_000_000


@dataclass(frozen=True)
class Quotas:
    upload_mb: int = field(default=25, metadata={"help": "The most that a student may upload at once."})
    disk_mb: int = field(default=2000, metadata={"help": "The most that a student may store."})
    job_seconds: int = field(default=300, metadata={"help": "The longest that a student's job may run."})
    memory_mb: int = field(default=1500, metadata={"help": "The most memory that a student's job may take."})

    def check_upload(self, n_bytes: int) -> None:
        if n_bytes > self.upload_mb * MB:
            raise InputError(
                f"That is {size(n_bytes)}, and the class's limit is {self.upload_mb} MB. Bring a smaller part."
            )

    def check_disk(self, folder: Path, more: float = 0) -> None:
        """Called before each save and each job in a workspace. One whose class has ended has no room at all."""
        check_open(folder)
        if _bytes_in(folder) + more > self.disk_mb * MB:
            raise InputError(
                f"This would take your workspace past its {size(self.disk_mb * MB)}. Delete a model or a corpus first."
            )

    def check_job(self, seconds: float, memory: float, advice: str) -> None:
        if seconds > self.job_seconds:
            raise InputError(
                f"This job needs more than the class's limit of {duration(self.job_seconds)}. {advice}"
            )
        if memory > self.memory_mb * MB:
            raise InputError(
                f"This job needs more than the class's limit of {size(self.memory_mb * MB)} of memory. {advice}"
            )


def _bytes_in(folder: Path) -> int:
    total = 0
    for place, folders, names in os.walk(folder):
        if DELETED in names:  # the student has done all that they can
            folders.clear()
            continue
        with suppress(OSError):  # a job may be tidying up
            total += sum(Path(place, name).stat().st_size for name in names)
    return total
