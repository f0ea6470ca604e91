"""The students of a class as their teacher sees them: each under a name that no other has."""

import io
import zipfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from explorer.classroom.classroom import Classroom
from explorer.library.library import Library
from explorer.report.report import Report


@dataclass(frozen=True)
class Student:
    library: Library
    name: str  # as they typed it; it may be empty, or another's too
    has_namesake: bool
    handed_in_at: float | None

    @property
    def id(self) -> str:
        return self.library.root.name

    @property
    def label(self) -> str:
        if not self.name:
            return f"No name yet ({tag_of(self.library)})"
        if self.has_namesake:
            return f"{self.name} ({tag_of(self.library)})"
        return self.name


def tag_of(student: Library) -> str:
    """A few letters that tell one workspace from another. They do not open it."""
    return student.root.name[:6]


def name_of(student: Library) -> str:
    return " ".join(Report(student).outline().author.split())


def roll(classroom: Classroom) -> list[Student]:
    """In alphabetical order, with those who have no name last."""
    names = {library: name_of(library) for library in classroom.students()}
    uses = Counter(name.casefold() for name in names.values())
    students = []
    for library, name in names.items():
        has_namesake = uses[name.casefold()] > 1
        students.append(Student(library, name, has_namesake, classroom.handed_in_at(library)))
    return sorted(students, key=lambda student: (not student.name, student.name.casefold(), student.id))


def zipped_reports(classroom: Classroom, file_name: Callable[[str], str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in classroom.handed_in():
            handed = classroom.handed_in_by(student)
            name = name_of(student) or handed["name"]
            archive.writestr(f"{file_name(name)}-{tag_of(student)}.html", handed["report"])
    return data.getvalue()
