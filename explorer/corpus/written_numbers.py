"""One cell as a number, as people write them: 1,200  1.200,5  1 200  1'200  €5  12%  (30.00)."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

DECIMAL_POINT = "decimal-point"
DECIMAL_COMMA = "decimal-comma"
_WHOLE = r"-?(?:0|[1-9][0-9]{0,14})"
PLAIN = {DECIMAL_POINT: rf"{_WHOLE}(?:\.[0-9]+)?", DECIMAL_COMMA: _WHOLE}  # the cells that `float` can read
_LOCALES = {DECIMAL_POINT: ("en", "en_IN"), DECIMAL_COMMA: ("de",)}  # India writes 12,00,000
_GROUP_MARKS = {DECIMAL_POINT: ",", DECIMAL_COMMA: "."}
_PLAIN_GROUP_MARK = re.compile(r"[ '’]")  # never a decimal mark, anywhere
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[^\d\s.,+-]{0,4}(?:\. )?) ?(?P<inner_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d{1,3})?) ?(?P<after>[^\d\s.,+-]{0,4}\.?)"
)
_CODE = re.compile(r"0\d+|\d{16,}")  # a postcode, or an id that a float would round
_LARGEST = 1e15  # above this, a float no longer holds every whole number
_CURRENCY_WORDS = {"kr", "zł", "Kč", "Ft", "Fr", "Rs", "lei", "руб", "円", "元"}


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str  # a currency, "%" or nothing


def read_number(cell: str, reading: str) -> Amount | None:
    """None if the cell is no number under this reading: with a decimal point, 1,20 is not one."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip()
    if text.startswith("(") and text.endswith(")") and not text[1:-1].isdigit():
        text = "-" + text[1:-1]  # as in accounts
    found = _NUMBER.fullmatch(text)
    if found is None or _CODE.fullmatch(found["digits"]):
        return None
    unit = (found["before"] + found["after"]).strip(". ")
    sign = found["sign"] + found["inner_sign"]
    if len(sign) > 1 or not _is_unit(unit):
        return None
    size = _size(found["digits"], reading)
    if size is None or size >= _LARGEST:
        return None
    value = -size if sign == "-" else size
    return Amount(value, unit)


def written_number(value: float) -> str:
    """In full, and a year without a comma."""
    exact = Decimal(repr(float(value) + 0.0)).normalize()  # adding zero turns -0 into 0
    return f"{exact:f}" if abs(value) < 10_000 else f"{exact:,f}"


def _size(digits: str, reading: str) -> float | None:
    if digits.isdecimal():
        return float(digits)
    from babel.numbers import NumberFormatError, parse_decimal

    group_mark = _GROUP_MARKS[reading]
    if _PLAIN_GROUP_MARK.search(digits):
        if group_mark in digits:
            return None
        digits = _PLAIN_GROUP_MARK.sub(group_mark, digits)
    for locale in _LOCALES[reading]:
        try:
            return float(parse_decimal(digits, locale, strict=True))
        except (NumberFormatError, ArithmeticError):
            continue
    return None


def _is_unit(text: str) -> bool:
    if text in ("", "%") or text in _CURRENCY_WORDS:
        return True
    if any(unicodedata.category(character) == "Sc" for character in text):  # $, €, US$
        return True
    from babel.numbers import is_currency

    return len(text) == 3 and text.isupper() and is_currency(text)
