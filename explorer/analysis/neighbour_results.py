"""What the Neighbours page says: a word's nearest, their graph, why two words are close, and how a list relates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import contexts, neighbourhood
from explorer.analysis.neighbourhood import Graph, Limits
from explorer.analysis.own_words import company_in_words
from explorer.analysis.ranking import ranking
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, word
from explorer.cache import cached
from explorer.corpus.passages import Passage, passages_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.model import Model

WHY_CLOSE = "Showing why two words are close"
_BY_COSINE = "Words were compared by the cosine similarity of their vectors."
_NO_COUNTS = (
    "These vectors came without counts, so rare words are not hidden as they are for a model trained here."
)
_ENOUGH_FREQUENT_WORDS = 100  # for a list that is made only of them
_WORDS_NAMED = 3  # of each group in a graph
_PASSAGES = 3
_FAR_RANK = 200  # of a word that is plainly not a neighbour

_nearest_words = cached(neighbourhood.nearest_words)


@dataclass(frozen=True, kw_only=True, eq=False)
class GraphResult(Result):
    graph: Graph


@dataclass(frozen=True, kw_only=True, eq=False)
class MatrixResult(Result):
    matrix: pd.DataFrame  # the table, with its words as the index


@repeatable("neighbours")
def nearest_result(model: Model, query: str, limits: Limits) -> Result:
    table = _nearest_words(model, query, limits)
    title = f"Neighbours of {query}{limits.in_a_title}"
    if table.empty:
        return Result(title=title, table=table, warnings=("No word passes the filter.",), notes=limits.notes)
    notes = limits.notes or _on_rare_words(model, table)
    findings = company_in_words(model, query) if model.start else ()
    return ranking(
        model, table, title, asked=model.terms(query), findings=findings, notes=notes, method=(_BY_COSINE,)
    )


def _on_rare_words(model: Model, table: pd.DataFrame) -> tuple[str, ...]:
    if model.counts is None:
        return (_NO_COUNTS,)
    if is_mostly_rare(model, table):
        return ("Most of these are rare.",)
    return ()


def is_mostly_rare(model: Model, table: pd.DataFrame) -> bool:
    """Whether a list is of rare words, though the model has enough frequent ones to take their place."""
    if model.counts is None or table.empty:
        return False
    frequent_words = np.count_nonzero(model.counts >= MEASURABLE)
    return bool(table["count"].median() < MEASURABLE and frequent_words > _ENOUGH_FREQUENT_WORDS)


@repeatable("graph")
def graph_result(model: Model, query: str, limits: Limits) -> GraphResult:
    graph = neighbourhood.graph(model, query, limits)
    findings: tuple[str, ...] = ()
    how_to_read = "Lines join neighbours that are also like each other."
    if graph.group(1):
        findings = (_two_senses(query, graph),)
    else:
        how_to_read += " Two separate groups would suggest two senses; these are one."
    x, y = graph.places.T
    return GraphResult(
        title=f"Around {query}{limits.in_a_title}",
        table=pd.DataFrame({"word": graph.words, "group": graph.groups + 1, "x": x, "y": y}),
        findings=findings,
        notes=(*limits.notes, how_to_read),
        method=(_BY_COSINE,),
        graph=graph,
    )


def _two_senses(query: str, graph: Graph) -> str:
    first = listed(graph.group(0)[:_WORDS_NAMED])
    second = listed(graph.group(1)[:_WORDS_NAMED])
    return f"These fall into two groups, so {quoted(query)} may have two senses or topics: {first}; and {second}."


@repeatable("shared contexts")
def contexts_result(model: Model, first: str, second: str) -> Result:
    """Its first column holds the context words."""
    shared = contexts.shared_contexts(model, first, second)
    headings = ["Context", f"By {quoted(first)}", f"By {quoted(second)}"]
    rows = [(word(row.word), str(row.near_first), str(row.near_second)) for row in shared.itertuples()]

    similarity = model.similarity(first, second)
    finding = f"{quoted(first)} and {quoted(second)} have a similarity of {similarity:.2f}."
    finding += _in_the_retrainings(model, first, second)
    if shared.empty:
        finding += " They share no context word that stands out."
    else:
        finding += " Training draws words together when the same words surround them."
    window = counted(model.window, "word")
    return Result(
        title=f"Contexts of {first} and {second}",
        table=shared.set_axis(headings, axis="columns"),
        display=Display.of(headings, rows),
        findings=(finding,),
        method=(_BY_COSINE, f"Context words were counted within {window} on either side, in one sentence."),
    )


def _in_the_retrainings(model: Model, first: str, second: str) -> str:
    score, low, high = neighbourhood.similarity_range(model, first, second)
    if np.isnan(low):
        return ""
    if not model.is_pooled:
        return f" Its plausible range is {low:z.2f} to {high:z.2f}."
    return f" On halves of the text it averages {score:z.2f}, with a plausible range of {low:z.2f} to {high:z.2f}."


def passages_with(model: Model, used: str, context: str) -> list[Passage]:
    """A few in which the context word is within the window of the other."""
    corpus = model.corpus_for(WHY_CLOSE)
    sentences = np.unique(contexts.sentences_near(corpus, used, [context], model.window))
    return passages_from(corpus, sentences, [used, context], limit=_PASSAGES)


def example_list(model: Model, query: str) -> list[str]:
    """The query's words, a few neighbours, and one word from far away."""
    far_rank = min(_FAR_RANK, len(model.words) // 2 + 1)
    near = model.neighbours(query, far_rank)["word"].tolist()
    return list(dict.fromkeys([*model.terms(query), *near[:4], *near[-1:]]))


@repeatable("similarities")
def similarities_result(model: Model, words: list[str]) -> MatrixResult:
    matrix = neighbourhood.similarity_table(model, words)
    findings: tuple[str, ...] = ()
    if len(matrix) > 2:
        findings = (f"The odd one out is {quoted(neighbourhood.odd_one_out(matrix))}.",)
    return MatrixResult(
        title="Similarities",
        table=matrix.reset_index(names=" "),
        findings=findings,
        notes=("Similarity runs from 1 (used identically) through 0 (unrelated).",),
        method=(_BY_COSINE,),
        matrix=matrix,
    )


@repeatable("vectors")
def vectors_result(model: Model, words: list[str]) -> MatrixResult:
    known = model.known(words)
    matrix = pd.DataFrame(model.rows(known), index=known)
    return MatrixResult(
        title="Vectors",
        table=matrix.reset_index(names="word"),
        notes=("The vectors themselves. No one number means anything; similar words have similar stripes.",),
        matrix=matrix,
    )
