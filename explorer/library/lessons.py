"""Guided experiments. Each is a Markdown file with its set-up in TOML at the top; see docs/teaching.md."""

import inspect
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from explorer.analysis.lesson_checks import CHECKS, Outcome
from explorer.corpus.catalogue import catalogue
from explorer.errors import InputError
from explorer.library.library import Library
from explorer.library.shelf import Item
from explorer.library.tasks import sample_id
from explorer.phrasing import quoted
from explorer.training.defaults import settings_for
from explorer.training.settings import PRESET, SETTINGS

_PARTS = re.compile(r"\s*\+\+\+\s*\n(.*?)\n\+\+\+\s*\n(.*?)\n## Why\s*\n(.*)", re.DOTALL)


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
class Lesson:
    title: str
    question: str
    options: list[str]
    answer: int  # counted from 1
    models: list[Recipe]
    links: list[Link]
    checks: list[dict[str, Any]]
    introduction: str
    explanation: str
    source: str


@lru_cache(maxsize=64)
def parse_lesson(source: str) -> Lesson:
    if not (parts := _PARTS.fullmatch(source.replace("\r\n", "\n"))):
        raise InputError(
            "A lesson has its set-up between two lines of +++, then its text, then a heading ## Why."
        )
    try:
        setup = tomllib.loads(parts[1])
        setup |= {
            "models": [Recipe(**each) for each in setup["models"]],
            "links": [Link(**each) for each in setup.get("links", [])],
        }
        lesson = Lesson(**setup, introduction=parts[2], explanation=parts[3], source=source)
        _validate(lesson)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"The lesson's set-up has a mistake ({error}). Compare it with a built-in lesson."
        ) from None
    return lesson


def _validate(lesson: Lesson) -> None:
    "".join(
        [lesson.title, lesson.question, *lesson.options, *(each.name for each in lesson.models)]
    )  # all are text
    numbers = range(1, len(lesson.models) + 1)
    if lesson.answer not in range(1, len(lesson.options) + 1) or not 1 <= len(numbers) <= 4:
        raise ValueError("answer must number one of the options, and there must be 1 to 4 models")
    for recipe in lesson.models:
        if catalogue()[recipe.sample].vectors or recipe.dials.keys() - (
            {"bias", "seed"} if recipe.sample == "kingdom" else set()
        ):
            raise ValueError(f"{recipe.sample} is no corpus with those dials")
        if not -1 <= recipe.dials.get("bias", 0) <= 1:
            raise ValueError("bias must be from -1 to 1")
        for name, value in recipe.settings.items():
            (SETTINGS | {"preset": PRESET})[name].checked(name, value)
    for check in lesson.checks:
        models, options = _arguments(check)
        inspect.signature(CHECKS[check["kind"]]).bind(*models, **options)
    if any(n not in numbers for check in lesson.checks for n in _arguments(check)[0]) or any(
        not link.models or n not in numbers for link in lesson.links for n in link.models or [0]
    ):
        raise ValueError("a check or a link names a model that the lesson lacks")


def _arguments(check: dict[str, Any]) -> tuple[list[int], dict[str, Any]]:
    return check.get("models", [1]), {
        key: value for key, value in check.items() if key not in ("kind", "models", "about")
    }


@cache
def built_in() -> dict[str, Lesson]:
    files = sorted(Path(__file__).with_suffix("").glob("*.md"))
    return {file.stem: parse_lesson(file.read_text("utf-8")) for file in files}


def all_lessons(library: Library) -> dict[str, Lesson]:
    return {item.id: parse_lesson(item.manifest["source"]) for item in library.lessons.usable()} | built_in()


def add_lesson(library: Library, source: str) -> str:
    return library.lessons.add(parse_lesson(source).title, {"source": source})


def model_for(library: Library, recipe: Recipe) -> Item | None:
    """The student's own model with this corpus and these settings, however it came to be trained."""
    corpus = sample_id(recipe.sample, recipe.dials)
    if not (item := library.corpora.find(corpus)) or item.problem:
        return None
    return library.trained_with(corpus, vars(settings_for(library.corpus(corpus), **recipe.settings)))


def run_checks(library: Library, lesson: Lesson) -> list[Outcome]:
    items = [model_for(library, recipe) for recipe in lesson.models]
    if missing := [
        quoted(recipe.name) for recipe, item in zip(lesson.models, items, strict=True) if item is None
    ]:
        return [
            (
                False,
                f"You have no model with the corpus and settings of {' or '.join(missing)}. Set it up first.",
            )
        ]
    models, outcomes = [library.model(item.id) for item in items if item], []
    for check in lesson.checks:
        numbers, options = _arguments(check)
        try:
            passed, text = CHECKS[check["kind"]](*(models[n - 1] for n in numbers), **options)
        except InputError as error:
            passed, text = False, str(error)
        outcomes.append((passed, f"{check.get('about', '')} {text}".strip()))
    return outcomes
