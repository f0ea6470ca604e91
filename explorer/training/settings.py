"""The one table of training settings. It drives validation, the Train page and the command line."""

from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from explorer.errors import InputError
from explorer.phrasing import quoted

FINAL_RATE = 0.004  # the last learning rate, as a share of the first


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    kind: type = int
    low: float = 0
    high: float = 0
    choices: dict[str, str] = field(default_factory=dict)  # value: label

    def checked(self, name: str, value: Any) -> Any:
        if not self._allows(value):
            raise InputError(f"{self.label} ({name}) must be {self._expected()}, not {quoted(str(value))}.")
        return self.kind(value)

    def _allows(self, value: Any) -> bool:
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if self.kind is bool:
            return isinstance(value, bool)
        is_number = isinstance(value, Integral if self.kind is int else Real)
        if not is_number or isinstance(value, bool):
            return False
        return self.low <= value <= self.high  # NaN and infinity fail this too

    def _expected(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        if self.kind is bool:
            return "true or false"
        noun = "whole number" if self.kind is int else "number"
        return f"a {noun} from {self.low:,} to {self.high:,}"


def _setting(label: str, help: str, *limits: Any, **choices: Any) -> Any:
    return field(metadata={"setting": Setting(label, help, *limits, **choices)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    architecture: str = _setting(
        "Architecture",
        "Skip-gram guesses the words around each word, and does better on rare words and small corpora. "
        "CBOW guesses each word from those around it, and is faster.",
        str,
        choices={"skip-gram": "Skip-gram", "cbow": "CBOW"},
    )
    objective: str = _setting(
        "Objective",
        "How a guess is marked: against a few random words (negative sampling), along a path in a tree of "
        "words (hierarchical softmax), or against every word (the full softmax, which is slow).",
        str,
        choices={
            "negative-sampling": "Negative sampling",
            "hierarchical-softmax": "Hierarchical softmax",
            "softmax": "Full softmax",
        },
    )
    dimensions: int = _setting(
        "Dimensions",
        "How many numbers describe each word. More can hold finer differences, given more text.",
        int,
        1,
        1000,
    )
    window: int = _setting(
        "Window",
        "How many words on each side count as context. Small windows group words that can replace each other; "
        "large ones group words by topic.",
        int,
        1,
        50,
    )
    epochs: int = _setting("Epochs", "How many times the whole corpus is read.", int, 1, 2000)
    min_count: int = _setting(
        "Minimum count",
        "Words seen fewer times than this get no vector: they would be noise.",
        int,
        1,
        1_000_000,
    )
    negatives: int = _setting(
        "Negatives", "How many random words each real one is set against, in negative sampling.", int, 1, 50
    )
    subsample: float = _setting(
        "Subsampling",
        "Words that make up more than about this share of the text are often skipped, which is faster and "
        "helps rarer words. 0 skips nothing.",
        float,
        0,
        0.1,
    )
    learning_rate: float = _setting(
        "Learning rate",
        "The size of the first steps. It falls steadily to almost nothing.",
        float,
        0.0001,
        10,
    )
    seed: int = _setting(
        "Seed", "Where the random numbers start. Change it to see what is chance.", int, 0, 2**31 - 1
    )
    threads: int = _setting(
        "Threads",
        "Processor cores to use. Only with 1 does the same seed give exactly the same vectors.",
        int,
        1,
        256,
    )
    engine: str = _setting(
        "Engine",
        "The program that trains. The built-in one is many times faster; gensim is the standard, and has subwords.",
        str,
        choices={"builtin": "Built-in", "gensim": "gensim"},
    )
    subwords: bool = _setting(
        "Subwords",
        "Also learn pieces of words (fastText), so that unseen words get a vector. Uses gensim.",
        bool,
    )

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            object.__setattr__(self, name, setting.checked(name, getattr(self, name)))
        if self.subwords and self.engine != "gensim":
            raise InputError("Only the gensim engine has subwords. Choose that engine, or turn subwords off.")
        if self.objective == "softmax" and self.engine != "builtin":
            raise InputError(
                "Only the built-in engine has the full softmax. Choose it, or another objective."
            )


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
PRESET = Setting(
    "Effort",
    "How long to train. Quick is for a first look; Thorough reads the corpus more often, which helps rare words.",
    str,
    choices={"quick": "Quick", "balanced": "Balanced", "thorough": "Thorough"},
)
