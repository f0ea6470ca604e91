"""What a lesson's set-up may hold, and the mistakes in one. Each message names the key and what belongs there."""

import inspect
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_origin

from explorer.corpus.catalogue import catalogue
from explorer.errors import InputError
from explorer.lessons.checks import CHECKS
from explorer.phrasing import quoted
from explorer.training.settings import PRESET, SETTINGS, Setting, Settings
from explorer.vectors.model import Model

Table = dict[str, Any]

MOST_MODELS = 4
_LONGEST_SHOWN = 60
PAGES = (
    "start",
    "corpus",
    "train",
    "models",
    "neighbours",
    "analogies",
    "map",
    "bias",
    "passages",
    "change",
    "concepts",
    "evaluate",
    "compare",
    "learn",
    "lessons",
    "report",
)


@dataclass(frozen=True)
class Key:
    holds: str  # completes "it must be …"
    accepts: Callable[[Any], bool]
    required: bool = True


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_whole(value: Any, low: int, high: float = math.inf) -> bool:
    return type(value) is int and low <= value <= high


def _is_number(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and low <= value <= high


def _is_list(value: Any, of: Callable[[Any], bool], least: int, most: float = math.inf) -> bool:
    if not isinstance(value, list):
        return False
    return least <= len(value) <= most and all(of(each) for each in value)


def _is_table(value: Any) -> bool:
    return isinstance(value, dict)


def _is_query(value: Any) -> bool:
    return _is_table(value) and all(isinstance(each, str | int | float) for each in value.values())


def _are_options(value: Any) -> bool:
    return _is_list(value, _is_text, least=2) and len(set(value)) == len(value)


def _one_of(choices: Collection[str]) -> Key:
    return Key(f"one of {', '.join(choices)}", lambda value: isinstance(value, str) and value in choices)


def _optional(key: Key) -> Key:
    return replace(key, required=False)


_TEXT = Key("text in quotation marks", _is_text)
# By the type of a check's argument.
_ARGUMENTS = {
    str: _TEXT,
    bool: Key("true or false, without quotation marks", lambda value: isinstance(value, bool)),
    int: Key("a whole number from 1, without quotation marks", lambda value: _is_whole(value, 1)),
    float: Key("a number from 0 to 1, without quotation marks", lambda value: _is_number(value, 0, 1)),
}
_DIALS = {
    "bias": _optional(Key("a number from -1 to 1", lambda value: _is_number(value, -1, 1))),
    "seed": _optional(Key("a whole number", lambda value: type(value) is int)),
}


def mistakes_in(setup: Table) -> list[str]:
    mistakes = _against(_top_keys(setup), setup)
    n_models = len(_tables(setup, "models")) or MOST_MODELS
    mistakes += _in_each(setup, "models", _mistakes_in_model)
    mistakes += _in_each(setup, "links", lambda link: mistakes_in_link(link, n_models))
    mistakes += _in_each(setup, "checks", lambda check: mistakes_in_check(check, n_models))
    return [mistake[0].upper() + mistake[1:] for mistake in mistakes]


def _in_each(setup: Table, section: str, mistakes_in_one: Callable[[Table], list[str]]) -> list[str]:
    mistakes = []
    for number, table in enumerate(_tables(setup, section), 1):
        mistakes += [f"In [[{section}]] number {number}, {mistake}" for mistake in mistakes_in_one(table)]
    return mistakes


def _tables(setup: Table, section: str) -> list[Table]:
    tables = setup.get(section, [])
    return tables if _is_list(tables, _is_table, least=0) else []


def _top_keys(setup: Table) -> dict[str, Key]:
    options = setup.get("options")
    last_option = math.inf
    if isinstance(options, list) and options:
        last_option = len(options)
    answer = Key(
        "the number of the right option, counted from 1", lambda value: _is_whole(value, 1, last_option)
    )
    return {
        "title": _TEXT,
        "question": _TEXT,
        "options": Key('a list of two or more different texts, such as ["Yes", "No"]', _are_options),
        "answer": answer,
        "models": _sections(f"1 to {MOST_MODELS} sections headed [[models]]", least=1, most=MOST_MODELS),
        "links": _optional(_sections("sections headed [[links]]", least=0)),
        "checks": _sections("one or more sections headed [[checks]]", least=1),
    }


def _sections(holds: str, least: int, most: float = math.inf) -> Key:
    return Key(holds, lambda value: _is_list(value, _is_table, least, most))


def _mistakes_in_model(model: Table) -> list[str]:
    corpora = [key for key, entry in catalogue().items() if not entry.vectors]
    keys = {
        "name": _TEXT,
        "sample": _one_of(corpora),
        "settings": _optional(Key("a table, such as { epochs = 20 }", _is_table)),
        "dials": _optional(Key("a table, such as { bias = 0 }", _is_table)),
    }
    mistakes = _against(keys, model)
    if mistakes:
        return mistakes
    if model.get("dials") and model["sample"] != "kingdom":
        mistakes.append("the key “dials” is only for the sample kingdom.")
    else:
        mistakes += _against(_DIALS, model.get("dials", {}))
    return mistakes + _mistakes_in_settings(model.get("settings", {}))


def _mistakes_in_settings(settings: Table) -> list[str]:
    known = {"preset": PRESET, **SETTINGS}
    unknown = [name for name in settings if name not in known]
    if unknown:
        return [f"there is no setting {quoted(unknown[0])}. The settings are {', '.join(known)}."]
    # Some settings rule out others. Those that are left out get values that suit any.
    harmless = {name: _first_value(setting) for name, setting in SETTINGS.items()}
    if settings.get("subwords"):
        harmless["engine"] = "gensim"
    given = {name: value for name, value in settings.items() if name != "preset"}
    try:
        PRESET.checked("preset", settings.get("preset", "balanced"))
        Settings(**(harmless | given))
    except InputError as error:
        return [f"the key “settings” has a mistake. {error}"]
    return []


def _first_value(setting: Setting) -> Any:
    if setting.choices:
        return next(iter(setting.choices))
    return setting.kind(setting.low)


def mistakes_in_link(link: Table, n_models: int) -> list[str]:
    keys = {
        "label": _TEXT,
        "page": _one_of(PAGES),
        "models": _optional(_model_numbers("one or two", n_models, least=1, most=2)),
        "query": _optional(Key('a table of texts and numbers, such as { word = "cat" }', _is_query)),
    }
    return _against(keys, link)


def mistakes_in_check(check: Table, n_models: int) -> list[str]:
    kind = _one_of(CHECKS)
    if not kind.accepts(check.get("kind")):
        return _wrong_values({"kind": kind}, check)  # its other keys depend on the kind

    parameters = inspect.signature(CHECKS[check["kind"]], eval_str=True).parameters.values()
    arguments = {each.name: _argument(each) for each in parameters if each.annotation is not Model}
    n_checked = len(parameters) - len(arguments)
    if n_checked == 1:
        models = _optional(_model_numbers("one", n_models, least=1, most=1))
    else:
        models = _model_numbers("two", n_models, least=2, most=2)
    about = _optional(Key(_TEXT.holds, lambda value: isinstance(value, str)))  # it may be empty
    return _against({"kind": kind, "models": models, "about": about} | arguments, check)


def _argument(parameter: inspect.Parameter) -> Key:
    if get_origin(parameter.annotation) is Literal:
        key = _one_of(get_args(parameter.annotation))
    else:
        key = _ARGUMENTS[parameter.annotation]
    return key if parameter.default is parameter.empty else _optional(key)


def _model_numbers(how_many: str, n_models: int, *, least: int, most: int) -> Key:
    def is_a_model(number: Any) -> bool:
        return _is_whole(number, 1, n_models)

    example = list(range(1, least + 1))
    holds = f"a list that numbers {how_many} of the lesson's models (it has {n_models}), such as {example}"
    return Key(holds, lambda value: _is_list(value, is_a_model, least, most))


def _against(keys: dict[str, Key], table: Table) -> list[str]:
    unknown = [name for name in table if name not in keys]
    mistakes = [f"there is no key {quoted(name)}. The keys are {', '.join(keys)}." for name in unknown]
    return mistakes + _wrong_values(keys, table)


def _wrong_values(keys: dict[str, Key], table: Table) -> list[str]:
    mistakes = []
    for name, key in keys.items():
        if name not in table and key.required:
            mistakes.append(f"the key {quoted(name)} is missing. It must be {key.holds}.")
        elif name in table and not key.accepts(table[name]):
            mistakes.append(f"the key {quoted(name)} must be {key.holds}, not {_shown(table[name])}.")
    return mistakes


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return str(value).lower()
    written = str(value)
    if len(written) > _LONGEST_SHOWN:
        return f"{written[:_LONGEST_SHOWN]}…"
    return written
