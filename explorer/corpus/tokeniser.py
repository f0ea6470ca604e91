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
_TIBETAN = "\u0f0b\u0f40-\u0fbc"  # its letters, and the dot between syllables
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]+").fullmatch
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}{_TIBETAN}]+")
_SEGMENTED_WORD = re.compile(f"([{_UNSPACED}{_TIBETAN}]+)")
_FINAL_TSHEG = re.compile("\u0f0b(?![\u0f40-\u0fbc])")
VOWEL_MARK = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670\u06d6-\u06dc\u06df-\u06e8]"
)
_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff]").search
_ARABIC_TO_PERSIAN = str.maketrans("كيى", "کیی")
_LONGEST_WORD = 100
_HALF_SPACE = "\u200c"  # inside Persian words
_FIRST_KANA = "\u3040"  # Thai, Lao, Burmese and Khmer come before it; Japanese and Chinese after
_FEWEST_RUNS = 8
_MOST_TIBETAN_SYLLABLES = 4
_TURKISH_SHARE = 0.015  # of a text is the dotless i; in Turkish prose it is about 0.04
_TOP_WORDS = 200


@dataclass(frozen=True, kw_only=True)
class Tokeniser:
    keep_case: bool = False
    numbers: str = "keep"
    persian: bool = False
    sudachi: bool = False
    turkish: bool = False  # where the small form of I is ı
    unpointed: bool = False  # without Arabic and Hebrew vowel marks, or the dot that ends a Tibetan word

    def normalise(self, text: str) -> str:
        """One spelling for the forms that a reader takes to be the same word."""
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text)
            # NFKC splits the Thai and Lao vowel AM in two, and the word dictionaries then miss it.
            text = text.replace("\u0e4d\u0e32", "\u0e33")
            text = text.replace("\u0ecd\u0eb2", "\u0eb3")
            text = _APOSTROPHES.sub("'", text)
            text = _INVISIBLE.sub("", text)
            if self.unpointed:
                text = _FINAL_TSHEG.sub("", VOWEL_MARK.sub("", text))
            if self.persian:
                text = text.translate(_ARABIC_TO_PERSIAN)
        if not self.keep_case:
            if self.turkish:
                text = text.replace("I", "ı")
            text = text.replace("İ", "i").lower()  # lower() alone leaves a stray combining dot
        return text if text.isascii() else unicodedata.normalize("NFC", text)

    def words(self, text: str, *, segmented: bool = False) -> list[str]:
        return [piece for piece in self.pieces(text, segmented=segmented) if piece != "\n"]

    def pieces(self, text: str, *, segmented: bool = False) -> list[str]:
        """The words of the text, with its line breaks kept among them, so that one call can serve many."""
        text = without_addresses(self.normalise(text))
        text = _ELISION.sub(r"\1 ", text).replace("\r", " ")
        words = _words_and_breaks(self._segments(text, segmented))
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
            is_unspaced_script = i % 2 == 1  # `split` puts what it matched between the other parts
            if is_unspaced_script and segmented:
                found.append(part)
            elif is_unspaced_script and _JAPANESE(part):
                found += _sudachi()(part)
            else:
                found += WordBreaker(part, "")
        return found


def _words_and_breaks(segments: Iterable[str]) -> list[str]:
    kept = []
    for segment in segments:
        if segment == "\n":
            kept.append(segment)
        elif len(segment) > _LONGEST_WORD:
            continue
        elif segment.isalnum():
            kept.append(segment)
        elif _HAS_LETTER_OR_DIGIT(segment):
            kept.append(segment.strip(_HALF_SPACE))
    return kept


def is_unspaced(word: str) -> bool:
    """Whether it is all in a script that puts no spaces between words."""
    return _IS_UNSPACED(word) is not None


def without_addresses(text: str) -> str:
    """With spaces in their place, so that the rest stays where it was."""
    may_have_one = "@" in text or "://" in text or "www." in text.lower()  # far quicker than the search
    return _ADDRESS.sub(lambda found: " " * len(found[0]), text) if may_have_one else text


def is_segmented(sample: str) -> bool:
    """Whether someone has already put spaces between the words of a script that is written without them."""
    runs = list(_UNSPACED_RUN.finditer(sample))
    if len(runs) < _FEWEST_RUNS:
        return False
    short = sum(_is_word_sized(run[0]) for run in runs)
    gaps = [sample[before.end() : after.start()] for before, after in pairwise(runs)]
    return short >= 0.9 * len(runs) and gaps.count(" ") >= 0.5 * len(runs)


def _is_word_sized(run: str) -> bool:
    if "\u0f00" <= run < "\u1000":
        return run.strip("\u0f0b").count("\u0f0b") < _MOST_TIBETAN_SYLLABLES
    longest = 4 if run >= _FIRST_KANA else 10
    return len(run) <= longest


def is_persian(letters: str) -> bool:
    """Persian has letters that Arabic lacks, and Arabic has one (teh marbuta) that Persian hardly uses."""
    only_persian = sum(map(letters.count, "پچژگکی"))
    teh_marbuta = letters.count("ة")
    arabic_forms = sum(map(letters.count, "كي"))  # which Persian typists also use
    return only_persian > 2 * teh_marbuta + 0.1 * arabic_forms


def is_turkish(text: str) -> bool:
    """Or Azerbaijani, which has the same two kinds of i."""
    return text.count("ı") > _TURKISH_SHARE * len(text)


def is_japanese(words: Sequence[str]) -> bool:
    """Whether its particles are among the most frequent words, and not merely quoted somewhere."""
    return set("のにはを") <= set(words[:_TOP_WORDS])


@cache
def _sudachi() -> Callable[[str], list[str]]:
    try:
        from sudachipy import Dictionary
    except ImportError:
        raise InputError("Sudachi is not installed. Start the app with: uv run --extra japanese …") from None
    analyser = Dictionary()
    return lambda text: [morpheme.surface() for morpheme in analyser.tokenizer().tokenize(text)]
