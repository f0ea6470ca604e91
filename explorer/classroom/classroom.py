"""A class: its code, its students' workspaces, what the teacher has published, and the reports handed in."""

import hashlib
import secrets
import shutil
from pathlib import Path

from explorer import cache
from explorer.classroom import workspaces
from explorer.classroom.quotas import Quotas
from explorer.disk import read_json, replacing, write_json, writing
from explorer.errors import InputError
from explorer.jobs import commons
from explorer.library.library import Library
from explorer.library.manifests import ResultManifest
from explorer.library.shelf import Item, Shelf

MAX_STUDENTS = 300
_CODE_LENGTH = 8
_TOKEN_BYTES = 24
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike on a projector
_WITH_A_MODEL = b"with a model"  # in the marker of a corpus that the teacher did not publish for its own sake


class Classroom:
    """A token is the secret in a browser's cookie. It alone decides which library that browser gets."""

    def __init__(self, home: Path, quotas: Quotas | None = None) -> None:
        self.folder = home / "classroom"
        self.teacher = Library(home, classroom=self.folder)
        self._home = home
        self._quotas = quotas or Quotas()
        self._students: dict[Path, Library] = {}
        try:
            saved = read_json(self.folder / "secrets.json")
            self.code: str = saved["code"]
            self.teacher_token: str = saved["teacher"]
        except (OSError, ValueError, KeyError):
            self.teacher_token = secrets.token_urlsafe(_TOKEN_BYTES)
            self._new_code()

    def _new_code(self) -> None:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        with writing(self.folder, f"The folder {self._home} cannot be used"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_json(self.folder / "secrets.json", {"code": code, "teacher": self.teacher_token})
        self.code = code

    def is_code(self, guess: str) -> bool:
        groups = guess.upper().replace("-", " ").split()
        return _same("".join(groups), self.code)

    def is_teacher(self, token: str) -> bool:
        return _same(token, self.teacher_token)

    def chosen_address(self) -> str | None:
        """Which of this machine's addresses the teacher last chose for the students' link."""
        try:
            return read_json(self.folder / "address.json")
        except (OSError, ValueError):
            return None

    def choose_address(self, address: str) -> None:
        write_json(self.folder / "address.json", address)

    def enrol(self) -> str:
        if len(self.students()) >= MAX_STUDENTS:
            raise InputError(f"The class is full: it has {MAX_STUDENTS} workspaces. Ask your teacher.")
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        workspace = self._workspace(token)
        with writing(workspace, "No workspace could be made"):
            workspace.mkdir(parents=True)
        return token

    def library_for(self, token: str | None) -> Library | None:
        if not token:
            return None
        if self.is_teacher(token):
            return self.teacher
        folder = self._workspace(token)
        if workspaces.has_ended(folder) or not folder.is_dir():
            return None
        return self._student(folder)

    def has_ended_for(self, token: str | None) -> bool:
        """Whether this was a student's token in a class that is over."""
        return token is not None and workspaces.has_ended(self._workspace(token))

    def students(self) -> list[Library]:
        return [self._student(folder) for folder in self._workspaces() if not workspaces.has_ended(folder)]

    def _workspaces(self) -> list[Path]:
        return sorted(folder for folder in self.folder.glob("students/*") if folder.is_dir())

    def _workspace(self, token: str) -> Path:
        digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()
        return self.folder / "students" / digest[:16]

    def _student(self, folder: Path) -> Library:
        if folder not in self._students:
            self._students[folder] = Library(
                folder, classroom=self.folder, lender=self._home, quotas=self._quotas
            )
        return self._students[folder]

    def is_published(self, shelf: Shelf, id: str) -> bool:
        return self._marker(shelf, id).exists()

    def publish(self, shelf: Shelf, id: str, published: bool = True) -> None:
        """Nothing is copied: students are let through to the teacher's own item.

        A model takes its corpus along, and takes it back unless that is published for another reason too.
        """
        item = shelf.item(id)
        marker = self._marker(shelf, item.id)
        with writing(marker.parent):
            if published:
                _write_marker(marker, b"")
            else:
                marker.unlink(missing_ok=True)
            if shelf == self.teacher.models:
                self._follow_with_corpus(item, published)

    def _follow_with_corpus(self, model: Item, published: bool) -> None:
        corpus = self.teacher.corpora.find(model.manifest.corpus)
        if corpus is None:
            return
        marker = self._marker(self.teacher.corpora, corpus.id)
        if published and not marker.exists():
            _write_marker(marker, _WITH_A_MODEL)
        elif not published and marker.exists():
            came_with_a_model = marker.read_bytes() == _WITH_A_MODEL
            if came_with_a_model and not self.published_models_of(corpus.id):
                marker.unlink()

    def published_models_of(self, corpus: str) -> list[Item]:
        models = self.teacher.models
        of_corpus = [item for item in models.usable() if item.manifest.corpus == corpus]
        return [item for item in of_corpus if self.is_published(models, item.id)]

    def _marker(self, shelf: Shelf, id: str) -> Path:
        return self.folder / "published" / shelf.folder.name / id

    def hand_in(self, student: Library, name: str, report: str, edition: str) -> None:
        """A later report replaces the same student's earlier one."""
        workspaces.check_open(student.root)
        write_json(student.root / "handed-in.json", {"name": name, "report": report, "edition": edition})

    def handed_in_at(self, student: Library) -> float | None:
        try:
            return (student.root / "handed-in.json").stat().st_mtime
        except OSError:
            return None

    def handed_in_by(self, student: Library) -> dict[str, str]:
        return read_json(student.root / "handed-in.json")

    def handed_in(self) -> list[Library]:
        """The students who have."""
        return [student for student in self.students() if self.handed_in_at(student)]

    def clear(self) -> None:
        """Every workspace is shut and deleted, and the old code stops working. The teacher's library stays."""
        # First: on a full disk, the rest needs its room.
        shutil.rmtree(self.folder / "commons", ignore_errors=True)
        self._new_code()
        for folder in self._workspaces():
            workspaces.mark_ended(folder)
        for marker in self.folder.glob("published/*/*"):
            with writing(marker.parent):
                marker.unlink(missing_ok=True)
        self._students.clear()
        cache.forget(self.folder)
        shutil.rmtree(self.folder / "commons", ignore_errors=True)
        self.sweep()

    def sweep(self) -> None:
        """Delete what ended classes have left. Files that are still in use stay for the next launch's sweep."""
        for folder in self.leftovers():
            shutil.rmtree(folder, ignore_errors=True)

    def leftovers(self) -> list[Path]:
        ended = [folder for folder in self._workspaces() if workspaces.has_ended(folder)]
        shared = commons.shelf_of(self.folder, ResultManifest).items()
        return ended + [item.folder for item in shared if item.problem]


def _write_marker(marker: Path, content: bytes) -> None:
    marker.parent.mkdir(parents=True, exist_ok=True)
    with replacing(marker) as stream:
        stream.write(content)


def _same(guess: str, secret: str) -> bool:
    return secrets.compare_digest(guess.encode(errors="replace"), secret.encode())
