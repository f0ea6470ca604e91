"""Tables as particular programs export them: which column is the text, and which rows under the header are not data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

_ORANGE_TYPES = {"", "c", "d", "s", "t", "continuous", "discrete", "string", "time", "text"}
_ORANGE_TEXT = {"s", "string", "text"}
_ORANGE_FLAGS = re.compile(r"^(?:[cim]?[CDTS]|[CDTS]?[cim])#(?=\w)")
_ORANGE_ROLES = re.compile(r"(|c|m|i|w|class|meta|ignore|weight|\w+=\w+)( \w+=\w+)*").fullmatch
_PUBLISHERS_NOTICE = re.compile(
    r"^\[No abstract available\]$|(?:Copyright )?(?:©|\([cC]\) (?=(?:19|20)\d\d))[^©]{0,200}$"
)
_IS_TIME_NAME = re.compile(
    r"(.*[._])?(created|created_utc|created_at|timestamp(_ms)?|time|date)", re.IGNORECASE
).fullmatch
_IS_EPOCH = re.compile(r"(1\d{9})(\d{3}|\.\d+)?").fullmatch


@dataclass(frozen=True)
class Export:
    title: str
    columns: frozenset[str]  # that tell it
    text: str


_EXPORTS = (
    Export("Scopus export", frozenset(["Source title", "Abstract", "Year"]), "Abstract"),
    Export("Web of Science export", frozenset(["PT", "TI", "AB"]), "AB"),
    Export("Web of Science export", frozenset(["Article Title", "Source Title", "Abstract"]), "Abstract"),
    Export("Zotero export", frozenset(["Item Type", "Abstract Note"]), "Abstract Note"),
)


def export_with(columns: Sequence[str]) -> Export | None:
    return next((each for each in _EXPORTS if each.columns <= set(columns)), None)


def without_notice(abstract: str) -> str:
    """A publisher's copyright line, or a database's word that there is no abstract."""
    return _PUBLISHERS_NOTICE.sub("", abstract)


def extra_headers(rows: Sequence[list[str]]) -> tuple[str, int]:
    """The program, and the number of rows under the first that are more header."""
    if len(rows) < 3:
        return "", 0
    for number in (1, 2):
        if rows[number][0].startswith(('{"ImportId"', "{'ImportId'")):
            return "Qualtrics export", number
    is_legacy = rows[0][0] == "V1" and rows[1][0] == "ResponseID"
    if is_legacy or {"StartDate", "Start Date"} <= {*rows[0], *rows[1]}:
        return "Qualtrics export", 1
    if rows[0][0] in ("Respondent ID", "respondent_id") and not rows[1][0]:
        return "SurveyMonkey export", 1
    return _orange_headers(rows)


def _orange_headers(rows: Sequence[list[str]]) -> tuple[str, int]:
    """Under the names come the types, where a list of labels is one, and then the roles."""
    types = set(rows[1])
    has_types = bool(types & _ORANGE_TEXT) and all(" " in cell for cell in types - _ORANGE_TYPES)
    if has_types and all(map(_ORANGE_ROLES, rows[2])):
        return "Orange table", 2
    if has_types and types <= _ORANGE_TYPES and len(rows[1]) > 1:  # a blank row of roles has already gone
        return "Orange table", 1
    if any(_ORANGE_FLAGS.match(name) and "S" in name.partition("#")[0] for name in rows[0]):
        return "Orange table", 0
    return "", 0


def without_flags(name: str) -> str:
    """Orange's header of one row has them before each name, as in mS#story."""
    return _ORANGE_FLAGS.sub("", name)


def with_dates(metadata: dict[str, str]) -> dict[str, str]:
    """Seconds since 1970, as programs store times, are written out."""
    for name, cell in metadata.items():
        if len(cell) in range(10, 18) and (epoch := _IS_EPOCH(cell)) and _IS_TIME_NAME(name):
            metadata[name] = f"{datetime.fromtimestamp(int(epoch[1]), UTC):%Y-%m-%d %H:%M}"
    return metadata
