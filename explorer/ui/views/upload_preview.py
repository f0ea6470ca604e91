"""Checking how an upload is read before it is saved. Every choice is kept in the library, under the upload's id."""

from dataclasses import replace
from importlib.util import find_spec

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.word_lists import parse_words
from explorer.corpus.doubts import Doubt
from explorer.corpus.options import NUMBERS, ReadOptions
from explorer.corpus.readers.registry import choosable
from explorer.corpus.reading import read_as_note
from explorer.corpus.stop_words import SUGGESTED
from explorer.jobs import uploads
from explorer.jobs.board import Job
from explorer.jobs.kinds.corpora import ReadUpload
from explorer.jobs.kinds.previews import Guesses, PreviewUpload, StoredPreview
from explorer.phrasing import listed, quoted
from explorer.ui import controls, safe, session, url, waiting, widgets
from explorer.ui.places import Kept
from explorer.ui.views import encodings
from explorer.ui.views.corpus import what_was_read
from explorer.ui.views.intake import discard_button, upload_name

_HEADERS = {None: "Work it out", True: "Column names", False: "Data"}
_EACH_FILES_OWN = -1
_MOST_DOUBTS = 3


class _Previews:
    """Those that one drawing of the page needs. Once one has failed or been cancelled, no other is started."""

    def __init__(self, upload: str, slot: DeltaGenerator) -> None:
        self._upload = upload
        self._slot = slot
        self.stopped: Job | None = None

    def read_with(self, options: ReadOptions) -> StoredPreview:
        if self.stopped is None:
            task = PreviewUpload(upload=self._upload, options=options)
            found = waiting.result_of(task, task.stored, "Reading your text", self._slot)
            if isinstance(found, StoredPreview):
                return found
            self.stopped = found
        return StoredPreview(Guesses(), opening=None)


def check_upload(upload: str) -> None:
    top = st.container(horizontal=True, vertical_alignment="bottom")
    below = st.container()
    previews = _Previews(upload, st.empty())
    with top:
        name = controls.text("Name", Kept(upload, "name", upload_name(upload)), max_chars=100)
        options = _options(upload, previews)
    preview = previews.read_with(options)
    opening = preview.opening
    with top:
        can_save = opening is not None and bool(name.strip())
        if st.button("Save corpus", type="primary", disabled=not can_save):
            _save(upload, name, options)
        discard_button(upload)
    with below:
        in_use = _options_in_use(options)
        if in_use:
            safe.text(f"Options: {'; '.join(in_use)}.", "caption")
        _doubts(upload, preview.guesses.doubts)
    if previews.stopped:
        waiting.explain(previews.stopped)
    elif preview.guesses.question:
        encodings.ask(upload, preview.guesses.question)
    elif opening is None:
        _problem(preview.problem)
    else:
        said = [doubt.text for doubt in preview.guesses.doubts[:_MOST_DOUBTS]]
        if len(preview.guesses.formats) == 1:
            said.append(read_as_note(preview.guesses.formats))
        what_was_read(opening.corpus, opening.survey, is_complete=opening.is_complete, said=said)


def _save(upload: str, name: str, options: ReadOptions) -> None:
    """The job has the upload's id, so a second click finds the first one's job."""
    if session.library().uploads.find(upload):
        uploads.drop_previews(session.library(), upload)
        session.submit(ReadUpload(upload=upload, name=name, options=options))
    url.write(job=upload)
    st.rerun()


def _problem(message: str) -> None:
    gist, *other_files = message.split("\n")
    safe.notice(gist, "error")
    if other_files:
        with st.expander("The other files that were not read"):
            widgets.bullets(other_files)


def _doubts(upload: str, doubts: tuple[Doubt, ...]) -> None:
    def mend(doubt: Doubt) -> None:
        for name, value in doubt.options.items():
            Kept(upload, name, None).write(value)

    for number, doubt in enumerate(doubts[:_MOST_DOUBTS]):
        words, remedy = st.columns([4, 1], vertical_alignment="center")
        with words:
            safe.notice(doubt.text, "warning")
        remedy.button(doubt.remedy, f"remedy_{number}", on_click=mend, args=(doubt,), width="stretch")


def _options(upload: str, previews: _Previews) -> ReadOptions:
    """A guess is passed on as no choice at all, since files may differ from one another."""
    base = ReadOptions(encoding_if_unsure=encodings.answer(upload).read())
    guessed = previews.read_with(base).guesses
    # Shown first but drawn later: each depends on the choices that follow it.
    format_place, column_place = st.empty(), st.empty()
    if guessed.encodings or guessed.has_undecoded or guessed.question:
        base = replace(base, encoding=encodings.choose(upload, _automatic_encoding(guessed, base)))
    with format_place:
        base = replace(base, read_as=_read_as(upload, previews.read_with(base).guesses))
    guessed = previews.read_with(base).guesses
    with st.popover("Options"):
        if guessed.columns:
            place = Kept[bool | None](upload, "header", None)
            base = replace(
                base, header=controls.radio("A table's first row is", place, _HEADERS, horizontal=True)
            )
        tables = previews.read_with(base).guesses
        more_columns = []
        if len(tables.columns) > 1:
            more_columns = controls.several(
                "Also read the text of", Kept[list[str]](upload, "more_columns", []), tables.columns
            )
        options = _with_word_options(upload, replace(base, more_columns=tuple(more_columns)))
    if guessed.has_lemmas:
        options = replace(options, lemmas=controls.toggle("Read lemmas", Kept(upload, "lemmas", False)))
    with column_place:
        return replace(options, text_column=_text_column(upload, tables))


def _automatic_encoding(guessed: Guesses, options: ReadOptions) -> str:
    if not guessed.encodings:
        return "Not detected"
    names = ", ".join(guessed.encodings)
    return names if options.encoding_if_unsure else f"{names} (detected)"


def _read_as(upload: str, guessed: Guesses) -> str | None:
    labels: dict[str | None, str] = {None: listed(guessed.formats, 2) or "Work it out"}
    by_title = sorted(choosable().items(), key=lambda pair: (pair[0] != "text", pair[1].casefold()))
    labels |= {key: f"Always: {title}" for key, title in by_title}
    tip = "If the preview looks wrong, choose the format yourself. Plain text takes every line as it is."
    return controls.select("Read as", Kept[str | None](upload, "read_as", None), labels, help=tip, width=200)


def _text_column(upload: str, guessed: Guesses) -> str | None:
    """The choice is kept by position, which outlasts a change in the columns' names."""
    columns = list(guessed.columns)
    if len(columns) < 2:
        return None
    labels = dict(enumerate(columns))
    if len(guessed.text_columns) == 1:
        guess = columns.index(guessed.text_columns[0])
    else:
        guess = _EACH_FILES_OWN
        labels = {guess: "Each file's own"} | labels
    position = controls.select("Text column", Kept(upload, "text_column", guess), labels, width=160)
    return None if position == guess else columns[position]


def _with_word_options(upload: str, options: ReadOptions) -> ReadOptions:
    def switch(name: str, label: str) -> bool:
        return controls.checkbox(label, Kept(upload, name, False))

    return replace(
        options,
        keep_case=switch("keep_case", "Keep capitals (Apple and apple differ)"),
        join_phrases=switch("join_phrases", "Join phrases (`new_york`)"),
        drop_duplicates=switch("drop_duplicates", "Drop duplicate documents"),
        drop_repeated_lines=switch("drop_repeated_lines", "Leave out lines that most documents repeat"),
        drop_markup=switch("drop_markup", "Leave out markup"),
        repairs=controls.checkbox("Repair garbled letters and the like", Kept(upload, "repairs", True)),
        line_documents=switch("line_documents", "Each line of a text file is a document"),
        sudachi=find_spec("sudachipy") is not None and switch("sudachi", "Split Japanese with Sudachi"),
        numbers=controls.radio("Numbers", Kept(upload, "numbers", "keep"), NUMBERS, horizontal=True),
        stop_words=_stop_words(upload),
    )


def _stop_words(upload: str) -> tuple[str, ...]:
    tip = "Rarely useful: training already skips most uses of very frequent words."
    if not controls.checkbox("Remove stop words", Kept(upload, "remove_stop_words", False), help=tip):
        return ()
    place = Kept(upload, "stop_words", ", ".join(SUGGESTED))
    return tuple(parse_words(controls.text_area("Words to remove, in your text's language", place)))


def _options_in_use(options: ReadOptions) -> list[str]:
    """What is switched on in the pop-over, which is usually shut."""
    phrases = {
        "the first row is column names": options.header is True,
        "the first row is data": options.header is False,
        "capitals kept": options.keep_case,
        "phrases joined": options.join_phrases,
        "duplicates dropped": options.drop_duplicates,
        "repeated lines left out": options.drop_repeated_lines,
        "markup left out": options.drop_markup,
        "no repairs": not options.repairs,
        f"also reading {listed([quoted(name) for name in options.more_columns])}": bool(options.more_columns),
        f"unclear files read as {options.encoding_if_unsure}": bool(
            options.encoding_if_unsure and not options.encoding
        ),
        "each line of a text file is a document": options.line_documents,
        "Japanese split with Sudachi": options.sudachi,
        "numbers merged": options.numbers == "merge",
        "numbers left out": options.numbers == "drop",
        "stop words removed": bool(options.stop_words),
    }
    return [phrase for phrase, is_on in phrases.items() if is_on]
