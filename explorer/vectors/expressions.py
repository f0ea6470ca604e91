"""Word arithmetic such as `king - man + woman`, parsed to a weight for each word. Nothing is ever evaluated as code.

sum     = ["+" | "-"] product {("+" | "-") product}
product = [number "*"] item {("*" | "/") number}
item    = word {word} | "quoted word" | "(" sum ")" | "mean(" sum {"," sum} ")"

A hyphen between letters is part of a word, as in `middle-class`. It subtracts only where the other signs
are written without spaces too, as in `king-man+woman`. A star multiplies beside a number; elsewhere it is part of a
pattern, as in `immigra*`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.phrasing import quoted

Weights = dict[str, float]
IsWord = Callable[[str], bool]

_LETTERS = r"""[^-−+*/(),\s"“”„«»]+"""
_TOKEN = re.compile(
    rf"""\s*(?:["“„«](?P<quoted>[^"“”«»]+)["”“»]|(?P<sign>[-−+*/(),])|(?P<run>{_LETTERS}(?:-{_LETTERS})*))"""
)
_QUOTED = re.compile(r"""["“„«][^"“”«»]+["”“»]""")
_UNSPACED_SIGN = re.compile(r"\S[+*/−]\S")
_CLEAR_SIGN = re.compile(r"\s[-−+*/]\s|\w\+\w|\bmean\(")  # unlike those in sci-fi, km/h and c++
_IS_MEAN = re.compile(r"mean\(.+, .+\)").fullmatch
_IS_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]*)?|\.[0-9]+").fullmatch
_LOOK_ALIKES = str.maketrans("–—×＋（），", "--*+(),")
_STAR_IN_A_WORD = "\ue000"
_MULTIPLIES = re.compile(
    r"(?<![\w*])[0-9.]++\s*+(?P<after>\*)(?=\s*+(?!except\b)[\w(\"“„«])|(?P<before>\*)(?=\s*+[0-9.]++(?!\w))"
)
_MEANS = ("mean", "average", "avg")
_LONGEST = 2000
_DEEPEST = 20
_SMALLEST_DIVISOR = 1e-6
_LARGEST_WEIGHT = 1e9


@dataclass(frozen=True)
class _Token:
    kind: str  # "word", "quoted", or the sign itself
    text: str
    start: int
    end: int


def parse(text: str, is_word: IsWord = lambda _: False) -> Weights:
    """`is_word` says which hyphenated runs are words, however the signs around them are written."""
    return _Parser(text, is_word).whole()


def _plain(text: str) -> str:
    """Of the same length, with one form for each sign, and a letter in place of each star that is not one."""
    signs = {found.start("after" if found["after"] else "before") for found in _MULTIPLIES.finditer(text)}
    hidden = [
        _STAR_IN_A_WORD if letter == "*" and at not in signs else letter for at, letter in enumerate(text)
    ]
    return "".join(hidden).translate(_LOOK_ALIKES)


def is_arithmetic(text: str) -> bool:
    plain = _plain(text)
    return any(sign in plain for sign in '-−+*/("“„«')


def words_of_expression(text: str) -> list[str]:
    """Empty unless the text is clearly an expression, and not just a word with a sign in it."""
    if not _CLEAR_SIGN.search(text) or not is_arithmetic(text):
        return []
    try:
        return list(parse(text))
    except InputError:
        return []


def mean_of(words: list[str]) -> str:
    return f"mean({', '.join(map(_as_one_word, words))})"


def _as_one_word(word: str) -> str:
    if is_arithmetic(word) or "," in word:
        return f'"{word}"'
    return word


def respelled(text: str, wrong: str, right: str, is_word: IsWord = lambda _: False) -> str:
    """The expression with one of its words changed, and no other word that merely holds the same letters.

    `right` is a word, or comes from `mean_of`.
    """
    if text.strip() == wrong.strip():
        return right
    parser = _Parser(text, is_word)
    parser.whole()
    if not _IS_MEAN(right):
        right = _as_one_word(right)
    for mention in reversed(parser.mentions):
        if mention.text == wrong:
            text = text[: mention.start] + right + text[mention.end :]
    return text


def _tokens(text: str, is_word: IsWord) -> list[_Token]:
    plain = _plain(text).rstrip()
    is_unspaced = _UNSPACED_SIGN.search(_QUOTED.sub("word", plain)) is not None
    tokens: list[_Token] = []
    at = 0
    while at < len(plain):
        found = _TOKEN.match(plain, at)
        if found is None:
            raise InputError(
                f"A quote mark in {quoted(text)} has no partner. Put quotes on both sides of a word."
            )
        at = found.end()
        run = (found["run"] or "").replace(_STAR_IN_A_WORD, "*")
        if found["quoted"]:
            start, end = found.span("quoted")
            tokens.append(_Token("quoted", text[start:end], start - 1, end + 1))
        elif found["sign"]:
            sign = found["sign"].replace("−", "-")
            tokens.append(_Token(sign, sign, *found.span("sign")))
        elif is_unspaced and not is_word(run):
            tokens += _subtractions(run, found.start("run"))
        else:
            tokens.append(_Token("word", run, *found.span("run")))
    return tokens


def _subtractions(run: str, start: int) -> list[_Token]:
    tokens = []
    for part in re.finditer("-|[^-]+", run):
        kind = "-" if part[0] == "-" else "word"
        tokens.append(_Token(kind, part[0], start + part.start(), start + part.end()))
    return tokens


class _Parser:
    def __init__(self, text: str, is_word: IsWord) -> None:
        if len(text) > _LONGEST:
            raise InputError(f"An expression can have at most {_LONGEST:,} characters.")
        self.text = text
        self.tokens = _tokens(text, is_word)
        self.mentions: list[_Token] = []  # each word of the expression, where it stands

    def next_are(self, *kinds: str) -> bool:
        return tuple(token.kind for token in self.tokens[: len(kinds)]) == kinds

    def take(self, *kinds: str) -> str | None:
        if any(self.next_are(kind) for kind in kinds):
            return self.tokens.pop(0).text
        return None

    def error(self, expected: str) -> InputError:
        where = f"before {quoted(self.tokens[0].text)}" if self.tokens else "at the end"
        return InputError(
            f"In {quoted(self.text)}, {expected} is missing {where}. An example: king - man + woman"
        )

    def whole(self) -> Weights:
        weights = self.sum(depth=0)
        if self.tokens:
            raise self.error("+ or -")
        return weights

    def sum(self, depth: int) -> Weights:
        if depth > _DEEPEST:
            raise InputError(f"Brackets can go at most {_DEEPEST} deep.")
        total: Weights = {}
        sign: str | None = self.take("+", "-") or "+"
        while sign:
            factor = -1 if sign == "-" else 1
            total = _added(total, self.product(depth), factor)
            sign = self.take("+", "-")
        return total

    def product(self, depth: int) -> Weights:
        factor = 1.0
        if self.starts_with_weight():
            factor = self.number()
            self.take("*")
        weights = self.item(depth)
        while self.next_are("*") or self.next_are("/"):
            sign = self.take("*", "/")
            number = self.number()
            if sign == "*":
                factor *= number
            elif number < _SMALLEST_DIVISOR:
                raise InputError(f"{quoted(self.text)} divides by zero.")
            else:
                factor /= number
        return _added({}, weights, factor)

    def starts_with_weight(self) -> bool:
        """A number is a weight if it multiplies something, or has a decimal point and stands before a word."""
        if not self.next_is_number():
            return False
        if self.next_are("word", "*"):
            return True
        is_before_item = any(self.next_are("word", kind) for kind in ("word", "quoted", "("))
        return "." in self.tokens[0].text and is_before_item

    def next_is_number(self) -> bool:
        return self.next_are("word") and _IS_NUMBER(self.tokens[0].text) is not None

    def number(self) -> float:
        if not self.next_is_number():
            raise self.error("a number")
        return float(self.tokens.pop(0).text)

    def item(self, depth: int) -> Weights:
        is_mean = self.next_are("word", "(") and self.tokens[0].text.lower() in _MEANS
        if is_mean:
            self.take("word")
        if self.take("("):
            return self.bracket(depth + 1, is_mean)
        mention = self.word()
        self.mentions.append(mention)
        return {mention.text: 1.0}

    def bracket(self, depth: int, is_mean: bool) -> Weights:
        parts = [self.sum(depth)]
        while is_mean and self.take(","):
            parts.append(self.sum(depth))
        if not self.take(")"):
            raise self.error("a closing bracket")
        total: Weights = {}
        for part in parts:
            total = _added(total, part, 1 / len(parts))
        return total

    def word(self) -> _Token:
        """Words with only spaces between them are one, such as New York."""
        if self.next_are("quoted"):
            return self.tokens.pop(0)
        run = []
        while self.next_are("word"):
            run.append(self.tokens.pop(0))
        if not run:
            raise self.error("a word")
        text = " ".join(token.text for token in run)
        return _Token("word", text, run[0].start, run[-1].end)


def _added(total: Weights, more: Weights, factor: float) -> Weights:
    result = dict(total)
    for word, weight in more.items():
        result[word] = result.get(word, 0) + factor * weight
    if not all(abs(weight) < _LARGEST_WEIGHT for weight in result.values()):
        raise InputError("The weights in this expression are too large.")
    return result
