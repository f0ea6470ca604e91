"""Columns of metadata are read as the labels, numbers or dates that their writers meant."""

from datetime import date

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explorer.corpus.metadata import AmbiguousColumn, Kind, question_about, readings_of, written
from explorer.corpus.parts import (
    Rule,
    matching,
    range_rule,
    selection,
    short_names,
    split_at,
    split_by_labels,
)
from explorer.corpus.written_dates import DAY_FIRST, MONTH_FIRST, read_date
from explorer.corpus.written_numbers import DECIMAL_COMMA, DECIMAL_POINT, read_number
from explorer.jobs.kinds.corpora import SavePart
from explorer.library.library import Library
from explorer.library.readings import remember_reading, remembered_readings
from explorer.progress import silent

DAYS = st.dates(date(1500, 1, 1), date(2099, 12, 31))


def readings(*cells):
    return readings_of("x", pd.Series(cells, dtype=str))


def values_of(column):
    values = column.values.dropna()
    return list(values.dt.date) if column.kind is Kind.DATES else list(values)


@pytest.fixture
def corpus_with(read):
    def make(*cells):
        rows = [f'"The cat sat on mat number {i} all day.","{cell}"' for i, cell in enumerate(cells)]
        return read("\n".join(["text,x", *rows]), "table.csv", text_column="text", header=True)

    return make


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["900", "1,200", "2,850"], [900, 1200, 2850]),
        (["900", "1.200", "2.850"], [900, 1200, 2850]),
        (["1,200", "1,000,000"], [1200, 1_000_000]),
        (["1,200", "3,5"], [1.2, 3.5]),
        (["1.200", "0.125"], [1.2, 0.125]),
        (["1.200,5", "3"], [1200.5, 3]),
        (["1 200", "12\u202f000,50"], [1200, 12000.5]),
        (["1'200", "12’000.50"], [1200, 12000.5]),
        (["12,00,000", "1,500"], [1_200_000, 1500]),
        (["$1,200.00", "-$5", "$-6", "($7.50)", "n/a", ""], [1200, -5, -6, -7.5]),
        (["12,50 €", "−3 €"], [12.5, -3]),
        (["CHF 20", "30 CHF"], [20, 30]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["1e-05", "2.5E+3", ".5"], [0.00001, 2500, 0.5]),
        (["2001", "2020"], [2001, 2020]),
        (["2021-02-02", "2021-03-01"], [date(2021, 2, 2), date(2021, 3, 1)]),
        (["2021-02-02T23:30:00-05:00", "2021-03-01 01:00:00.123Z"], [date(2021, 2, 2), date(2021, 3, 1)]),
        (["02/03/2002", "31/12/2002"], [date(2002, 3, 2), date(2002, 12, 31)]),
        (["2/3/2002 3:04 PM", "12/31/2002 11:00 AM"], [date(2002, 2, 3), date(2002, 12, 31)]),
        (["02.03.1902", "13.03.1902"], [date(1902, 3, 2), date(1902, 3, 13)]),
        (["31/12/55", "01/02/99"], [date(1955, 12, 31), date(1999, 2, 1)]),
        (["2nd March 2002", "Mar 3, 2002", "04-Mar-02"], [date(2002, 3, day) for day in (2, 3, 4)]),
        (["2. März 2002", "3 de marzo de 2002", "2002年3月4日"], [date(2002, 3, day) for day in (2, 3, 4)]),
        (
            ["Wed Oct 10 20:19:24 +0000 2018", "Tue, 05 Jan 2021 10:00:00 GMT"],
            [date(2018, 10, 10), date(2021, 1, 5)],
        ),
        (["20210202", "20211231"], [date(2021, 2, 2), date(2021, 12, 31)]),
        (["2002", "2003-05", "June 2004"], [date(2002, 1, 1), date(2003, 5, 1), date(2004, 6, 1)]),
    ],
)
def test_a_column_is_read_as_it_was_meant(cells, meant):
    (column,) = readings(*cells)
    assert values_of(column) == meant


@pytest.mark.parametrize(
    "cells",
    [
        ["Labour", "Green"],
        ["May", "June"],
        ["May 12", "June 3"],
        ["1.2.3", "1.10.0"],
        ["00501", "02134"],
        ["1234567890123456789", "1234567890123456790"],
        ["$5", "€5"],
        ["A1", "B2"],
        ["10:30", "11:45"],
        ["inf", "1_000"],
        ["1", "2", "many"],
        ["", ""],
    ],
)
def test_what_only_looks_like_a_scale_is_labels(cells):
    assert [column.kind for column in readings(*cells)] == [Kind.LABELS]


@pytest.mark.parametrize(
    ("cells", "example", "meanings"),
    [
        (["01/01/2002", "02/03/2002"], "02/03/2002", ["2 March 2002", "3 February 2002"]),
        (["1,200", "2,850"], "1,200", ["1200", "1.2"]),
        (["100", "99.875"], "99.875", ["99.875", "99875"]),
        (["01/02/03"], "01/02/03", ["1 February 2003", "2 January 2003", "3 February 2001"]),
    ],
)
def test_a_column_with_two_readings_is_asked_about(cells, example, meanings):
    question = question_about(readings(*cells))
    assert question.text == f"In the column “x”, what does “{example}” mean?"
    assert [answer.split(" (")[0] for answer in question.answers.values()] == meanings


@given(
    st.integers(-(10**12), 10**12),
    st.sampled_from([",.", ".,", " ,", " .", "'."]),
    st.sampled_from(["", "€", "%"]),
)
def test_any_amount_is_read_back(cents, marks, unit):
    cell = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks)) + unit
    reading = DECIMAL_POINT if marks[1] == "." else DECIMAL_COMMA
    assert read_number(cell, reading).value == cents / 100
    assert values_of(*readings(cell)) == [cents / 100]


@given(st.floats(-1e14, 1e14))
def test_a_bound_is_written_in_full(value):
    assert "e" not in written(value).lower()
    assert float(written(value).replace(",", "")) == value


@given(DAYS)
def test_any_day_is_read_back(day):
    for style in ("%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y"):
        assert read_date(day.strftime(style), DAY_FIRST) == day
    for style in ("%Y-%m-%d", "%m/%d/%Y", "%d %B %Y"):
        assert read_date(day.strftime(style), MONTH_FIRST) == day


@given(st.lists(DAYS, min_size=1, max_size=8))
def test_dates_are_asked_about_only_when_nothing_settles_them(days):
    found = readings(*(f"{day:%m/%d/%Y}" for day in days))
    is_open = all(day.day <= 12 for day in days) and any(day.day != day.month for day in days)
    assert len(found) == (2 if is_open else 1)
    assert days in [values_of(column) for column in found]


@given(
    st.lists(st.text("0123456789.,-/ :e$%'()٣²", max_size=12) | st.text(max_size=8), min_size=1, max_size=4)
)
def test_any_column_has_a_reading_with_a_place_for_each_document(cells):
    found = readings(*cells)
    assert {len(column.values) for column in found} == {len(cells)}
    assert (question_about(found) is None) == (len(found) == 1)


@given(st.lists(st.integers(0, 30), min_size=2, max_size=30))
def test_no_split_is_more_even_than_the_default(numbers):
    assume(len(set(numbers)) > 1)
    (column,) = readings(*map(str, numbers))

    def smaller_part(at):
        below = sum(number < at for number in numbers)
        return min(below, len(numbers) - below)

    assert smaller_part(column.middle) == max(map(smaller_part, numbers)) > 0


def test_twenty_years_split_into_two_decades(corpus_with):
    corpus = corpus_with(*range(2001, 2021), "")
    years = corpus.column("x")
    parts = split_at(years, years.middle)
    assert [part.name for part in parts] == ["Before 2011 (x)", "From 2011 (x)"]
    assert [matching(corpus, part.rule).sum() for part in parts] == [10, 10]
    assert years.n_missing == 1


def test_an_open_question_is_never_guessed_at_and_its_answer_is_in_the_methods(corpus_with):
    corpus = corpus_with("02/03/2002", "04/01/2002", "05/06/2002")
    with pytest.raises(AmbiguousColumn, match="02/03/2002"):
        matching(corpus, Rule(column="x", below="2002-03-01"))
    rule = range_rule(corpus.column("x", DAY_FIRST), {"below": date(2002, 3, 1)})
    assert matching(corpus, rule).tolist() == [False, True, False]
    assert matching(corpus, Rule(column="x", below="2002-03-01", reading=MONTH_FIRST)).tolist() == [
        True,
        False,
        False,
    ]
    assert selection(corpus, "Letters", rule)[1] == (
        "The corpus is 1 of the 3 documents of “Letters”, whose x is before 1 March 2002. "
        "The column “x” was read day first, so that “02/03/2002” is 2 March 2002."
    )


def test_an_answer_belongs_to_one_corpus_and_passes_to_its_parts(library, corpus_with):
    corpus = corpus_with("02/03/2002", "04/01/2002", "05/06/2002")
    answered, twin = library.add_corpus(corpus, "Letters"), library.add_corpus(corpus, "Letters")
    remember_reading(library, answered, "x", MONTH_FIRST)
    part = SavePart(corpus=answered, rule=Rule(without=[0]), name="Part").run(library, silent).corpus
    assert [remembered_readings(library, id) for id in (answered, part, twin)] == [
        {"x": MONTH_FIRST},
        {"x": MONTH_FIRST},
        {},
    ]


def test_a_part_is_read_as_the_whole_was(library, corpus_with):
    whole = library.add_corpus(corpus_with("12/31/2002", "02/03/2002"), "Letters")
    part = SavePart(corpus=whole, rule=Rule(without=[0]), name="Part").run(library, silent).corpus
    column = library.corpus(part).column("x", remembered_readings(library, part)["x"])
    assert values_of(column) == [date(2002, 2, 3)]


def test_long_labels_that_begin_alike_name_two_parts():
    committee = "Committee on Economic and Monetary Affairs: "
    parts = split_by_labels("x", [committee + "majority"], [committee + "minority"])
    assert [part.name for part in parts] == ["…majority", "…minority"]


@given(st.text("ab …", max_size=60), st.text("ab …", max_size=40), st.text("ab …", max_size=40))
def test_two_short_names_are_never_equal(start, first, second):
    names = short_names(start + first, start + second, 26)
    assert names[0] != names[1]
    assert max(map(len, names)) <= 26


def test_a_student_starts_from_the_teachers_answer_and_cannot_change_it(library, corpus_with, tmp_path):
    id = library.add_corpus(corpus_with("02/03/2002", "04/01/2002"), "Letters")
    remember_reading(library, id, "x", DAY_FIRST)
    published = tmp_path / "class" / "published" / "corpora"
    published.mkdir(parents=True)
    (published / id).touch()
    (tmp_path / "student").mkdir()
    student = Library(tmp_path / "student", classroom=tmp_path / "class", lender=library.root)
    assert remembered_readings(student, id) == {"x": DAY_FIRST}
    remember_reading(student, id, "x", MONTH_FIRST)
    assert [remembered_readings(each, id)["x"] for each in (student, library)] == [MONTH_FIRST, DAY_FIRST]
