"""What the Concepts page says of a list: its next candidates, and its members."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import concepts
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, word
from explorer.analysis.stability import stability_note
from explorer.cache import cached
from explorer.corpus.passages import Passage, passages_from
from explorer.phrasing import counted, listed, quoted
from explorer.vectors import phrases
from explorer.vectors.model import Model

AT_ONCE = 10
_MARGIN = 45  # letters on each side of a candidate
_MOST_NAMED = 200
_MOST_SHOWN = 60
_SENTENCES_TRIED = 200
_ON_STABILITY = "“In 8 of 10” counts the retrainings, each on half of the text, that offer the word too."


@dataclass(frozen=True, kw_only=True)
class Concept:
    name: str
    words: tuple[str, ...]
    accepted: tuple[str, ...] = ()  # of those; the rest were typed
    rejected: tuple[str, ...] = ()
    source: str = ""  # a preset's

    @property
    def method(self) -> str:
        typed = [each for each in self.words if each not in self.accepted]
        accepted = [each for each in self.words if each in self.accepted]
        sentence = f"The list {quoted(self.name)} has {counted(len(typed), 'word')} given beforehand ({_named(typed)})"
        if accepted:
            sentence += f" and {len(accepted):,} accepted from the model's candidates ({_named(accepted)})"
        if self.rejected:
            sentence += f"; {counted(len(self.rejected), 'candidate was', 'candidates were')} rejected"
        return f"{sentence}. It is from {self.source}." if self.source else f"{sentence}."


def _named(words: list[str]) -> str:
    return listed(words, _MOST_NAMED) or "none"


@dataclass(frozen=True)
class Candidate:
    word: str
    facts: str
    passage: Passage | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Candidates(Result):
    each: list[Candidate]


@repeatable("candidates")
@cached
def candidates(model: Model, concept: Concept) -> Candidates:
    table = concepts.grow_list(model, concept.words, without=concept.rejected, k=AT_ONCE)
    each = [
        Candidate(row["word"], _facts(row), _passage(model, row["word"])) for row in table.to_dict("records")
    ]
    least = concepts.least_uses(model)
    floor = f" Only words seen {least} times are offered." if least else ""
    return Candidates(
        title=f"Candidates for {concept.name}",
        table=table,
        display=Display.of(
            ["Word", "About it", "Passage"], [(word(c.word), c.facts, c.passage or "") for c in each]
        ),
        each=each,
        notes=(stability_note(model, _ON_STABILITY) + floor,),
        method=(
            concept.method,
            "Candidates were ranked by their cosine with the list's mean, less any lead of their nearest rejected word "
            "over their nearest member.",
        ),
    )


def _facts(row: dict[str, int]) -> str:
    facts = [counted(row["count"], "use")] if "count" in row else []
    if "found_in" in row:
        facts.append(f"in {row['found_in']} of {row['out_of']}")
    return " · ".join(facts)


def _passage(model: Model, candidate: str) -> Passage | None:
    """From the middle of its uses, and long enough to show a sense."""
    corpus = model.corpus
    sentences = corpus.sentences_with(candidate) if corpus else np.empty(0, int)
    if corpus is None or not len(sentences):
        return None
    later = sentences[len(sentences) // 2 :][:_SENTENCES_TRIED]
    is_long = corpus.sentence_starts[later + 1] - corpus.sentence_starts[later] >= 10
    return passages_from(corpus, later[[is_long.argmax()]], [candidate], limit=1, margin=_MARGIN)[0]


@repeatable("members")
def members(model: Model, concept: Concept) -> Result:
    """Every word has a row, those that fit least first, and those that the model lacks last."""
    fits = concepts.fit(model, concept.words)
    stored = [model.find(each) for each in concept.words]
    table = pd.DataFrame({"list": concept.name, "word": concept.words})
    table["origin"] = np.where(table["word"].isin(concept.accepted), "accepted", "typed")
    table["uses"] = pd.array([model.count(each) if each else None for each in stored], "Int64")
    table["fit"] = fits.reindex(stored).to_numpy()
    table = table.sort_values("fit", kind="stable", ignore_index=True)
    rows = [
        (
            word(row.word),
            row.origin,
            "" if pd.isna(row.uses) else f"{row.uses:,}",
            "" if pd.isna(row.fit) else f"{row.fit:z.2f}",
        )
        for row in table.head(_MOST_SHOWN).itertuples()
    ]
    return Result(
        title=f"The list {concept.name}",
        table=table,
        display=Display.of(["Word", "Origin", "Uses", "Fit"], rows),
        findings=(_coverage(model, concept),),
        notes=(
            "Fit is a word's similarity to the rest of the list. Those that fit least come first.",
            *phrases.notes_on(model, fits.index),
        ),
        method=(concept.method, *phrases.method_for(model, fits.index)),
    )


def _coverage(model: Model, concept: Concept) -> str:
    size = f"{quoted(concept.name)} has {counted(len(concept.words), 'word')}"
    if model.corpus is None:
        return f"{size}."
    covered = concepts.coverage(model.corpus, concept.words)
    return (
        f"{size}, with {counted(covered.uses, 'use')}: {100 * covered.share_of_words:.2g}% of the text, "
        f"in {covered.share_of_documents:.0%} of the documents."
    )
