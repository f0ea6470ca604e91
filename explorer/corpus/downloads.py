"""Fetching the catalogue's public corpora and vectors. Nothing here runs unless the user asks for a download.

A download arrives in a file with no name, which the system removes however the process ends. Only one that is whole,
and has the catalogue's hash, is copied into the downloads folder.
"""

import hashlib
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from explorer.corpus.catalogue_entries import RemoteFile, catalogue
from explorer.disk import NO_ROOM, NOT_ALLOWED
from explorer.errors import InputError
from explorer.in_use import patiently
from explorer.paths import downloads_folder
from explorer.phrasing import size
from explorer.progress import Progress, part

if TYPE_CHECKING:
    from requests import RequestException, Response

_PATIENCE = 30  # seconds of silence from the server
_NETWORK_CHUNK = 1 << 16
_DISK_CHUNK = 1 << 22
_RECEIVING_SHARE = 0.97  # of the progress; the rest is the copy
_DRAFT_SUFFIX = ".part"
_ABANDONED_AFTER = 60  # seconds without a write, for a draft


class _Failure(Exception):
    """The cause and the way out, to follow "… could not be downloaded: "."""


def fetch(key: str, progress: Progress) -> Path:
    """The file of an entry in the catalogue, downloaded unless a sound copy is already here."""
    entry = catalogue()[key]
    if entry.file is None:
        raise ValueError(f"{key} is not a download")
    path = downloads_folder() / entry.file.name
    sweep()
    try:
        if not _is_kept(entry.file, path, progress):
            _download(entry.file, path, progress)
    except _Failure as failure:
        raise InputError(f"{entry.title} could not be downloaded: {failure}") from failure
    except OSError as error:
        cause = disk_cause(error, path.parent)
        raise InputError(f"{entry.title} could not be downloaded: {cause}") from error
    return path


def sweep() -> None:
    """Remove the drafts of processes that were killed during the final copy."""
    with suppress(OSError):
        for draft in downloads_folder().glob(f".*{_DRAFT_SUFFIX}"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                    draft.unlink()


def _is_kept(remote: RemoteFile, path: Path, progress: Progress) -> bool:
    if not path.is_file():
        return False
    digest = _Digest(remote)
    with path.open("rb") as kept:
        while chunk := kept.read(_DISK_CHUNK):
            digest.add(chunk)
            progress(0, "Checking the earlier download")
    return digest.is_right


def _download(remote: RemoteFile, path: Path, progress: Progress) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=path.parent) as nameless:
        arrival = _Arrival(remote, nameless, part(progress, 0, _RECEIVING_SHARE))
        _receive(remote, arrival)
        if not arrival.digest.is_right:
            raise _Failure(
                "the file arrived damaged (its hash is not the published one), and was not kept. Try again. "
                "If it happens again, a filter or a sign-in page on this network may be replacing it."
            )
        _keep(nameless, path, part(progress, _RECEIVING_SHARE, 1))


class _Digest:
    def __init__(self, remote: RemoteFile) -> None:
        algorithm, self._expected = remote.hash.split(":")
        self._so_far = hashlib.new(algorithm, usedforsecurity=False)  # some systems refuse MD5 otherwise

    def add(self, chunk: bytes) -> None:
        self._so_far.update(chunk)

    @property
    def is_right(self) -> bool:
        return self._so_far.hexdigest() == self._expected


class _Arrival:
    """The file that pooch writes to. It counts, hashes and reports what it is given."""

    def __init__(self, remote: RemoteFile, stream: IO[bytes], progress: Progress) -> None:
        self._stream = stream
        self._progress = progress
        self.digest = _Digest(remote)
        self.has_begun = False
        self.promised = 0  # bytes, if the server says
        self.received = 0

    def note_answer(self, response: "Response", **_: Any) -> None:
        self.has_begun = not response.is_redirect
        length = response.headers.get("Content-Length", "")
        self.promised = int(length) if length.isdecimal() else 0

    def write(self, chunk: bytes) -> None:
        self._stream.write(chunk)
        self.digest.add(chunk)
        self.received += len(chunk)
        share = min(1, self.received / self.promised) if self.promised else 0
        self._progress(share, "Downloading")

    def flush(self) -> None:
        self._stream.flush()


def _receive(remote: RemoteFile, arrival: _Arrival) -> None:
    import pooch
    import requests

    download = pooch.HTTPDownloader(
        chunk_size=_NETWORK_CHUNK,
        timeout=_PATIENCE,
        headers={"Accept-Encoding": "identity"},  # so that the promised length is the file's own
        hooks={"response": arrival.note_answer},
    )
    try:
        download(remote.url, arrival, None)
    except requests.RequestException as error:
        raise _Failure(_network_cause(error, arrival)) from error
    if arrival.received < arrival.promised:
        raise _Failure(_cut_short(arrival))


def _keep(whole: IO[bytes], path: Path, progress: Progress) -> None:
    """Copied beside its place and renamed in, since only Linux can give a nameless file a name."""
    total = whole.tell()
    whole.seek(0)
    draft = path.with_name(f".{secrets.token_hex(8)}{_DRAFT_SUFFIX}")
    try:
        with draft.open("wb") as copy:
            while chunk := whole.read(_DISK_CHUNK):
                copy.write(chunk)
                progress(whole.tell() / total, "Saving the download")
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def _network_cause(error: "RequestException", arrival: _Arrival) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return refusal(error.response.status_code)
    if arrival.has_begun:
        return _cut_short(arrival)
    if isinstance(error, exceptions.ProxyError):
        return "this network's proxy could not be reached, or refused it. Check the proxy settings."
    if isinstance(error, exceptions.SSLError):
        return (
            "a secure connection could not be made. "
            "Check this computer's date, and whether the network has a filter or a sign-in page."
        )
    if isinstance(error, exceptions.ReadTimeout):
        return "the server did not answer in time. Try again later."
    if isinstance(error, exceptions.TooManyRedirects):
        return "the server kept sending the request elsewhere. Check whether the network has a sign-in page."
    return "the server could not be reached. Check that this computer is online, and try again."


def refusal(status: int) -> str:
    if status in (404, 410):
        advice = "The file may have moved: look for a newer version of this app."
    elif status >= 500 or status in (408, 429):
        advice = "Try again later."
    else:
        advice = "A filter on this network may be blocking it."
    return f"the server refused it (status {status}). {advice}"


def _cut_short(arrival: _Arrival) -> str:
    if arrival.received and arrival.promised:
        when = f"after {size(arrival.received)} of {size(arrival.promised)}"
    else:
        when = "before the end"
    return f"the connection was cut {when}. Nothing was kept. Try again."


def disk_cause(error: OSError, folder: Path) -> str:
    if error.errno in NO_ROOM:
        return f"the disk that holds {folder} is full. Free twice the download's size, and try again."
    if error.errno in NOT_ALLOWED:
        return f"the folder {folder} is read-only. Allow writing to it, or move the library."
    return f"the folder {folder} cannot be used ({error.strerror or error})."
