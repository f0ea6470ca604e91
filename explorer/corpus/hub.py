"""Fetching a model's files from the Hugging Face hub, through its own client. Only when the user asks."""

from pathlib import Path
from typing import Any

from explorer.corpus.catalogue_entries import catalogue
from explorer.corpus.downloads import disk_cause, refusal
from explorer.errors import InputError
from explorer.paths import downloads_folder
from explorer.progress import Progress, part

# Each file, and where its share of the progress starts and ends.
_FILES = {"tokenizer.json": (0, 0.02), "model.safetensors": (0.02, 1)}
_LONGEST_WAIT = 600  # seconds
_UNREACHABLE = (
    "the server could not be reached, or was cut off. Check that this computer is online, and try again."
)


def fetch_model(key: str, progress: Progress) -> Path:
    """The folder of an entry in the catalogue. Files that are here already are not fetched again."""
    from httpx2 import HTTPError
    from huggingface_hub import constants, errors, hf_hub_download

    # The environment can ask for a longer wait than a socket takes.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
    entry = catalogue()[key]
    if entry.hub is None:
        raise ValueError(f"{key} is not on the hub")
    folder = downloads_folder() / key
    try:
        for name, (start, end) in _FILES.items():
            progress(start, "Downloading")
            hf_hub_download(
                entry.hub.repository,
                name,
                revision=entry.hub.revision,
                local_dir=folder,
                token=False,  # these are public, so the user's own is not sent
                tqdm_class=_bar_for(part(progress, start, end)),
            )
    except (HTTPError, errors.LocalEntryNotFoundError, errors.XetDownloadError) as error:
        answers = [each for each in (error, error.__cause__) if isinstance(each, errors.HfHubHTTPError)]
        raise _failure(key, refusal(answers[0].response.status_code) if answers else _UNREACHABLE) from error
    except OSError as error:
        raise _failure(key, disk_cause(error, folder)) from error
    return folder


def _failure(key: str, cause: str) -> InputError:
    return InputError(f"{catalogue()[key].title} could not be downloaded: {cause}")


def _bar_for(progress: Progress) -> Any:
    """The client reports only to a progress bar, so this is one that draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(min(1, self.n / self.total) if self.total else 0, "Downloading")

    return Bar
