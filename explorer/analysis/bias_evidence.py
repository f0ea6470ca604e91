"""Results about one word's lean: the passages and the documents behind it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis import axes, contexts
from explorer.analysis.bias_findings import lean_in_words, ratio_in_words, what_would_help
from explorer.analysis.bias_question import Question
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, with_range
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import Passage, document_name, passages, passages_from
from explorer.phrasing import quoted
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

_MOST_IN_THE_CSV = 500  # passages for each pole
_MARGIN = 70  # letters on each side of a marked word
_MOST_DRIVING = 5
_HEADINGS = ["Near", "Passage", "Document"]
_COUNTING = "Counts near the poles follow Valentini et al. (2023), within ten words and one sentence."


@dataclass(frozen=True)
class _End:
    """One end of the axis, and where the word meets it."""

    name: str
    words: tuple[str, ...]
    sentences: np.ndarray  # one for each meeting


@dataclass(frozen=True, kw_only=True, eq=False)
class Passages(Result):
    columns: list[tuple[str, list[Passage]]]  # under their headings, in the order of the chart's poles
    has_more: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Driving(Result):
    documents: list[int]


def is_a_pole(question: Question, word: str) -> bool:
    return word in axes.every_pole_word(question.model, question.pairs)


@cached
def lean(question: Question, word: str) -> str:
    if word not in question.model:
        return why_missing(word, question.model)
    row = _score(question, word)
    if is_a_pole(question, word):
        return (
            f"{quoted(word)} is one of the axis's own words, so its score of {row.score:.2f} is no finding."
        )
    alone = replace(question, words=(word,)).scores()
    return f"{lean_in_words(row, question.poles)} {what_would_help(question.model, alone)}".strip()


def _score(question: Question, word: str) -> Any:
    (row,) = replace(question, words=(word,)).scores().itertuples()
    return row


def with_all_documents(question: Question, word: str, whole: Model) -> tuple[str, ...]:
    """For a model that was retrained without some documents: the same figure in the model that had them."""
    same_pairs = axes.pairs_in_use(question.model, question.pairs)
    table = replace(question, model=whole, pairs=same_pairs, words=(word,)).scores()
    if table.empty:
        return ()
    (row,) = table.itertuples()
    return (f"With all the documents it was {with_range(row.score, row.low, row.high)}.",)


def _ends(model: Model, corpus: Corpus, pairs: axes.Pairs, word: str) -> tuple[contexts.Evidence, list[_End]]:
    sides = axes.pole_words(model, pairs)
    found = contexts.evidence(corpus, word, *sides, model.together)
    ends = []
    for pole, words, sentences in zip(axes.pole_names(model, pairs), sides, found.sentences, strict=True):
        name = f"{quoted(pole)} and the like" if len(words) > 1 else quoted(pole)
        ends.append(_End(name, words, sentences))
    return found, ends


@repeatable("passages near the poles", given="findings")
def near_the_poles(question: Question, word: str, limit: int, findings: tuple[str, ...] = ()) -> Passages:
    """Up to `limit` passages for each pole. `findings` are on the word's lean."""
    model = question.model
    corpus = model.corpus_for("Showing passages")
    found, ends = _ends(model, corpus, question.pairs, word)
    quotations = _quotations(corpus, word, ends, limit)
    meetings = {end.name: len(end.sentences) for end in ends}
    columns = []
    rows = []
    for name, near in quotations.items():
        heading = f"Near {name}"
        if name in meetings:
            heading += f": {meetings[name]:,}"
        columns.append((heading, near))
        rows += [(name, passage, passage.document) for passage in near]
    return Passages(
        title=f"Passages with {word}",
        table=_table_of(quotations),
        display=Display.of(_HEADINGS, rows),
        columns=columns,
        has_more=any(len(np.unique(end.sentences)) > limit for end in ends),
        findings=findings,
        notes=(ratio_in_words(found, [end.name for end in ends]),),
        method=(question.lean_method, _COUNTING, *question.axis_credit),
    )


def _quotations(corpus: Corpus, word: str, ends: list[_End], limit: int) -> dict[str, list[Passage]]:
    near = {}
    for end in reversed(ends):  # as on the chart
        if len(end.sentences):
            marked = [word, *end.words]
            sentences = np.unique(end.sentences)
            near[end.name] = passages_from(corpus, sentences, marked, limit=limit, margin=_MARGIN)
    if not near:
        return {"neither": passages(corpus, word, limit=2 * limit)}
    return near


def many_passages(question: Question, word: str) -> pd.DataFrame:
    """For the CSV, which holds more than are shown."""
    corpus = question.model.corpus_for("Showing passages")
    _, ends = _ends(question.model, corpus, question.pairs, word)
    return _table_of(_quotations(corpus, word, ends, _MOST_IN_THE_CSV))


def _table_of(quotations: dict[str, list[Passage]]) -> pd.DataFrame:
    rows = [(name, passage.text, passage.document) for name, near in quotations.items() for passage in near]
    return pd.DataFrame(rows, columns=_HEADINGS)


@repeatable("driving documents")
def driving(question: Question, word: str) -> Driving | None:
    """None if no document stands out, or there is only one."""
    if word not in question.model:
        return None
    corpus = question.model.corpus_for("Showing documents")
    found, (first, second) = _ends(question.model, corpus, question.pairs, word)
    # So few that most of the corpus is left without them.
    most = min(_MOST_DRIVING, max(1, corpus.n_documents // 5))
    documents = contexts.driving_documents(found, _score(question, word).score > 0, most)
    if documents.empty or corpus.n_documents == 1:
        return None
    share = np.diff(corpus.document_bounds)[documents["document"]].sum() / corpus.n_tokens
    them = "it" if len(documents) == 1 else "these"
    headings = ["Document", f"Near {second.name}", f"Near {first.name}"]
    rows = []
    for row in documents.itertuples():
        rows.append((document_name(corpus, row.document), row.near_second, row.near_first))
    table = pd.DataFrame(rows, columns=headings)
    return Driving(
        title=f"Documents that drive {word}",
        table=table,
        display=Display.of(headings, table.astype(str).itertuples(index=False)),
        documents=documents["document"].tolist(),
        notes=(
            f"Leaving {them} out would even up the two counts most, and take away {share:.1%} of the text.",
        ),
        method=(_COUNTING, *question.axis_credit),
    )
