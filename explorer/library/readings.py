"""The user's answers to "how is this column written?", kept beside the corpora, which never change."""

from explorer.corpus.metadata import AmbiguousColumn
from explorer.library.choices import Choices
from explorer.library.library import Library

_PREFIX = "reading of "


def remember_reading(library: Library, corpus: str, column: str, reading: str) -> None:
    """`corpus` is an id, or the fingerprint of a corpus that is still to be saved."""
    library.choices.keep(corpus, _PREFIX + column, reading)


def remembered_readings(library: Library, corpus: str) -> dict[str, str]:
    """By column. The user's own answer overrules the teacher's, and that of the whole of which this is a part."""
    own = _answers(library.choices, corpus)
    item = library.corpora.find(corpus)
    if item is None or item.problem:
        return own
    inherited = _answers(library.choices, item.manifest.hash) | item.manifest.readings
    if item.lent:
        teachers = Library(item.folder.parent.parent).choices
        inherited |= _answers(teachers, item.manifest.hash) | _answers(teachers, corpus)
    return inherited | own


def settled_readings(library: Library, corpus: str) -> dict[str, str]:
    """How each column is read, for a part to inherit: it may lack the one 31/12/2002 that settled the whole."""
    text = library.corpus(corpus)
    answers = remembered_readings(library, corpus)
    settled = {}
    for name in text.columns:
        try:
            reading = text.column(name, answers.get(name)).reading
        except AmbiguousColumn:
            continue
        if reading:
            settled[name] = reading
    return settled


def _answers(choices: Choices, corpus: str) -> dict[str, str]:
    kept = choices.of(corpus)
    return {name.removeprefix(_PREFIX): kept[name] for name in kept if name.startswith(_PREFIX)}
