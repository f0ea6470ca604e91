"""From the user's files to a corpus."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from explorer.corpus import doubts
from explorer.corpus.builder import CorpusBuilder, Document
from explorer.corpus.corpus import Corpus
from explorer.corpus.encodings import EncodingQuestion, UnsureEncoding
from explorer.corpus.files import DAMAGE, LimitError, Paths, Walk, sources_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.phrases import join_phrases
from explorer.corpus.readers.registry import check_choice, documents_in
from explorer.corpus.reading import Reading, well_formed
from explorer.corpus.repairs import Repairs
from explorer.corpus.skipped import nothing_read
from explorer.corpus.stop_words import stop_word_notes
from explorer.corpus.text_columns import TextColumns
from explorer.corpus.tokeniser import is_segmented
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.progress import Progress, part, silent

_PREVIEW_CHARACTERS = 4_000_000
_NEARLY_ALL = 0.6  # of the input, past which a preview tries to finish
_SEGMENTATION_SAMPLE = 20_000  # characters
_SEGMENTATION_PIECES = 200
_FEWEST_WITH_CONTEXT = 0.02  # the share of sentences with more than one word


@dataclass(frozen=True)
class Preview:
    """The start of a corpus, with the guesses that the user may want to change."""

    corpus: Corpus | None
    problem: str | None
    complete: bool
    reading: Reading
    question: EncodingQuestion | None = None


class _Pass:
    """One way through the files, which can be paused."""

    def __init__(self, paths: Paths, options: ReadOptions) -> None:
        check_choice(options.read_as)
        self._paths = paths
        self.is_settled = False  # on its text columns
        self._begin(Reading(options))

    def _begin(self, reading: Reading) -> None:
        self.reading = reading
        self.builder = CorpusBuilder(reading.options)
        self.characters = 0
        self._steps = _read(self._paths, reading, self.builder)

    def shares_read(self) -> Iterator[float]:
        """The opening is read again if its tables, taken together, point to another text column than the first did.

        Only the opening counts, so that a preview and the whole agree.
        """
        for share in self._advance():
            yield share
            if self.characters > _PREVIEW_CHARACTERS:
                break
        settled = self.reading.text_columns.second_thoughts()
        if settled:
            self._steps.close()
            self._begin(Reading(self.reading.options, text_columns=TextColumns(settled)))
        self.is_settled = True
        yield from self._advance()

    def _advance(self) -> Iterator[float]:
        for length, share in self._steps:
            self.characters += length
            yield share


def read_corpus(paths: Paths, *, progress: Progress = silent, **options: Any) -> Corpus:
    """Read files, folders and archives. The options are the fields of `ReadOptions`."""
    run = _Pass(paths, ReadOptions(**options))
    reading_share = 0.2 if run.reading.options.join_phrases else 0.95
    furthest = 0.0
    for share in run.shares_read():
        furthest = max(furthest, share)
        progress(reading_share * furthest, "Reading the text")
    progress(reading_share, "Counting the words")
    return _finish(run.builder, run.reading, part(progress, reading_share, 1))


def preview_corpus(paths: Paths, options: ReadOptions) -> Preview:
    run = _Pass(paths, options)
    complete = True
    try:
        for share in run.shares_read():
            # Near the end, it is worth going on: the whole has exact counts and a verdict.
            limit = 2 * _PREVIEW_CHARACTERS if share > _NEARLY_ALL else _PREVIEW_CHARACTERS
            if run.is_settled and run.characters > limit:
                complete = False
                break
        corpus = _finish(run.builder, run.reading)
    except UnsureEncoding as unsure:
        return Preview(None, str(unsure), complete=True, reading=run.reading, question=unsure.question)
    except InputError as error:
        return Preview(corpus=None, problem=str(error), complete=True, reading=run.reading)
    return Preview(corpus=corpus, problem=None, complete=complete, reading=run.reading)


def corpus_from(documents: Iterable[Document], *, progress: Progress = silent, **options: Any) -> Corpus:
    """The same for documents that are already in memory."""
    reading = Reading(ReadOptions(**options))
    builder = CorpusBuilder(reading.options)
    documents = list(documents)
    for _ in _add(iter(documents), builder):
        progress(builder.n_documents / len(documents), "Reading the text")
    return _finish(builder, reading, checks_prose=False)


def _read(paths: Paths, reading: Reading, builder: CorpusBuilder) -> Generator[tuple[int, float], None, None]:
    """Feeds the builder, and gives the length of each piece of text with the share of the input read."""
    walk = Walk(sources_of(paths), reading.skip)
    for file in walk:
        repairs = Repairs(reading)
        characters = 0
        try:
            for length in _add(_mended(documents_in(file, reading), repairs), builder):
                walk.text_allowance.spend(length)
                characters += length
                yield length, walk.fraction
            if not characters:
                reading.skip_as_empty(file)
        except LimitError:
            raise
        except (InputError, *DAMAGE) as error:
            reason = str(error) if isinstance(error, InputError) else f"it is damaged ({error})"
            if characters:
                reading.notes.append(f"Only the start of {quoted(file.name)} was read: {reason}.")
            else:
                reading.skip(file.name, reason)


def _mended(documents: Iterator[Document], repairs: Repairs) -> Iterator[Document]:
    for document in documents:
        metadata = repairs.labels(document.metadata)
        yield Document(document.name, map(repairs.mended, document.pieces), metadata)


def _add(documents: Iterator[Document], builder: CorpusBuilder) -> Iterator[int]:
    """Gives the length of each piece of text as it is added."""
    pieces = _filled_pieces(documents)
    opening = []
    sample = ""
    for document, piece in islice(pieces, _SEGMENTATION_PIECES):
        opening.append((document, piece))
        sample += "\n" + piece[:_SEGMENTATION_SAMPLE]
        if len(sample) > _SEGMENTATION_SAMPLE:
            break
    segmented = is_segmented(sample)
    current = None
    for document, piece in chain(opening, pieces):
        if document is not current:
            current = document
            builder.start_document(well_formed(document.name), document.metadata)
        builder.add_text(piece, segmented=segmented)
        yield len(piece)


def _filled_pieces(documents: Iterator[Document]) -> Iterator[tuple[Document, str]]:
    for document in documents:
        for piece in document.pieces:
            if piece and not piece.isspace():
                yield document, piece


def _finish(
    builder: CorpusBuilder, reading: Reading, progress: Progress = silent, *, checks_prose: bool = True
) -> Corpus:
    corpus = builder.finish(stop_word_notes(reading.options.stop_words))
    if corpus is None:
        raise InputError(
            nothing_read(reading.skipped) or "No words were found. Bring a file with text in it."
        )
    _refuse_word_list(corpus)
    if reading.options.drop_duplicates:
        corpus = _without_duplicates(corpus)
    if reading.options.drop_repeated_lines:
        corpus, count = doubts.without_repeated_lines(corpus)
        reading.tally(count, "repeated line")
    if checks_prose:
        reading.doubts += doubts.about(corpus)
    reading.tally(
        builder.vowel_marks, "vowel mark", "passed over, so that a word is the same with them or without"
    )
    if reading.options.join_phrases:
        corpus = join_phrases(corpus, progress)
    return replace(corpus, notes=reading.all_notes(later=corpus.notes))


def _refuse_word_list(corpus: Corpus) -> None:
    with_context = np.count_nonzero(np.diff(corpus.sentence_starts) > 1)
    if with_context <= _FEWEST_WITH_CONTEXT * corpus.n_sentences:
        raise InputError(
            "Nearly every line has only one word, so there is no context to learn from. "
            "Bring running text, not a word list; in a table, choose the column that holds sentences."
        )


def _without_duplicates(corpus: Corpus) -> Corpus:
    is_first = corpus.first_copy == np.arange(corpus.n_documents)
    copies = int(np.count_nonzero(~is_first))
    if not copies:
        return corpus
    note = f"{counted(copies, 'duplicate document')} left out."
    return replace(corpus.select(is_first), notes=[*corpus.notes, note])
