"""The replication pack: each pinned result's table and figure, and a script that makes the tables again."""

import io
import json
import platform
import zipfile
from importlib.metadata import version
from typing import IO

import pandas as pd

from explorer.library.bundle import BUNDLE, write_corpus
from explorer.library.library import Library
from explorer.library.manifests import Use
from explorer.phrasing import counted, told_apart
from explorer.progress import silent
from explorer.report.references import as_bibtex, references_in
from explorer.report.report import Pin, Report, methods_of
from explorer.report.script import Script, stem_of
from explorer.spreadsheet import to_csv

_LIBRARIES = (
    "word2vec-explorer",
    "numpy",
    "numba",
    "scipy",
    "pandas",
    "icu4py",
    "opentsne",
    "umap-learn",
    "gensim",
)
_HOW_TO_RUN = """
To make the tables again, install Word2Vec Explorer (settings.json gives the versions), and in this folder run:

    python remake.py

It writes each table to again/, and says whether it is the same as the pinned one. On one thread and the same kind of
processor, training is exactly repeatable. Otherwise the vectors differ as another seed's would, and so do the tables.
Times in seconds always differ. references.bib has surnames, titles and years: add what your journal asks for.
"""


def contents(library: Library, *, with_data: bool) -> list[str]:
    """What the pack will hold, in sentences."""
    pins = Report(library).pins()
    script = Script(library, pins, with_data=with_data)
    n_figures = sum(pin.svg is not None for pin in pins)
    return [
        f"The tables of {counted(len(pins), 'pinned result')}, with any passages in them, "
        f"and {counted(n_figures, 'figure')}.",
        "The word lists, the settings, versions and corpus hashes, the methods, and BibTeX.",
        f"A Python script that makes {counted(len(script.repeatable), 'table')} again.",
        *script.about_the_data(),
        *script.about_the_rest(),
    ]


def write_pack(library: Library, stream: IO[bytes], *, with_data: bool) -> None:
    """`with_data` adds the corpora, and the models that the script cannot train."""
    report = Report(library)
    pins = report.pins()
    script = Script(library, pins, with_data=with_data)
    methods = methods_of(pins)
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as pack:
        pack.writestr("README.txt", _read_me(report, pins, script))
        pack.writestr("remake.py", script.source())
        pack.writestr("methods.txt", "\n\n".join(methods) + "\n")
        pack.writestr("references.bib", as_bibtex(references_in(" ".join(methods))))
        pack.writestr("settings.json", json.dumps(_settings(script), indent=2, ensure_ascii=False))
        if lists := _word_lists(pins):
            pack.writestr("word-lists.csv", lists)
        for number, pin in enumerate(pins, 1):
            _add_result(pack, stem_of(number, pin), pin)
        if with_data:
            for use, name in script.bundles().items():
                pack.writestr(name, _bundle(library, use))


def _add_result(pack: zipfile.ZipFile, stem: str, pin: Pin) -> None:
    if pin.svg:
        pack.writestr(f"figures/{stem}.svg", pin.svg)
    if pin.csv:
        pack.write(pin.csv, f"tables/{stem}.csv")
    elif pin.table:
        rows = [
            [cell if isinstance(cell, str) else "".join(part for part, _ in cell) for cell in row]
            for row in pin.table.rows
        ]
        pack.writestr(f"tables/{stem}.csv", to_csv(pd.DataFrame(rows, columns=told_apart(pin.table.columns))))


def _bundle(library: Library, use: Use) -> bytes:
    stream = io.BytesIO()
    if use.kind == "corpus":
        write_corpus(library.corpus(use.id), stream)
    else:
        BUNDLE.write(library.model(use.id), stream, silent)
    return stream.getvalue()


def _read_me(report: Report, pins: list[Pin], script: Script) -> str:
    outline = report.outline()
    results = [
        f"{stem_of(number, pin)}: {pin.title}\n{' '.join([*pin.basis.findings, pin.note])}".strip()
        for number, pin in enumerate(pins, 1)
    ]
    heading = f"{outline.title}\n{outline.author}".strip()
    return (
        "\n\n".join(
            [heading, _HOW_TO_RUN.strip(), *script.about_the_data(), *script.about_the_rest(), *results]
        )
        + "\n"
    )


def _settings(script: Script) -> dict[str, object]:
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    return {"versions": versions, "machine": platform.machine(), **script.settings()}


def _word_lists(pins: list[Pin]) -> bytes:
    """A column for each. Two lists may have one name."""
    lists = dict.fromkeys(
        (name, tuple(words)) for pin in pins if pin.remake for name, words in pin.remake.lists.items()
    )
    names = told_apart([name for name, _ in lists])
    columns = {name: pd.Series(words, dtype="str") for name, (_, words) in zip(names, lists, strict=True)}
    return to_csv(pd.DataFrame(columns).fillna("")) if columns else b""
