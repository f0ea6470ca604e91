"""The word2vec-explorer command. Heavy imports wait inside each command, so that --help is quick."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from explorer.corpus.options import NUMBERS
from explorer.errors import InputError
from explorer.phrasing import counted, duration, quoted
from explorer.progress import Progress
from explorer.training.settings import PRESET, SETTINGS

_TRAINING = {"preset": PRESET, **SETTINGS}


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free port from 8501.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.version_option(package_name="word2vec-explorer")
@click.pass_context
def main(context: click.Context, port: int | None, host: str, no_browser: bool) -> None:
    """Train word vectors on your own text, and explore them. With no command, start the app."""
    if context.invoked_subcommand is None:
        from explorer.ui.server import serve

        serve(host=host, port=port, browser=not no_browser)


def _setting_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, setting in reversed(_TRAINING.items()):
        kind = click.Choice(list(setting.choices)) if setting.choices else setting.kind
        flag = f"--{name.replace('_', '-')}"
        command = click.option(
            flag, type=kind, is_flag=setting.kind is bool, default=None, help=setting.help
        )(command)
    return command


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--name", required=True, help="What to call the model and its corpus in the library.")
@click.option("--text-column", help="The column of a table that holds the text.")
@click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns.")
@click.option("--encoding", help="Such as utf-8 or cp1252.")
@click.option("--line-documents", is_flag=True, help="Each line of a text file is a document.")
@click.option("--keep-case", is_flag=True, help="Keep Apple and apple apart.")
@click.option("--numbers", type=click.Choice(list(NUMBERS)), default="keep", help="What to do with numbers.")
@click.option("--drop-duplicates", is_flag=True, help="Keep one of each set of identical documents.")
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
    "--replicas", is_flag=True, help="Also retrain on halves now, for intervals. Otherwise the app does."
)
@_setting_options
def train(files: tuple[Path, ...], name: str, replicas: bool, **options: Any) -> None:
    """Train on files or folders, into the library. Whatever you leave out is chosen to suit the corpus."""
    from explorer.analysis.examples import words_to_watch
    from explorer.corpus.reader import read_corpus
    from explorer.library.library import Library
    from explorer.library.shelf import clean_name
    from explorer.library.transfer import add_whole
    from explorer.training.replicas import REPLICAS
    from explorer.training.trainer import train as train_on

    name, library = clean_name(name), Library()
    settings = {
        key: _TRAINING[key].checked(key, value)
        for key in _TRAINING
        if (value := options.pop(key)) is not None
    }
    with _progress_bar() as progress:
        corpus = read_corpus(files, progress=progress, **options)
    click.echo(
        "\n".join(
            [
                f"Read {counted(corpus.n_tokens, 'word')} in {counted(corpus.n_documents, 'document')}.",
                *corpus.notes,
            ]
        )
    )
    with _progress_bar() as progress:
        model = train_on(
            corpus, watch=words_to_watch(corpus), replicas=REPLICAS * replicas, progress=progress, **settings
        )
    item = library.models.item(add_whole(library, model, name))
    training = item.manifest["training"]
    click.echo("Settings: " + ", ".join(f"{key}={value}" for key, value in training["settings"].items()))
    click.echo(
        f"Saved {quoted(item.name)}: {counted(item.manifest['words'], 'word')}, trained in {duration(training['seconds'])}."
    )


@main.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--name", required=True, help="What to call the model in the library.")
@click.option("--limit", type=int, help="Keep only this many of the first words.")
@click.option("--encoding", help="Such as utf-8 or cp1252.")
def import_(files: tuple[Path, ...], name: str, **options: Any) -> None:
    """Bring a vector file, the Projector's pair or a bundle into the library."""
    from explorer.library.library import Library
    from explorer.library.transfer import add_whole, read_model

    with _progress_bar() as progress:
        model = read_model(files, progress=progress, **options)
    item = Library().models.item(add_whole(Library(), model, name))
    click.echo("\n".join([*model.notes, f"Saved {quoted(item.name)}: {counted(len(model.words), 'word')}."]))


@main.command()
@click.argument("name")
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
def export(name: str, output: Path) -> None:
    """Write a model to a file.

    OUTPUT ends in .txt or .vec (word2vec text), .bin (binary), .zip (Embedding Projector), .csv or .w2vx (bundle).
    """
    from explorer.library.library import Library
    from explorer.library.transfer import EXPORTS
    from explorer.vectors.writer import write_as

    library = Library()
    notes = write_as(library.model(library.models.named(name).id), output, EXPORTS)
    click.echo("\n".join([*notes, f"Wrote {output}."]))


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(
        total=1.0, leave=False, disable=None, bar_format="{desc} {percentage:3.0f}% |{bar}| {remaining} left"
    ) as bar:

        def report(fraction: float, message: str, /, **details: Any) -> None:
            bar.set_description_str(message, refresh=False)
            bar.update(min(1.0, fraction) - bar.n)

        yield report
