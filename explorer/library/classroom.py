"""A class: its code, its students' workspaces, what the teacher has published, and the reports handed in."""

import hashlib
import io
import secrets
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.library.library import Library
from explorer.library.quotas import Quotas
from explorer.library.shelf import Shelf

MAX_STUDENTS = 300
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike on a projector


class Classroom:
    """A token is the secret in a browser's cookie. It alone decides which library that browser gets."""

    def __init__(self, home: Path, quotas: Quotas | None = None) -> None:
        self.folder, self._home, self._quotas = home / "classroom", home, quotas or Quotas()
        self.teacher = Library(home, classroom=self.folder)
        self._students: dict[Path, Library] = {}
        try:
            saved = read_json(self.folder / "secrets.json")
            self.code, self.teacher_token = saved["code"], saved["teacher"]
        except (OSError, ValueError, KeyError):
            self.teacher_token = secrets.token_urlsafe(24)
            self._new_code()

    def _new_code(self) -> None:
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_json(self.folder / "secrets.json", {"code": self.code, "teacher": self.teacher_token})

    def is_code(self, guess: str) -> bool:
        return _same("".join(guess.upper().replace("-", " ").split()), self.code)

    def is_teacher(self, token: str) -> bool:
        return _same(token, self.teacher_token)

    def enrol(self) -> str:
        if len(self.students()) >= MAX_STUDENTS:
            raise InputError(f"The class is full: it has {MAX_STUDENTS} workspaces. Ask your teacher.")
        self._workspace(token := secrets.token_urlsafe(24)).mkdir(parents=True)
        return token

    def library_for(self, token: str | None) -> Library | None:
        if token and self.is_teacher(token):
            return self.teacher
        return self._student(folder) if token and (folder := self._workspace(token)).is_dir() else None

    def students(self) -> list[Library]:
        return [self._student(folder) for folder in sorted(self.folder.glob("students/*"))]

    def _workspace(self, token: str) -> Path:
        return self.folder / "students" / hashlib.sha256(token.encode(errors="replace")).hexdigest()[:16]

    def _student(self, folder: Path) -> Library:
        if folder not in self._students:
            self._students[folder] = Library(
                folder, classroom=self.folder, lender=self._home, quotas=self._quotas
            )
        return self._students[folder]

    def is_published(self, shelf: Shelf, id: str) -> bool:
        return (self.folder / "published" / shelf.folder.name / id).exists()

    def publish(self, shelf: Shelf, id: str, published: bool = True) -> None:
        """Nothing is copied: students are let through to the teacher's own item."""
        marker = self.folder / "published" / shelf.folder.name / shelf.item(id).id
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch() if published else marker.unlink(missing_ok=True)

    def hand_in(self, student: Library, name: str, report: str, edition: str) -> None:
        """A later report replaces the same student's earlier one."""
        write_json(student.root / "handed-in.json", {"name": name, "report": report, "edition": edition})

    def handed_in_at(self, student: Library) -> float | None:
        path = student.root / "handed-in.json"
        return path.stat().st_mtime if path.exists() else None

    def handed_in_by(self, student: Library) -> dict[str, str]:
        return read_json(student.root / "handed-in.json")

    def handed_in(self) -> list[Path]:
        return sorted(self.folder.glob("students/*/handed-in.json"))

    def reports(self, file_name: Callable[[str], str]) -> bytes:
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for path in self.handed_in():
                handed = read_json(path)
                archive.writestr(f"{file_name(handed['name'])}-{path.parent.name[:6]}.html", handed["report"])
        return data.getvalue()

    def clear(self) -> None:
        """Every student's work goes, and the old code stops working. The teacher's library stays."""
        self._new_code()
        for part in ("students", "published", "commons"):
            shutil.rmtree(self.folder / part, ignore_errors=True)


def _same(guess: str, secret: str) -> bool:
    return secrets.compare_digest(guess.encode(errors="replace"), secret.encode())
