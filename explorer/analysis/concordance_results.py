"""What the Passages page says: the uses that a search finds, where they fall, and the company that they keep."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.analysis import concordance, contexts
from explorer.analysis.concordance import Line
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, word
from explorer.analysis.use_vectors import WINDOW, direction_of, use_vectors
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.metadata import Kind
from explorer.corpus.parts import Rule, matching, which_documents
from explorer.corpus.passages import Passage, cited_with, document_name
from explorer.corpus.uses import Uses, uses_of
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.vectors.model import Model

AT_ONCE = 50
MOST_SAVED = 250_000
ORDERS = {
    "text": "Order in the text",
    "left": "Words before",
    "right": "Words after",
    "like": "Likeness to a word",
}
_STRETCHES = 120  # of the strip
_COLLOCATES_SHOWN = 15
_USES_AT_A_TIME = 50_000


@dataclass(frozen=True, kw_only=True)
class Search:
    query: str
    rule: Rule | None = None  # which documents
    near: str = ""  # a word that must be in the window
    order: str = "text"  # one of ORDERS, unless there is a column
    like: str = ""
    column: str | None = None  # to sort by
    reading: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Lines(Result):
    """Its table holds only the lines that are shown. `every_line` has them all."""

    lines: list[Line]
    places: list[int]  # where each starts in the tokens
    sources: list[str]  # each one's document, or its value in the column that they are sorted by


@cached
def found(model: Model, search: Search) -> Uses:
    corpus = model.corpus_for("Showing passages")
    uses = uses_of(corpus, search.query)
    if search.rule:
        uses = uses[matching(corpus, search.rule)[uses.documents]]
    if search.near:
        uses = uses[contexts.meetings(uses, [search.near], WINDOW) > 0]
    return _sorted(model, uses, search)


def _sorted(model: Model, uses: Uses, search: Search) -> Uses:
    if search.column:
        column = uses.corpus.column(search.column, search.reading)
        values = column.values.str.casefold() if column.kind is Kind.LABELS else column.values
        ranks = values.rank(method="dense", na_option="bottom").to_numpy()
        return uses[np.argsort(ranks[uses.documents], kind="stable")]
    if search.order == "like" and search.like and len(uses):
        direction = direction_of(model, search.like)
        blocks = [uses[at : at + _USES_AT_A_TIME] for at in range(0, len(uses), _USES_AT_A_TIME)]
        likeness = np.concatenate([use_vectors(model, block) @ direction for block in blocks])
        return uses[np.argsort(-likeness, kind="stable")]
    return concordance.by_words_beside(uses, search.order) if search.order in ("left", "right") else uses


def count_in_words(model: Model, search: Search) -> str:
    uses = found(model, search)
    corpus = uses.corpus
    documents = counted(len(np.unique(uses.documents)), "document")
    conditions = [f"within {WINDOW} words of {quoted(search.near)}"] if search.near else []
    if search.rule:
        conditions.append(f"among those {which_documents(corpus, search.rule)}")
    if not conditions:
        return f"{quoted(search.query)} is used {counted(len(uses), 'time')}, in {documents}."
    in_all = counted(len(uses_of(corpus, search.query)), "use")
    return f"Of {in_all} of {quoted(search.query)}, {len(uses):,} kept, in {documents}: {', and '.join(conditions)}."


def filter_in_a_title(corpus: Corpus, search: Search) -> str:
    return f", in documents {which_documents(corpus, search.rule)}" if search.rule else ""


@repeatable("lines")
def lines_result(model: Model, search: Search, first: int) -> Lines:
    uses = found(model, search)
    shown = uses[first : first + AT_ONCE]
    lines = list(concordance.lines(shown))
    names = [_cited(uses.corpus, document, search.rule) for document in shown.documents.tolist()]
    quotations = [Passage(name, _parts(line)) for name, line in zip(names, lines, strict=True)]
    values = uses.corpus.documents[search.column].iloc[shown.documents].tolist() if search.column else names
    return Lines(
        title=f"Passages with {search.query}{filter_in_a_title(uses.corpus, search)}",
        table=pd.DataFrame(lines),
        display=Display.of(["Passage", "Document"], zip(quotations, names, strict=True)),
        lines=lines,
        places=shown.starts.tolist(),
        sources=values,
        findings=(count_in_words(model, search),),
        notes=(f"Lines {first + 1:,} to {first + len(shown):,}, {_order_in_words(search)}.",),
        method=("A phrase was matched within a sentence, whatever signs stood between its words.",),
    )


@repeatable("passage")
def passage_result(model: Model, start: int, end: int) -> Result:
    """The tokens from `start` to `end`, marked in their sentence, with the sentences before and after it."""
    corpus = model.corpus_for("Showing passages")
    use = replace(Uses.at(corpus, np.array([start])), ends=np.array([end]))
    sentence = int(use.sentences[0])
    document = int(use.documents[0])
    first, after = corpus.document_starts[document : document + 2]
    sentences = range(max(first, sentence - 1), min(after, sentence + 2))
    space = concordance.Piece(" ")
    pieces = [piece for each in concordance.paragraphs(use, start, sentences) for piece in (*each, space)]
    while pieces[-1] == space:
        pieces.pop()
    passage = Passage(document_name(corpus, document), [(piece.text, piece.is_marked) for piece in pieces])
    headings = ["Passage", "Document"]
    return Result(
        title=f"From {passage.document}",
        table=pd.DataFrame([(passage.text, passage.document)], columns=headings),
        display=Display.of(headings, [(passage, passage.document)]),
    )


def _cited(corpus: Corpus, document: int, rule: Rule | None) -> str:
    """With the value that it was chosen by."""
    return (
        cited_with(corpus, document, rule.column) if rule and rule.column else document_name(corpus, document)
    )


def _parts(line: Line) -> list[tuple[str, bool]]:
    return [(line.left, False), (line.match, True), (line.right, False)]


def _order_in_words(search: Search) -> str:
    if search.column:
        return f"by {quoted(search.column)}"
    if search.order == "like" and search.like:
        return f"starting with those whose surroundings are most like {quoted(search.like)}"
    return {"left": "by the words before", "right": "by the words after"}.get(
        search.order, "in the order of the text"
    )


def every_line(model: Model, search: Search) -> pd.DataFrame:
    uses = found(model, search)
    if len(uses) > MOST_SAVED:
        raise InputError(
            f"A file can hold {MOST_SAVED:,} lines, and these are {len(uses):,}. Filter them first."
        )
    return concordance.table_of(uses)


@cached
def _stretches(corpus: Corpus) -> tuple[np.ndarray, list[str]]:
    """Their edges, and the document that each begins in. Dates would make the strip look like a timeline."""
    edges = np.linspace(0, corpus.n_tokens, _STRETCHES + 1)
    openings = Uses.at(corpus, edges[:-1].astype(np.int64)).documents
    return edges, [document_name(corpus, document, dated=False) for document in openings.tolist()]


@repeatable("spread of uses")
def spread_result(model: Model, search: Search) -> Result:
    uses = found(model, search)
    corpus = uses.corpus
    edges, names = _stretches(corpus)
    table = pd.DataFrame(
        {
            "share_of_text": edges[:-1] / corpus.n_tokens,
            "document": names,
            "uses": np.histogram(uses.starts, edges)[0],
        }
    )
    return Result(
        title=f"Where {search.query} is used",
        table=table,
        findings=(count_in_words(model, search),),
        notes=(
            f"Each bar counts the uses in one of {_STRETCHES} equal stretches of the text, in its order.",
        ),
    )


@repeatable("collocates")
def collocates_result(model: Model, search: Search) -> Result:
    table = concordance.collocates(found(model, search))
    top = table.head(_COLLOCATES_SHOWN)
    rows = [(word(row.word), f"{row.times_near:,}", f"{row.expected:,.1f}") for row in top.itertuples()]
    findings = [count_in_words(model, search)]
    if table.empty:
        findings.append("No word stands near it often enough to count.")
    return Result(
        title=f"Words near {search.query}",
        table=table,
        display=Display.of(["Word", "Times near it", "Expected by chance"], rows),
        findings=tuple(findings),
        notes=(f"Near is within {WINDOW} words, in one sentence. The least likely by chance come first.",),
        method=("Collocates were ranked by log-likelihood (Dunning 1993).",),
    )
