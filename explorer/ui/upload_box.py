"""A box for files, which is empty again once they have been taken."""

from dataclasses import dataclass
from typing import Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.ui import session
from explorer.ui.places import Passing


@dataclass(frozen=True)
class UploadBox:
    name: str
    megabytes: int | None = None  # a class's own limit may be lower

    def one(self, label: str) -> UploadedFile | None:
        return st.file_uploader(label, key=self._key, max_upload_size=self._limit)

    def several(self, label: str, many: Literal[True, "directory"]) -> list[UploadedFile]:
        return st.file_uploader(label, accept_multiple_files=many, key=self._key, max_upload_size=self._limit)

    def empty(self) -> None:
        """Under a new key, so that Streamlit also drops its copy of the files from memory."""
        self._times_emptied.write(self._times_emptied.read() + 1)

    @property
    def _times_emptied(self) -> Passing[int]:
        return Passing(f"{self.name}_emptied", 0)

    @property
    def _key(self) -> str:
        return f"{self.name}_{self._times_emptied.read()}"

    @property
    def _limit(self) -> int | None:
        quotas = session.library().quotas
        limits = [self.megabytes, quotas.upload_mb if quotas else None]
        return min(filter(None, limits), default=None)
