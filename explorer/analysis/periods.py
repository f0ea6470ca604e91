"""Cutting a column of dates or numbers into periods that begin at round values."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.designs import as_numbers
from explorer.corpus.metadata import Column, Kind, Value, plain_value, written
from explorer.errors import InputError
from explorer.phrasing import quoted

USUAL_PERIODS = 12
_ROUND_STEPS = (1, 2, 5, 10)
_CALENDAR = {"D": "%Y-%m-%d", "W": "%Y-%m-%d", "M": "%Y-%m", "Q": "%Y Q%q"}


@dataclass(frozen=True)
class Period:
    name: str
    first: Value  # the least and the greatest value that a document in it has
    last: Value


@dataclass(frozen=True, eq=False)
class Periods:
    """Only those that have a document, in order."""

    column: Column
    each: list[Period]
    of_document: np.ndarray  # -1 for one with no value
    places: np.ndarray  # of each along the scale, in periods, so that gaps show


def periods_of(column: Column, most: int = USUAL_PERIODS) -> Periods:
    """At most about so many."""
    if column.kind is Kind.LABELS:
        raise InputError(
            f"{quoted(column.name)} holds neither dates nor numbers, so it has groups and not periods."
        )
    if most < 2:
        raise InputError(f"Ask for at least 2 periods, not {most}.")
    values = column.values.dropna()
    cut = _by_calendar if column.kind is Kind.DATES else _by_number
    steps, names = cut(values, most)
    places, numbers = np.unique(steps, return_inverse=True)
    of_document = np.full(len(column.values), -1)
    of_document[~np.isnan(as_numbers(column))] = numbers
    spans = values.groupby(numbers).agg(["min", "max"])
    each = [
        Period(names[places[number]], plain_value(low), plain_value(high))
        for number, low, high in spans.itertuples()
    ]
    return Periods(column, each, of_document, places - places[0])


def _by_number(values: pd.Series, most: int) -> tuple[np.ndarray, dict[float, str]]:
    """Each value's step, and each step's name."""
    are_whole = (values % 1 == 0).all()
    rough = (values.max() - values.min()) / most or 1
    power = 10 ** np.floor(np.log10(rough))
    step = next(power * each for each in _ROUND_STEPS if power * each >= rough)
    step = max(step, 1) if are_whole else step
    steps = np.floor(values.to_numpy(float) / step + 1e-9)
    names = {}
    for number, low, high in values.groupby(steps).agg(["min", "max"]).itertuples():
        if low == high:
            names[number] = _short(low)
        elif are_whole:
            first, last = np.clip([number * step, (number + 1) * step - 1], values.min(), values.max())
            names[number] = f"{_short(first)}–{_short(last)}"
        else:
            names[number] = f"{_short(number * step)} to {_short((number + 1) * step)}"
    return steps, names


def _short(number: float) -> str:
    return written(float(f"{number:.10g}"))


def _by_calendar(days: pd.Series, most: int) -> tuple[np.ndarray, dict[float, str]]:
    """In the shortest unit that gives few enough. A year of months is let through."""
    for unit, form in _CALENDAR.items():
        periods = days.dt.to_period(unit)
        steps = periods.array.asi8
        if steps.max() - steps.min() < 1.5 * most:
            return steps, {period.ordinal: _name(period, form) for period in periods.unique()}
    return _by_number(days.dt.year.astype(float), most)


def _name(period: pd.Period, form: str) -> str:
    is_week = period.freqstr.startswith("W")
    return f"Week of {period.start_time:{form}}" if is_week else period.strftime(form)
