"""What a library with limits is asked. A class's quotas answer it."""

from pathlib import Path
from typing import Protocol


class Limits(Protocol):
    """Each check raises an InputError that names the limit."""

    @property
    def upload_mb(self) -> int: ...

    def check_upload(self, n_bytes: int) -> None: ...

    def check_disk(self, folder: Path, more: float = 0) -> None: ...

    def check_job(self, seconds: float, memory: float, advice: str) -> None: ...
