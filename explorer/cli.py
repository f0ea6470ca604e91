"""The word2vec-explorer command. Heavy imports wait inside each command, so that --help is quick."""

import io
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from explorer.classroom.quotas import Quotas
from explorer.corpus.options import NUMBERS
from explorer.disk import check_writable, message_for
from explorer.phrasing import counted, duration, quoted
from explorer.progress import Progress
from explorer.training.settings import PRESET, SETTINGS

if TYPE_CHECKING:
    from explorer.library.library import Library
    from explorer.training.start import Start

_TRAINING = {"preset": PRESET, **SETTINGS}
_BROKEN_MODEL = 3  # exit status
_BAR_LAYOUT = "{desc} {percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"
_BAR_REFRESH_SECONDS = 0.4


class _Commands(click.Group):
    def main(self, *arguments: Any, **named: Any) -> Any:
        # Into a file or a pipe, Windows would use a code page that lacks most scripts.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*arguments, **named)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except MemoryError:
            raise click.ClickException("There is not enough memory for this, so it was stopped.") from None
        except Exception as error:
            message = message_for(error)
            if message is None:
                raise
            raise click.ClickException(message) from None


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _quota_options(command: Callable[..., None]) -> Callable[..., None]:
    for quota in reversed(fields(Quotas)):
        add_option = click.option(
            f"--max-{_dashed(quota.name)}",
            quota.name,
            type=click.IntRange(1),
            default=quota.default,
            show_default=True,
            **quota.metadata,
        )
        command = add_option(command)
    return command


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free port from 8501.")
@click.option(
    "--host", help="The address to listen on: 127.0.0.1, or for a class with no proxy, all of them."
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--classroom", is_flag=True, help="Serve a class. Students join with a code.")
@click.option("--public-url", metavar="URL", help="The address that students use, behind a reverse proxy.")
@click.option(
    "--scheduler", metavar="ADDRESS", help="Run jobs on a Dask cluster that shares the library folder."
)
@_quota_options
@click.version_option(package_name="word2vec-explorer")
@click.pass_context
def main(
    context: click.Context, /, host: str | None, no_browser: bool, classroom: bool, **options: Any
) -> None:
    """Train word vectors on your own text, and explore them. With no command, start the app."""
    if context.invoked_subcommand is not None:
        return
    from explorer.server.command import serve

    limits = {quota.name: options.pop(quota.name) for quota in fields(Quotas)}
    quotas = Quotas(**limits) if classroom else None
    if not host:
        is_reached_directly = classroom and not options["public_url"]
        host = "0.0.0.0" if is_reached_directly else "127.0.0.1"
    serve(host=host, browser=not no_browser, quotas=quotas, **options)


def _setting_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, setting in reversed(_TRAINING.items()):
        kind = click.Choice(list(setting.choices)) if setting.choices else setting.kind
        add_option = click.option(
            f"--{_dashed(name)}", type=kind, is_flag=setting.kind is bool, default=None, help=setting.help
        )
        command = add_option(command)
    return command


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--name", required=True, help="What to call the model and its corpus in the library.")
@click.option("--read-as", metavar="FORMAT", help="Such as text, table or ris. By default, it is recognised.")
@click.option("--text-column", help="The column of a table that holds the text.")
@click.option(
    "--more-columns", multiple=True, metavar="COLUMN", help="Also read this column. It can be repeated."
)
@click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns.")
@click.option("--encoding", help="Such as utf-8 or cp1252.")
@click.option("--encoding-if-unsure", help="The same, but only for files whose encoding cannot be told.")
@click.option("--line-documents", is_flag=True, help="Each line of a text file is a document.")
@click.option("--keep-case", is_flag=True, help="Keep Apple and apple apart.")
@click.option("--numbers", type=click.Choice(list(NUMBERS)), default="keep", help="What to do with numbers.")
@click.option("--drop-duplicates", is_flag=True, help="Keep one of each set of identical documents.")
@click.option("--drop-repeated-lines", is_flag=True, help="Leave out lines that most documents have.")
@click.option("--drop-markup", is_flag=True, help="Leave out tags and codes.")
@click.option(
    "--repairs/--no-repairs", default=True, help="Mend garbled letters, glued sentences and the like."
)
@click.option("--lemmas", is_flag=True, help="Read lemmas, where a file has them.")
@click.option("--join-phrases", is_flag=True, help="Join words that belong together, such as new_york.")
@click.option(
    "--stop-words",
    type=lambda text: text.replace(",", " ").split(),
    default="",
    metavar="WORDS",
    help="Words to remove.",
)
@click.option("--sudachi", is_flag=True, help="Split Japanese with Sudachi (needs the japanese extra).")
@click.option(
    "--replicas",
    is_flag=True,
    help="Also retrain on halves now, for pooled vectors and intervals. Otherwise the app does.",
)
@click.option("--start-from", metavar="MODEL", help="A model in the library, or a file or folder of vectors.")
@click.option("--together", metavar="COLUMN", help="Documents with the same value here stay in one half.")
@_setting_options
def train(
    files: tuple[Path, ...],
    name: str,
    replicas: bool,
    together: str | None,
    start_from: str | None,
    **options: Any,
) -> None:
    """Train on files or folders, into the library. Whatever you leave out is chosen to suit the corpus."""
    from explorer.analysis.suggestions import words_to_watch
    from explorer.corpus.reader import read_corpus
    from explorer.jobs.saving import add_whole
    from explorer.library.shelf import clean_name
    from explorer.training.replicas import REPLICAS
    from explorer.training.trainer import train as train_on

    name = clean_name(name)
    settings = _take_settings(options)
    library = _writable_library()
    start = _start(library, start_from) if start_from else None

    with _progress_bar() as progress:
        corpus = read_corpus(files, progress=progress, **options)
    _say(
        f"Read {counted(corpus.n_tokens, 'word')} in {counted(corpus.n_documents, 'document')}.",
        *corpus.notes,
    )

    n_replicas = REPLICAS if replicas else 0
    with _progress_bar() as progress:
        model = train_on(
            corpus,
            watch=words_to_watch(corpus),
            replicas=n_replicas,
            together=together,
            start_from=start,
            progress=progress,
            **settings,
        )
        progress(1, "Saving")
        item = library.models.item(add_whole(library, model, name))
    record = model.record_for("This summary")
    used = ", ".join(f"{key}={value}" for key, value in vars(record.settings).items())
    _say(
        f"Settings: {used}",
        f"Saved {quoted(item.name)}: {counted(len(model.words), 'word')}, trained in {duration(record.seconds)}.",
    )


def _start(library: "Library", name_or_file: str) -> "Start":
    from explorer.jobs.kinds.training import start_in
    from explorer.library.transfer import read_model
    from explorer.training.start import Start

    path = Path(name_or_file)
    is_in_library = any(name_or_file in (item.id, item.name) for item in library.models.items())
    if is_in_library or not path.exists():
        return start_in(library, library.models.named(name_or_file).id)
    with _progress_bar() as progress:
        return Start(read_model([path], progress=progress), path.name)


def _take_settings(options: dict[str, Any]) -> dict[str, Any]:
    """Those that were given, checked. What is left in `options` is for reading the corpus."""
    settings = {}
    for name, setting in _TRAINING.items():
        value = options.pop(name)
        if value is not None:
            settings[name] = setting.checked(name, value)
    return settings


def _writable_library() -> "Library":
    """So that long work is refused before it starts, and not lost when it ends."""
    from explorer.library.library import Library

    library = Library()
    check_writable(library.root)
    return library


@main.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--name", required=True, help="What to call the model in the library.")
@click.option("--limit", type=int, help="Keep only this many of the first words.")
@click.option("--encoding", help="Such as utf-8 or cp1252.")
def import_(files: tuple[Path, ...], name: str, **options: Any) -> None:
    """Bring a vector file, the Projector's pair, a token table's folder or a bundle into the library."""
    from explorer.jobs.saving import add_whole
    from explorer.library.transfer import read_model

    library = _writable_library()
    with _progress_bar() as progress:
        model = read_model(files, progress=progress, **options)
        progress(1, "Saving")
        item = library.models.item(add_whole(library, model, name))
    _say(*model.notes, f"Saved {quoted(item.name)}: {counted(len(model.words), 'word')}.")


@main.command()
@click.argument("name")
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--vectors",
    type=click.Choice(["pooled", "single", "output", "mean"]),
    help="Which to write. Otherwise the pooled ones, if the model has them.",
)
def export(name: str, output: Path, vectors: str | None) -> None:
    """Write a model to a file.

    OUTPUT ends in .txt or .vec (word2vec text), .bin (binary), .zip (Embedding Projector), .csv or .w2vx (bundle).
    """
    from explorer.library.library import Library
    from explorer.library.transfer import EXPORTS
    from explorer.vectors.model import SIDES_IN_WORDS
    from explorer.vectors.writer import write_as

    library = Library()
    with _progress_bar() as progress:
        model = library.model(library.models.named(name).id).using(vectors or "input")
        notes = write_as(model, output, EXPORTS, progress)
    is_a_choice = model.record is not None and output.suffix.lower() != EXPORTS["bundle"].suffix
    _say(*notes, f"Wrote {output}, with {SIDES_IN_WORDS[model.side]}." if is_a_choice else f"Wrote {output}.")


@main.command()
@click.argument("name")
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--passages", is_flag=True, help="Include sentences of your text.")
@click.option("--pins", is_flag=True, help="Include the report's pinned results, title and author.")
@click.option("--words", default=20_000, show_default=True, help="How many of the most frequent.")
def site(name: str, output: Path, pins: bool, **options: Any) -> None:
    """Write a model as one HTML file that opens offline, with word search, the map and the methods."""
    with _progress_bar() as progress:  # from the start, since these imports take a second
        from explorer.library.library import Library
        from explorer.report.methods import describe
        from explorer.report.report import Outline, Report
        from explorer.ui.site import About, write_site

        library = Library()
        item = library.models.named(name)
        report = Report(library)
        about = About(Outline(title=item.name), describe(library, item.id))
        if pins:
            about = About(report.outline(), about.description, report.pins())
        write_site(library.model(item.id), output, about=about, progress=progress, **options)
    _say(f"Wrote {output}, {'with' if options['passages'] else 'without'} passages.")


@main.command()
@click.argument("name_or_file")
@click.option("--words", default="", help="Words whose neighbours to show, separated by commas.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def probe(name_or_file: str, words: str, as_json: bool) -> None:
    """Check the health of a model in the library, or of a vector file. Exits with 3 if it is broken."""
    from explorer.analysis.health_results import check_up
    from explorer.analysis.word_lists import parse_words
    from explorer.library.library import Library
    from explorer.library.transfer import read_model

    with _progress_bar() as progress:
        if os.path.isfile(name_or_file):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            model = read_model(name_or_file, keep_faulty=True, progress=progress)
        else:
            library = Library()
            model = library.model(library.models.named(name_or_file).id)
        progress(1, "Checking")
        found = check_up(model, parse_words(words))
    if as_json:
        _say(json.dumps(found.to_dict(), indent=2))
    else:
        _say(*found.as_lines())
    sys.exit(_BROKEN_MODEL if found.health.broken else 0)


def _say(*lines: str) -> None:
    click.echo("\n".join(lines))


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    ended = threading.Event()
    with tqdm(desc="Opening", total=1.0, leave=False, disable=None, bar_format=_BAR_LAYOUT) as bar:

        def report(fraction: float, message: str, /, **details: Any) -> None:
            bar.set_description_str(message, refresh=False)
            bar.update(min(1.0, fraction) - bar.n)

        def keep_time() -> None:  # through the steps that cannot report, such as compiling
            while not ended.wait(_BAR_REFRESH_SECONDS):
                bar.refresh()

        clock = threading.Thread(target=keep_time)
        clock.start()
        try:
            yield report
        finally:
            ended.set()
            clock.join()
