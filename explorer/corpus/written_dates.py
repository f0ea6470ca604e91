"""One cell as a day, as people write them: 2021-02-02  02/03/2002  2 March 2002  2. März 2002  2021年2月2日.

A time of day is left out, and the day is the one written, whatever its time zone. A month or a year is its first day.
"""

import re
import unicodedata
from datetime import date, datetime
from functools import cache

import pandas as pd

DAY_FIRST = "day-first"
MONTH_FIRST = "month-first"
YEAR_FIRST = "year-first"  # differs from the others only where a year has two digits
_ORDERS = {DAY_FIRST: "%d %m {year}", MONTH_FIRST: "%m %d {year}", YEAR_FIRST: "{year} %m %d"}
_TIME = (
    r"(?:T|,? at |,? +)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?[A-Z]{1,5})?(?: ?[-+]\d\d(?::?\d\d)?)?(?: \([A-Z]+\))?"
)
_SEPARATOR = r"(?:[-/]|\. ?)"
_ANY_ORDER = re.compile(rf"(\d\d?){_SEPARATOR}(\d\d?){_SEPARATOR}(\d\d|\d{{4}})\.?")
_ONE_ORDER = {
    re.compile(rf"(\d{{4}}){_SEPARATOR}(\d\d?){_SEPARATOR}(\d\d?)\.?"): "%Y %m %d",
    re.compile(r"(\d{4})年(\d\d?)月(\d\d?)日"): "%Y %m %d",
    re.compile(r"((?:1[5-9]|20)\d\d)(\d\d)(\d\d)"): "%Y %m %d",
    re.compile(r"(\d{4})[-/年](\d\d?)月?"): "%Y %m",
    re.compile(r"(\d\d?)[-/](\d{4})"): "%m %Y",
    re.compile(r"(\d{4})"): "%Y",
}
_WORD = re.compile(r"[^\W\d_]+\.?")
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru", "tr")
_FILLERS = {"de", "del", "er", "г"}  # 2 de marzo de 2002, 1er mars
_NO_YEAR = datetime(4, 1, 1)  # what dateutil fills gaps from
_YEARS = range(1000, 2200)
_LONGEST = 60


def without_times(cells: pd.Series) -> pd.Series:
    """A million time stamps are only a few thousand days, which are then read one by one."""
    return cells.str.replace(_TIME, " ", regex=True).str.strip()


def read_date(cell: str, reading: str) -> date | None:
    """None if the cell is no date under this reading: with the month first, 13/02/2002 is not one."""
    text = unicodedata.normalize("NFKC", cell).strip()
    if len(text) > _LONGEST:
        return None
    try:
        day = _in_figures(text, reading) or _in_words(text)
    except (ValueError, OverflowError):
        return None
    if day is None or day.year not in _YEARS:
        return None
    has_century = re.search(r"\d{4}", text)
    if not has_century and day.year > date.today().year:  # documents come from the past
        return day.replace(year=day.year - 100)
    return day


def written_date(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _in_figures(text: str, reading: str) -> date | None:
    found = _ANY_ORDER.fullmatch(text)
    if found:
        year = "%Y" if len(found[3]) == 4 else "%y"
        return _day(found, _ORDERS[reading].format(year=year))
    for pattern, order in _ONE_ORDER.items():
        found = pattern.fullmatch(text)
        if found:
            return _day(found, order)
    return None


def _day(figures: re.Match[str], order: str) -> date:
    return datetime.strptime(" ".join(figures.groups()), order).date()


def _in_words(text: str) -> date | None:
    from dateutil.parser import parse

    words = [word.rstrip(".").lower() for word in _WORD.findall(text)]
    if not re.search(r"\d", text) or not any(word in _months() for word in words):
        return None
    english = _WORD.sub(_in_english, text)
    return parse(english, default=_NO_YEAR, dayfirst=True, ignoretz=True).date()


def _in_english(found: re.Match[str]) -> str:
    word = found[0].rstrip(".").lower()
    if word in _FILLERS:
        return " "
    return _months().get(word, found[0])


@cache
def _months() -> dict[str, str]:
    """The months' names, long and short, in several languages, each with its English one."""
    from babel.dates import get_month_names

    english = get_month_names("abbreviated", locale="en")
    months: dict[str, str] = {}
    for language in _LANGUAGES:
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for number, name in names.items():
                months.setdefault(name.rstrip(".").lower(), english[number])
    return months
