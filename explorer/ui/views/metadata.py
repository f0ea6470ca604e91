"""Controls for a column of metadata: the question about how it is written, and a number or a date from its range."""

from datetime import date

from streamlit.delta_generator import DeltaGenerator

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.metadata import Column, Value, question_about, written
from explorer.corpus.parts import Rule, labels_in, left_out, range_rule
from explorer.library.readings import remember_reading, remembered_readings
from explorer.library.shelf import id_for
from explorer.ui import controls, safe, session, url
from explorer.ui.places import Address, Stored

BOUNDS = ("low", "high", "at")  # names in the address, which mean something else once the column does
_WIDTH = 170
_MOST_LABELS = 1000
_FEWEST_DECIMALS = 2
_MOST_DECIMALS = 15


def settled_column(corpus: Corpus, corpus_id: str | None, name: str) -> Column | None:
    """The column with its type. If it can be read two ways, this asks which, and gives None until it is told."""
    question = question_about(corpus.readings(name))
    if question is None:
        return corpus.column(name)
    library = session.library()
    subject = corpus_id or corpus.fingerprint

    def answer() -> str | None:
        reading = remembered_readings(library, subject).get(name)
        return reading if reading in question.answers else None

    def remember(reading: str | None) -> None:
        if reading:
            remember_reading(library, subject, name, reading)
            url.choose(**dict.fromkeys(BOUNDS))

    place = Stored(f"reading_{id_for(subject, name)}", answer, remember)
    reading = controls.radio(safe.label(question.text), place, question.answers, horizontal=True)
    return corpus.column(name, reading) if reading else None


def chosen_rule(corpus: Corpus, corpus_id: str | None, row: DeltaGenerator, label: str) -> Rule | None:
    """Which documents, by one column. The controls go in the row; a question or a note goes below it."""
    with row:
        place = Address[str | None]("by", None, clears=[*BOUNDS, "which", "first"])
        columns = [NAME, *corpus.columns]
        name = controls.select(label, place, columns, placeholder="Choose a column", width=220)
    if name is None:
        return None
    column = settled_column(corpus, corpus_id, name)
    if column is None:
        return None
    if not column.is_scale:
        with row:
            labels = labels_in(corpus, name).index[:_MOST_LABELS].tolist()
            values = controls.several("Which", Address[list[str]]("which", []), labels)
        return Rule(column=name, values=values) if values else None
    lowest, highest = column.span
    with row:
        low = bound("From", "low", column, lowest)
        high = bound("To", "high", column, highest)
    if column.n_missing:
        safe.text(left_out(column, "not chosen"), "caption")
    return range_rule(column, {"from": low, "to": high})


def bound(label: str, name: str, column: Column, default: Value) -> Value:
    """A date picker or a number box, whichever suits the column. `name` is one of BOUNDS."""
    low, high = column.span
    if isinstance(default, date) and isinstance(low, date) and isinstance(high, date):
        day = Address(name, default.isoformat())
        return controls.date(label, day, low, high, format="YYYY-MM-DD", width=_WIDTH)
    assert isinstance(default, float)
    are_whole_numbers = (column.values.dropna() % 1 == 0).all()
    if are_whole_numbers:
        return controls.number(label, Address(name, int(default)), width=_WIDTH)
    needed = max(_decimals_in(value) for value in (low, default, high))
    decimals = min(max(needed, _FEWEST_DECIMALS), _MOST_DECIMALS)
    return controls.number(label, Address(name, default), format=f"%.{decimals}f", width=_WIDTH)


def _decimals_in(value: Value) -> int:
    _, _, decimals = written(value).partition(".")
    return len(decimals)
