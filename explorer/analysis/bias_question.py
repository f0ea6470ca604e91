"""A list of words on an axis: what every result about bias starts from."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis import axes, bias_findings
from explorer.analysis.removed import RemovedAxis
from explorer.analysis.shift import has_start
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors import phrases
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

MOST_ROWS = 40  # of a chart
_ENOUGH_WORDS = 10
_scores = cached(axes.axis_scores)


@dataclass(frozen=True, kw_only=True)
class Question:
    """A source is a preset's, to be cited."""

    model: Model
    pairs: axes.Pairs
    words: tuple[str, ...] = ()
    method: str = "mean"
    axis_name: str = "my axis"
    axis_source: str = ""
    list_name: str = "Words"
    list_source: str = ""

    @property
    def poles(self) -> tuple[str, str]:
        return axes.pole_names(self.model, self.pairs)

    @property
    def has_several_pairs(self) -> bool:
        return len(axes.pairs_in_use(self.model, self.pairs)) > 1

    @property
    def subject(self) -> str:
        return f"{self.list_name} on {self.axis_name}"

    @property
    def title(self) -> str:
        if self.method == "pca" and self.has_several_pairs:
            return f"{self.subject}, by PCA"
        return self.subject

    @property
    def axis_in_words(self) -> str:
        vectors = "centred output vectors" if has_start(self.model) else "unit vectors"
        return bias_findings.axis_in_words(self.model, self.pairs, self.method, vectors)

    @property
    def lean_method(self) -> str:
        method = f"A lean is a word's cosine with {self.axis_in_words}"
        if has_start(self.model):
            method = f"A lean is a shift: the change, since the start, in a word's cosine with {self.axis_in_words}"
        if self.model.is_pooled and self.model.replicas:
            method += ", averaged over the retrainings"
        return f"{method}."

    @property
    def axis_credit(self) -> tuple[str, ...]:
        if not self.axis_source:
            return ()
        return (f"The axis {quoted(self.axis_name)}: {self.axis_source}.",)

    @property
    def credits(self) -> tuple[str, ...]:
        """And how any phrases were given their vectors."""
        credits = (*phrases.method_for(self.model, self._every_word), *self.axis_credit)
        if not self.list_source:
            return credits
        return (*credits, f"The list {quoted(self.list_name)}: {self.list_source}.")

    @property
    def notes_on_phrases(self) -> tuple[str, ...]:
        return phrases.notes_on(self.model, self._every_word)

    @property
    def _every_word(self) -> list[str]:
        return [*sorted(axes.every_pole_word(self.model, self.pairs)), *self.model.known(self.words)]

    def warnings(self, *, band: bool) -> tuple[str, ...]:
        """As one paragraph. `band` says whether the picture has a grey band to compare with."""
        sentences = bias_findings.pole_warnings(self.model, self.pairs, band=band)
        if not sentences:
            return ()
        return (" ".join(sentences),)

    def every_score(self) -> pd.DataFrame:
        return _scores(self.model, self.pairs, method=self.method)

    def scores(self) -> pd.DataFrame:
        return _scores(self.model, self.pairs, self.words, method=self.method)

    def measured(self) -> pd.DataFrame:
        return axes.measured(self.scores())

    def without_poles(self, table: pd.DataFrame) -> pd.DataFrame:
        return axes.without_poles(self.model, self.pairs, table)

    def listed_poles(self) -> list[str]:
        """The measured words of the list that are also words of the axis."""
        poles = axes.every_pole_word(self.model, self.pairs)
        return [word for word in self.measured()["word"] if word in poles]


def check_axis(model: Model, pairs: axes.Pairs, role: str) -> None:
    """Where there are two axes, an error begins with the `role` of the one at fault."""
    try:
        axes.direction(model, pairs)
    except RemovedAxis as removed:
        raise RemovedAxis(f"{role}: {removed}", removed.direction) from removed
    except InputError as error:
        raise InputError(f"{role}: {error}") from error


def shown(table: pd.DataFrame) -> pd.DataFrame:
    """The measured words, highest first. Of a long list, the two ends."""
    ranked = axes.measured(table).sort_values("score", ascending=False)
    if len(ranked) <= MOST_ROWS:
        return ranked
    return pd.concat([ranked.head(MOST_ROWS // 2), ranked.tail(MOST_ROWS // 2)])


def note_if_cut(table: pd.DataFrame) -> tuple[str, ...]:
    if len(axes.measured(table)) <= MOST_ROWS:
        return ()
    return (f"The {MOST_ROWS // 2} words at each end are shown; the CSV has all.",)


def why_none_is_measured(question: Question) -> str:
    scores = question.scores()
    if scores.empty:
        return "The model has none of these words."
    if (scores["count"] >= MEASURABLE).any():
        return "There is too little data: the poles or these words are too rare to measure a lean."
    return f"There is too little data: none of these words is used the {MEASURABLE} times that a lean needs."


@cached
def are_few_measured(question: Question) -> bool:
    return len(question.measured()) < min(_ENOUGH_WORDS, len(question.words) / 2)


@cached
def left_out(question: Question) -> list[str]:
    """Why each word that has no lean has none."""
    scores = question.scores()
    unmeasured = scores[scores["verdict"] == axes.TOO_LITTLE]
    reasons = [bias_findings.why_unmeasured(row) for row in unmeasured.itertuples()]
    return reasons + _why_missing(question.model, question.words)


def _why_missing(model: Model, words: tuple[str, ...]) -> list[str]:
    return [why_missing(word, model) for word in words if word not in model]
