"""How long work reports on itself."""

from typing import Any, Protocol


class Progress(Protocol):
    """Called as work advances. It may raise to stop the work.

    `details` are JSON values for a live display, such as the losses so far.
    """

    def __call__(self, fraction: float, message: str, /, **details: Any) -> None: ...


def silent(fraction: float, message: str, /, **details: Any) -> None:
    pass


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress for one stage of a longer piece of work."""

    def report(fraction: float, message: str, /, **details: Any) -> None:
        progress(start + fraction * (end - start), message, **details)

    return report
