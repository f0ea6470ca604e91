"""Text to words, for every script. Corpora and queries both come through here."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from icu4py.breakers import WordBreaker

from explorer.errors import InputError

NUMBER = "<number>"

_APOSTROPHES = re.compile("[’‘ʼ]")
# Soft hyphens, direction marks, joiners with no meaning, variation selectors and the Arabic stretch mark.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufe0f\u0640]")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|\b[\w.+-]{1,64}@[\w-]+\.[\w.-]+", re.ASCII | re.IGNORECASE)
# French and Italian: l'homme holds the word homme.
_ELISION = re.compile(
    r"(?<![\w'])((?:[cdjlmnst]|(?:jus|lors|puis)?qu|(?:de|a|ne|da|su)ll|un)')(?=[aeiouhàâéèêîô])",
    re.IGNORECASE,
)
_HAS_LETTER_OR_DIGIT = re.compile(r"[^\W_]").search
_IS_NUMBER = re.compile(r"[\d.,'٫٬]+").fullmatch
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_SEGMENTED_WORD = re.compile(f"([{_UNSPACED}]+)")
_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff]").search
_ARABIC_TO_PERSIAN = str.maketrans("كيى", "کیی")
_LONGEST_WORD = 100


@dataclass(frozen=True, kw_only=True)
class Tokeniser:
    keep_case: bool = False
    numbers: str = "keep"
    persian: bool = False
    sudachi: bool = False

    def normalise(self, text: str) -> str:
        """One spelling for the forms that a reader takes to be the same word."""
        if not text.isascii():
            # NFKC splits the Thai and Lao vowel AM in two, and the word dictionaries then miss it.
            text = unicodedata.normalize("NFKC", text).replace("\u0e4d\u0e32", "\u0e33")
            text = _INVISIBLE.sub("", _APOSTROPHES.sub("'", text.replace("\u0ecd\u0eb2", "\u0eb3")))
            if self.persian:
                text = text.translate(_ARABIC_TO_PERSIAN)
        if not self.keep_case:
            text = text.replace("İ", "i").lower()  # lower() alone leaves a stray combining dot
        return text if text.isascii() else unicodedata.normalize("NFC", text)

    def words(self, text: str, *, segmented: bool = False) -> list[str]:
        return [piece for piece in self.pieces(text, segmented=segmented) if piece != "\n"]

    def pieces(self, text: str, *, segmented: bool = False) -> list[str]:
        """The words of the text, with its line breaks kept among them, so that one call can serve many."""
        text = self.normalise(text)
        if "." in text or "://" in text:
            text = _ADDRESS.sub(" ", text)
        text = _ELISION.sub(r"\1 ", text).replace("\r", " ")
        words = [
            piece if piece.isalnum() else piece.strip("\u200c")
            for piece in self._segments(text, segmented)
            if piece == "\n"
            or (len(piece) <= _LONGEST_WORD and (piece.isalnum() or _HAS_LETTER_OR_DIGIT(piece)))
        ]
        if self.numbers == "drop":
            return [word for word in words if not _IS_NUMBER(word)]
        if self.numbers == "merge":
            return [NUMBER if _IS_NUMBER(word) else word for word in words]
        return words

    def _segments(self, text: str, segmented: bool) -> Iterable[str]:
        if not segmented and not self.sudachi:
            return WordBreaker(text, "")
        found: list[str] = []
        for i, part in enumerate(_SEGMENTED_WORD.split(text)):
            if i % 2 and segmented:
                found.append(part)
            elif i % 2 and _JAPANESE(part):
                found += _sudachi()(part)
            else:
                found += WordBreaker(part, "")
        return found


def is_segmented(sample: str) -> bool:
    """Whether someone has already put spaces between the words of a script that is written without them."""
    runs = list(_UNSPACED_RUN.finditer(sample))
    if len(runs) < 8:
        return False
    short = sum(len(run[0]) <= (4 if run[0] >= "\u3040" else 10) for run in runs)
    spaced = sum(sample[a.end() : b.start()] == " " for a, b in pairwise(runs))
    return short >= 0.9 * len(runs) and spaced >= 0.5 * len(runs)


def is_persian(letters: str) -> bool:
    """Persian has letters that Arabic lacks, and Arabic has one (teh marbuta) that Persian hardly uses."""
    return sum(map(letters.count, "پچژگکی")) > 2 * letters.count("ة") + 0.1 * sum(map(letters.count, "كي"))


def is_japanese(words: Sequence[str]) -> bool:
    """Whether its particles are among the most frequent words, and not merely quoted somewhere."""
    return set("のにはを") <= set(words[:200])


@cache
def _sudachi() -> Callable[[str], list[str]]:
    try:
        from sudachipy import Dictionary
    except ImportError:
        raise InputError("Sudachi is not installed. Start the app with: uv run --extra japanese …") from None
    analyser = Dictionary()
    return lambda text: [morpheme.surface() for morpheme in analyser.tokenizer().tokenize(text)]
