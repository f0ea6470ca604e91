"""Guided experiments. Each is a Markdown file with its set-up in TOML at the top; see docs/teaching.md."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from explorer.cache import cached
from explorer.errors import InputError
from explorer.lessons import lesson_format
from explorer.lessons.checks import CHECKS, NEED_REPLICAS, Outcome
from explorer.library.library import Library, sample_id
from explorer.library.manifests import LessonManifest
from explorer.library.shelf import Item
from explorer.phrasing import first_sentences, quoted
from explorer.training.defaults import settings_for
from explorer.vectors.model import Model

_PARTS = re.compile(
    r"(?P<opening>\s*\+\+\+\s*\n)"
    r"(?P<setup>.*?)\n\+\+\+\s*\n"
    r"(?P<introduction>.*?)\n## Why\s*\n"
    r"(?P<why>.*)",
    re.DOTALL,
)
_MOST_MISTAKES_SHOWN = 5
_BUILT_IN_FOLDER = Path(__file__).parent / "lessons"


@dataclass(frozen=True)
class Recipe:
    name: str
    sample: str
    settings: dict[str, Any] = field(default_factory=dict)
    dials: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Link:
    label: str
    page: str
    models: list[int] = field(default_factory=lambda: [1])  # counted from 1; a second is for Compare
    query: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Check:
    kind: str
    models: list[int]  # counted from 1
    about: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    options: list[str]
    answer: int  # counted from 1
    models: list[Recipe]
    links: list[Link]
    checks: list[Check]
    introduction: str
    explanation: str
    source: str

    @property
    def right_option(self) -> int:
        """Counted from 0, as predictions are."""
        return self.answer - 1

    @property
    def needs_replicas(self) -> bool:
        return any(check.kind in NEED_REPLICAS for check in self.checks)

    @property
    def side(self) -> str:
        """A lesson is about word2vec itself, and so about a single run, unless it needs verdicts."""
        return "pooled" if self.needs_replicas else "single"


def parse_lesson(source: str) -> Lesson:
    """A lesson with any mistake in it is refused."""
    mistakes = mistakes_in(source)
    if mistakes:
        raise InputError(f"This lesson cannot be used yet. {first_sentences(mistakes, _MOST_MISTAKES_SHOWN)}")
    return _lesson(source)


def mistakes_in(source: str) -> list[str]:
    setup = _setup(_parts(source))
    return lesson_format.mistakes_in(setup)


def _parts(source: str) -> re.Match[str]:
    parts = _PARTS.fullmatch(source.replace("\r\n", "\n"))
    if parts is None:
        raise InputError(
            "A lesson has its set-up between two lines of +++, then its text, then a heading ## Why."
        )
    return parts


def _setup(parts: re.Match[str]) -> dict[str, Any]:
    blank_lines = "\n" * parts["opening"].count("\n")  # so that an error counts lines as the file does
    try:
        return tomllib.loads(blank_lines + parts["setup"])
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"The lesson's set-up is not valid TOML: {error}. Text goes in straight quotation marks."
        ) from None


@cached
def _lesson(source: str) -> Lesson:
    """A stored lesson may have a link or a check that no longer works. It opens without that one."""
    parts = _parts(source)
    setup = _setup(parts)
    n_models = len(setup["models"])
    links = [link for link in setup.get("links", []) if not lesson_format.mistakes_in_link(link, n_models)]
    checks = [check for check in setup["checks"] if not lesson_format.mistakes_in_check(check, n_models)]
    return Lesson(
        title=setup["title"],
        question=setup["question"],
        options=setup["options"],
        answer=int(setup["answer"]),
        models=[Recipe(**model) for model in setup["models"]],
        links=[Link(**link) for link in links],
        checks=[_check(**check) for check in checks],
        introduction=parts["introduction"],
        explanation=parts["why"],
        source=source,
    )


def _check(kind: str, models: list[int] | None = None, about: str = "", **arguments: Any) -> Check:
    return Check(kind, models or [1], about, arguments)


@cache
def built_in() -> dict[str, Lesson]:
    files = sorted(_BUILT_IN_FOLDER.glob("*.md"))
    return {file.stem: parse_lesson(file.read_text("utf-8")) for file in files}


def all_lessons(library: Library) -> dict[str, Lesson]:
    uploaded = {item.id: _lesson(item.manifest.source) for item in library.lessons.usable()}
    return uploaded | built_in()


def labels(library: Library) -> dict[str, str]:
    """By id. An edited lesson often keeps its title, so each that was uploaded says whose it is."""
    by_id = {}
    for item in library.lessons.usable():
        by_id[item.id] = item.label if item.lent else f"{item.name} (yours)"
    for key, lesson in built_in().items():
        by_id[key] = lesson.title
    return by_id


def add_lesson(library: Library, source: str) -> str:
    lesson = parse_lesson(source)
    return library.lessons.add(lesson.title, LessonManifest(source=source))


def model_for(library: Library, recipe: Recipe) -> Item | None:
    """The student's own model with this corpus and these settings, however it came to be trained."""
    corpus = sample_id(recipe.sample, recipe.dials)
    item = library.corpora.find(corpus)
    if item is None or item.problem:
        return None
    settings = settings_for(library.corpus(corpus), **recipe.settings)
    return library.trained_with(corpus, settings)


def run_checks(library: Library, lesson: Lesson) -> list[Outcome]:
    models = []
    missing = []
    for recipe in lesson.models:
        item = model_for(library, recipe)
        if item is None:
            missing.append(quoted(recipe.name))
        else:
            models.append(library.model(item.id, lesson.side))
    if missing:
        names = " or ".join(missing)
        return [
            Outcome(False, f"You have no model with the corpus and settings of {names}. Set it up first.")
        ]
    return [run_check(check, models) for check in lesson.checks]


def run_check(check: Check, models: list[Model]) -> Outcome:
    """`models` are all of the lesson's, in its order."""
    checked = [models[number - 1] for number in check.models]
    try:
        outcome = CHECKS[check.kind](*checked, **check.arguments)
    except InputError as error:
        outcome = Outcome(False, str(error))
    return Outcome(outcome.passed, f"{check.about} {outcome.found}".strip())
