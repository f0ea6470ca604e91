"""Checking how an upload is read before it is saved. Every choice is kept in the library, under the upload's id."""

from dataclasses import replace
from importlib.util import find_spec

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.word_lists import parse_words
from explorer.corpus.options import NUMBERS, ReadOptions
from explorer.corpus.stop_words import SUGGESTED
from explorer.jobs import uploads
from explorer.jobs.board import Job
from explorer.jobs.kinds.corpora import ReadUpload
from explorer.jobs.kinds.previews import Guesses, PreviewUpload, StoredPreview
from explorer.ui import controls, safe, session, url, waiting, widgets
from explorer.ui.places import Kept
from explorer.ui.views.corpus import what_was_read
from explorer.ui.views.intake import discard_button, upload_name

_HEADERS = {None: "Work it out", True: "Column names", False: "Data"}
_EACH_FILES_OWN = -1
_ENCODINGS = {
    "utf-8": "any script",
    "utf-16": "any script",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Russian",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic and Persian",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}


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
    if previews.stopped:
        waiting.explain(previews.stopped)
    elif opening is None:
        _problem(preview.problem)
    else:
        what_was_read(opening.corpus, opening.survey, is_complete=opening.is_complete)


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


def _options(upload: str, previews: _Previews) -> ReadOptions:
    """A guess is passed on as no choice at all, since files may differ from one another."""
    guessed = previews.read_with(ReadOptions()).guesses
    # Shown first but drawn last: the columns' names depend on the encoding and the first row.
    column_place = st.empty()
    encoding = _encoding(upload, guessed)
    with st.popover("Options"):
        header = None
        if previews.read_with(ReadOptions(encoding=encoding)).guesses.columns:
            place = Kept[bool | None](upload, "header", None)
            header = controls.radio("A table's first row is", place, _HEADERS, horizontal=True)
        options = replace(_word_options(upload), encoding=encoding, header=header)
    tables = previews.read_with(ReadOptions(encoding=encoding, header=header)).guesses
    with column_place:
        return replace(options, text_column=_text_column(upload, tables))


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
    position = controls.select("Text column", Kept(upload, "text_column", guess), labels, width=190)
    return None if position == guess else columns[position]


def _encoding(upload: str, guessed: Guesses) -> str | None:
    if not guessed.encodings and not guessed.has_undecoded:
        return None
    labels: dict[str | None, str] = {None: "Not detected"}
    if guessed.encodings:
        labels[None] = f"{', '.join(guessed.encodings)} (detected)"
    for name, script in _ENCODINGS.items():
        labels[name] = f"{name}: {script}"
    tip = "If letters look wrong in the preview, try another."
    place = Kept[str | None](upload, "encoding", None)
    return controls.select("Encoding", place, labels, help=tip, width=190)


def _word_options(upload: str) -> ReadOptions:
    def switch(name: str, label: str) -> bool:
        return controls.checkbox(label, Kept(upload, name, False))

    return ReadOptions(
        keep_case=switch("keep_case", "Keep capitals (Apple and apple differ)"),
        join_phrases=switch("join_phrases", "Join phrases (`new_york`)"),
        drop_duplicates=switch("drop_duplicates", "Drop duplicate documents"),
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
        "each line of a text file is a document": options.line_documents,
        "Japanese split with Sudachi": options.sudachi,
        "numbers merged": options.numbers == "merge",
        "numbers left out": options.numbers == "drop",
        "stop words removed": bool(options.stop_words),
    }
    return [phrase for phrase, is_on in phrases.items() if is_on]
