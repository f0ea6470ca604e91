"""Before a job is queued: may this library run it, what will it cost, and is it the same as someone else's?"""

from typing import Any

from explorer.corpus.catalogue import catalogue
from explorer.errors import InputError
from explorer.jobs.lanes import TASKS
from explorer.jobs.tasks import SWEEPS, replica_key
from explorer.jobs.turns import Ticket
from explorer.library.library import Library, id_for, sample_id
from explorer.library.shelf import new_id
from explorer.training.cost import estimated_bytes, estimated_seconds
from explorer.training.defaults import settings_for

_UPLOAD_BYTES_A_SECOND = 2_000_000


def ticket_for(library: Library, id: str | None, task: str, arguments: dict[str, Any]) -> Ticket:
    entry = catalogue().get(arguments.get("sample", ""))
    if (
        entry
        and entry.download
        and library.quotas
        and not library.corpora.find(sample_id(arguments["sample"]))
    ):
        raise InputError(
            f"Students cannot start downloads. Ask your teacher to download {entry.title} and publish its corpus."
        )
    seconds, memory = _cost(library, task, arguments)
    if library.quotas:
        library.quotas.check_job(seconds, memory)
        library.quotas.check_disk(library.root, memory)
    return Ticket(
        library.root,
        id or new_id(),
        TASKS[task].lane(arguments),
        seconds,
        _identity(library, task, arguments),
    )


def _cost(library: Library, task: str, arguments: dict[str, Any]) -> tuple[float, float]:
    """Seconds and bytes, where they can be foreseen."""
    if task in ("read", "import"):
        return sum(
            source.path.stat().st_size for source in library.sources(arguments["upload"])
        ) / _UPLOAD_BYTES_A_SECOND, 0
    if task == "fetch" or (task == "sample" and catalogue()[arguments["sample"]].download):
        return 60, 0
    if task == "analyse":
        if arguments["analysis"] == "placebo":
            return 6 * library.models.item(arguments["model"]).manifest["training"].get("seconds", 0), 0
        words = arguments["request"].get("words", 0)
        return (words if isinstance(words, int) else len(words)) / 900, 0
    if task not in ("train", "sweep"):
        return 0, 0
    corpus = library.corpus(arguments["corpus"])
    changes = (
        [{arguments["setting"]: value} for value in SWEEPS[arguments["setting"]]] if task == "sweep" else [{}]
    )
    runs = [settings_for(corpus, **arguments["settings"] | change) for change in changes]
    return sum(estimated_seconds(corpus, run) for run in runs), max(
        estimated_bytes(corpus, run) for run in runs
    )


def _identity(library: Library, task: str, arguments: dict[str, Any]) -> str | None:
    if library.classroom is None:
        return None
    if task == "train":
        return id_for(
            library.corpora.item(arguments["corpus"]).manifest["hash"],
            arguments["settings"],
            arguments.get("rule"),
        )
    if task == "sample":
        return id_for(arguments["sample"], arguments.get("dials") or {}, arguments.get("settings") or {})
    if task == "replica":
        return replica_key(library, arguments["model"], arguments["number"])
    return id_for(arguments) if task == "analyse" else None
