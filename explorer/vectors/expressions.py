"""Word arithmetic such as `king - man + woman`, parsed to a weight for each word. Nothing is ever evaluated as code.

sum     = ["+" | "-"] product {("+" | "-") product}
product = [number "*"] item {("*" | "/") number}
item    = word {word} | "quoted word" | "(" sum ")" | "mean(" sum {"," sum} ")"
"""

import re
from collections.abc import Callable

from explorer.errors import InputError
from explorer.phrasing import quoted

Weights = dict[str, float]
_TOKEN = re.compile(
    r"""\s*(?:["“„«]([^"“”«»]+)["”“»]|([-+*/(),])|([^-+*/(),\s"“”„«»]+(?:-[^-+*/(),\s"“”„«»]+)*))"""
)
_IS_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]*)?|\.[0-9]+").fullmatch
_SIGNS = str.maketrans("−–—×＋（），", "---*+(),")
_LONGEST, _DEEPEST = 2000, 20


def parse(text: str, is_word: Callable[[str], bool] = lambda _: False) -> Weights:
    """`is_word` says which hyphenated runs are single words, and not subtractions."""
    if len(text) > _LONGEST:
        raise InputError(f"An expression can have at most {_LONGEST:,} characters.")
    parser = _Parser(text, is_word)
    weights = parser.sum(0)
    if parser.tokens:
        raise parser.error("+ or -")
    return weights


def is_arithmetic(text: str) -> bool:
    return any(sign in text.translate(_SIGNS) for sign in '-+*/("“„«')


class _Parser:
    def __init__(self, text: str, is_word: Callable[[str], bool]) -> None:
        self.text, at = text, 0
        self.tokens: list[tuple[str, str]] = []  # (kind, text); an operator is its own kind
        plain = text.translate(_SIGNS).rstrip()
        while at < len(plain):
            if not (found := _TOKEN.match(plain, at)):
                raise InputError(
                    f"A quote mark in {quoted(text)} has no partner. Put quotes on both sides of a word."
                )
            at, bare = found.end(), found[3]
            if found[1]:
                self.tokens.append(("quoted", text[found.start(1) : found.end(1)]))
            elif found[2]:
                self.tokens.append((found[2], found[2]))
            else:
                parts = [bare] if is_word(bare) else re.split("(-)", bare)
                self.tokens += [("-" if part == "-" else "word", part) for part in parts]

    def next_are(self, *kinds: str) -> bool:
        return tuple(kind for kind, _ in self.tokens[: len(kinds)]) == kinds

    def take(self, *kinds: str) -> str | None:
        return self.tokens.pop(0)[1] if any(map(self.next_are, kinds)) else None

    def error(self, expected: str) -> InputError:
        where = f"before {quoted(self.tokens[0][1])}" if self.tokens else "at the end"
        return InputError(
            f"In {quoted(self.text)}, {expected} is missing {where}. An example: king - man + woman"
        )

    def sum(self, depth: int) -> Weights:
        if depth > _DEEPEST:
            raise InputError(f"Brackets can go at most {_DEEPEST} deep.")
        total: Weights = {}
        sign: str | None = self.take("+", "-") or "+"
        while sign:
            total = _added(total, self.product(depth), -1 if sign == "-" else 1)
            sign = self.take("+", "-")
        return total

    def product(self, depth: int) -> Weights:
        factor, first = 1.0, self.tokens[0][1] if self.next_are("word") else ""
        # A number is a weight if it multiplies something, or has a decimal point and stands before a word.
        before_word = "." in first and any(self.next_are("word", kind) for kind in ("word", "quoted", "("))
        if _IS_NUMBER(first) and (self.next_are("word", "*") or before_word):
            factor = self.number()
            self.take("*")
        weights = self.item(depth)
        while sign := self.take("*", "/"):
            if (number := self.number()) < 1e-6 and sign == "/":
                raise InputError(f"{quoted(self.text)} divides by zero.")
            factor = factor * number if sign == "*" else factor / number
        return _added({}, weights, factor)

    def number(self) -> float:
        if not (self.next_are("word") and _IS_NUMBER(self.tokens[0][1])):
            raise self.error("a number")
        return float(self.tokens.pop(0)[1])

    def item(self, depth: int) -> Weights:
        is_mean = self.next_are("word", "(") and self.tokens[0][1].lower() in ("mean", "average", "avg")
        if is_mean:
            self.take("word")
        if self.take("("):
            parts = [self.sum(depth + 1)]
            while is_mean and self.take(","):
                parts.append(self.sum(depth + 1))
            if not self.take(")"):
                raise self.error("a closing bracket")
            total: Weights = {}
            for part in parts:
                total = _added(total, part, 1 / len(parts))
            return total
        if word := self.take("quoted") or " ".join(iter(lambda: self.take("word") or "", "")):
            return {word: 1.0}
        raise self.error("a word")


def _added(total: Weights, more: Weights, factor: float) -> Weights:
    result = total | {word: total.get(word, 0) + factor * weight for word, weight in more.items()}
    if not all(abs(weight) < 1e9 for weight in result.values()):
        raise InputError("The weights in this expression are too large.")
    return result
