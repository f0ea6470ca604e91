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
from explorer.lessons.checks import CHECKS, Outcome
from explorer.library.library import Library, sample_id
from explorer.library.manifests import LessonManifest
from explorer.library.shelf import Item
from explorer.phrasing import first_sentences, quoted
from explorer.training.defaults import settings_for

_PARTS = re.compile(
    r"(?P<opening>\s*\+\+\+\s*\n)(?P<setup>.*?)\n\+\+\+\s*\n(?P<introduction>.*?)\n## Why\s*\n(?P<why>.*)",
    re.DOTALL,
)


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


def parse_lesson(source: str) -> Lesson:
    """A lesson with any mistake in it is refused."""
    mistakes = mistakes_in(source)
    if mistakes:
        raise InputError(f"This lesson cannot be used yet. {first_sentences(mistakes, 5)}")
    return _lesson(source)


def mistakes_in(source: str) -> list[str]:
    return lesson_format.mistakes_in(_setup(_parts(source)))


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
    files = sorted(Path(__file__).with_suffix("").glob("*.md"))
    return {file.stem: parse_lesson(file.read_text("utf-8")) for file in files}


def all_lessons(library: Library) -> dict[str, Lesson]:
    return {item.id: _lesson(item.manifest.source) for item in library.lessons.usable()} | built_in()


def labels(library: Library) -> dict[str, str]:
    """By id. An edited lesson often keeps its title, so each that was uploaded says whose it is."""
    uploaded = {
        item.id: item.label if item.lent else f"{item.name} (yours)" for item in library.lessons.usable()
    }
    return uploaded | {key: lesson.title for key, lesson in built_in().items()}


def add_lesson(library: Library, source: str) -> str:
    return library.lessons.add(parse_lesson(source).title, LessonManifest(source=source))


def model_for(library: Library, recipe: Recipe) -> Item | None:
    """The student's own model with this corpus and these settings, however it came to be trained."""
    corpus = sample_id(recipe.sample, recipe.dials)
    item = library.corpora.find(corpus)
    if item is None or item.problem:
        return None
    return library.trained_with(corpus, settings_for(library.corpus(corpus), **recipe.settings))


def run_checks(library: Library, lesson: Lesson) -> list[Outcome]:
    items = [model_for(library, recipe) for recipe in lesson.models]
    missing = [quoted(recipe.name) for recipe, item in zip(lesson.models, items, strict=True) if item is None]
    if missing:
        names = " or ".join(missing)
        return [(False, f"You have no model with the corpus and settings of {names}. Set it up first.")]
    models = [library.model(item.id) for item in items if item]
    outcomes = []
    for check in lesson.checks:
        try:
            passed, text = CHECKS[check.kind](*(models[n - 1] for n in check.models), **check.arguments)
        except InputError as error:
            passed, text = False, str(error)
        outcomes.append((passed, f"{check.about} {text}".strip()))
    return outcomes
