"""Which words go on a map, and how to say so."""

from dataclasses import dataclass

from explorer.analysis.projection import matching_words
from explorer.analysis.word_lists import parse_words
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.model import Model

USUAL_SIZE = 2000
SELECTIONS = {
    "frequent": "The most frequent",
    "range": "A range of ranks",
    "list": "My list",
    "pattern": "A pattern",
    "around": "Around a word",
    "region": "A lassoed region",
}
_MOST_NAMED = 50


@dataclass(frozen=True)
class WordChoice:
    kind: str = "frequent"  # one of SELECTIONS
    size: int = USUAL_SIZE
    text: str = ""  # the list, the pattern or the centre
    first_rank: int = 1
    region: tuple[str, ...] = ()


@dataclass(frozen=True)
class Selection:
    kind: str
    words: int | tuple[str, ...]  # as `project` takes them
    phrase: str  # such as "the 2,000 most frequent words"

    @property
    def n_words(self) -> int:
        return self.words if isinstance(self.words, int) else len(self.words)

    @property
    def full_phrase(self) -> str:
        """For methods. Words that were chosen by hand are named, since no rule gives them."""
        if isinstance(self.words, int) or self.kind not in ("list", "region"):
            return self.phrase
        return f"{self.phrase} ({listed(self.words, _MOST_NAMED)})"


def selected(model: Model, choice: WordChoice) -> Selection:
    if choice.kind == "frequent":
        return most_frequent(model, choice.size)
    if choice.kind == "range":
        start = choice.first_rank - 1
        words = model.words[start : start + choice.size]
        phrase = f"the words ranked {start + 1:,} to {start + len(words):,}"
    elif choice.kind == "list":
        words = model.known(parse_words(choice.text))
        phrase = f"a list of {counted(len(words), 'word')}"
    elif choice.kind == "pattern":
        words = matching_words(model, choice.text)
        phrase = f"{counted(len(words), 'word')} matching {quoted(choice.text)}"
    elif choice.kind == "around":
        nearest = model.neighbours(choice.text, choice.size)["word"]
        words = [*model.terms(choice.text), *nearest][: choice.size]
        phrase = f"the {counted(len(words), 'word')} around {quoted(choice.text)}"
    else:
        words = model.known(choice.region)
        phrase = f"{counted(len(words), 'word')} isolated with the lasso"
    return Selection(choice.kind, tuple(words), phrase)


def most_frequent(model: Model, size: int) -> Selection:
    if size >= len(model.words):
        return Selection("frequent", len(model.words), f"all {counted(len(model.words), 'word')}")
    if model.counts is None:
        return Selection("frequent", size, f"the model's first {counted(size, 'word')}")
    return Selection("frequent", size, f"the {counted(size, 'most frequent word')}")


def left_out(model: Model, words: list[str]) -> str:
    """A sentence on those that have no vector, if any."""
    missing = [quoted(word) for word in dict.fromkeys(words) if word not in model]
    if not missing:
        return ""
    return f"Left out, with no vector in this model: {listed(missing)}."
