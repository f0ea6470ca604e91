"""The replication pack's script: from the corpora to the models, and from those to each pinned table."""

import ast
import re
from dataclasses import asdict, dataclass
from typing import Any

from explorer.corpus.options import ReadOptions
from explorer.corpus.splitting import was_split
from explorer.library.library import Library, sample_id
from explorer.library.manifests import Use
from explorer.library.shelf import Shelf
from explorer.phrasing import joined, quoted
from explorer.report.report import Pin

_LONGEST_STEM = 50
_WIDTH = 110
_OPENING = '''"""Makes the pinned tables again, in the folder again/. README.txt says what it needs."""

from pathlib import Path

import explorer

HERE = Path(__file__).parent
(HERE / "again").mkdir(exist_ok=True)


def keep(name, result):
    (HERE / "again" / name).write_bytes(result.csv())
    is_same = result.csv() == (HERE / "tables" / name).read_bytes()
    print(name, "is the same" if is_same else "DIFFERS")

'''


@dataclass(frozen=True)
class _Source:
    """How the script gets one corpus or model."""

    variable: str
    name: str
    lines: list[str]
    settings: dict[str, Any]
    bundle: str = ""  # the file that it reads
    folder: str = ""  # or the folder for the user's own files


def stem_of(number: int, pin: Pin) -> str:
    """In ASCII, which every program that unpacks a zip can name."""
    words = re.findall(r"[a-z0-9]+", pin.title.lower())
    return "-".join([f"{number:02}", *words])[:_LONGEST_STEM].rstrip("-")


class Script:
    def __init__(self, library: Library, pins: list[Pin], *, with_data: bool) -> None:
        self._library = library
        self._with_data = with_data
        self._pins = dict(enumerate(pins, 1))
        self._sources: dict[Use, _Source] = {}
        self.repeatable = {
            number: pin.remake
            for number, pin in self._pins.items()
            if pin.remake and self._has_all(pin.remake.uses)
        }
        for remake in self.repeatable.values():
            for use in remake.uses:
                self._source(use)

    def source(self) -> str:
        steps = [line for source in self._sources.values() for line in source.lines]
        for number, remake in self.repeatable.items():
            name = f"{stem_of(number, self._pins[number])}.csv"
            steps += ["", f"result = {self._laid_out(remake.call)}", f"keep({name!r}, result)"]
        return "\n".join([_OPENING, *steps, ""])

    def settings(self) -> dict[str, Any]:
        return {
            source.variable: {"name": source.name, **source.settings} for source in self._sources.values()
        }

    def bundles(self) -> dict[Use, str]:
        return {use: source.bundle for use, source in self._sources.items() if source.bundle}

    def about_the_data(self) -> list[str]:
        sentences = []
        for use, source in self._sources.items():
            subject = f"The {use.kind} {quoted(source.name)}"
            if source.bundle and self._with_data:
                sentences.append(f"{subject} is included, with all its text, as {source.bundle}.")
            elif source.bundle:
                sentences.append(
                    f"{subject} is not included. The script needs it as {source.bundle}, from a pack with the text."
                )
            elif source.folder:
                sentences.append(
                    f"{subject} is not included. The script needs its files in a folder called {source.folder}."
                )
        return sentences

    def about_the_rest(self) -> list[str]:
        others = [str(number) for number in self._pins if number not in self.repeatable]
        if not others:
            return []
        return [
            f"The script leaves out result {joined(others, len(others))}: it is a lesson's or a preview's, "
            "its model or corpus has been deleted, or it was pinned by an earlier version. Pin it again to include it."
        ]

    def _has_all(self, uses: tuple[Use, ...]) -> bool:
        shelves: dict[str, Shelf[Any]] = {"model": self._library.models, "corpus": self._library.corpora}
        return all(shelves[use.kind].get(use.id) for use in uses)

    def _source(self, use: Use) -> _Source:
        if use not in self._sources:
            self._sources[use] = self._model(use) if use.kind == "model" else self._corpus(use)
        return self._sources[use]

    def _next_variable(self, kind: str) -> str:
        return f"{kind}_{1 + sum(use.kind == kind for use in self._sources)}"

    def _corpus(self, use: Use) -> _Source:
        item = self._library.corpora.item(use.id)
        manifest = item.manifest
        variable = self._next_variable("corpus")
        usual = asdict(ReadOptions())
        options = {name: value for name, value in asdict(manifest.options).items() if value != usual[name]}
        settings = {
            "sha256": manifest.hash,
            "documents": manifest.documents,
            "words": manifest.tokens,
            "reading": options,
        }
        check = f'assert {variable}.fingerprint == "{manifest.hash}", "This is not the same text."'
        is_split = was_split(manifest.notes)
        is_as_read = not (manifest.part_of or is_split or self._library.added_columns(use.id).usable())
        if is_as_read and manifest.sample and use.id == sample_id(manifest.sample):
            return _Source(
                variable,
                item.name,
                [f"{variable} = explorer.read_sample({manifest.sample!r})", check],
                settings,
            )
        if is_as_read and not manifest.sample and not self._with_data:
            reading = _call(f"{variable} = explorer.read_corpus", [f"HERE / {variable!r}"], options)
            return _Source(variable, item.name, [reading, check], settings, folder=variable)
        file = f"{variable}.w2vc"
        return _Source(
            variable,
            item.name,
            [f"{variable} = explorer.read_corpus_bundle(HERE / {file!r})"],
            settings,
            bundle=file,
        )

    def _model(self, use: Use) -> _Source:
        """One that was imported, altered or started from other vectors cannot be made from its corpus alone."""
        item = self._library.models.item(use.id)
        record = item.manifest.training
        corpus = self._library.corpora.get(item.manifest.corpus)
        variable = self._next_variable("model")
        settings = asdict(record.settings) if record else {}
        is_unpaired = self._library.retrainings(use.id).stage == "unpaired"
        if record is None or record.start or corpus is None or is_unpaired:
            file = f"{variable}.w2vx"
            return _Source(
                variable,
                item.name,
                [f"{variable} = explorer.read_bundle(HERE / {file!r})"],
                settings,
                bundle=file,
            )
        text = self._source(Use(kind="corpus", id=corpus.id)).variable
        settings = {
            "replicas": use.replicas,
            "together": record.together,
            "watch": record.watched,
            **settings,
        }
        return _Source(
            variable, item.name, [_call(f"{variable} = explorer.train", [text], settings)], settings
        )

    def _laid_out(self, call: str) -> str:
        """With short names for the variables, and each argument on a line."""
        tree = ast.parse(call, mode="eval").body
        short = {use.variable: source.variable for use, source in self._sources.items()}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                node.id = short.get(node.id, node.id)
        part = ""
        if isinstance(tree, ast.Attribute):
            part = f".{tree.attr}"
            tree = tree.value
        assert isinstance(tree, ast.Call)
        arguments = [ast.unparse(each) for each in (*tree.args, *tree.keywords)]
        return _wrapped("explorer.analyse", arguments) + part


def _call(function: str, arguments: list[str], named: dict[str, Any]) -> str:
    return _wrapped(function, [*arguments, *(f"{name}={value!r}" for name, value in named.items())])


def _wrapped(function: str, arguments: list[str]) -> str:
    one_line = f"{function}({', '.join(arguments)})"
    if len(one_line) <= _WIDTH:
        return one_line
    return f"{function}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
