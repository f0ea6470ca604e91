"""What there is to say about a corpus: whether it is enough, what to doubt, its words and its documents."""

from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice

import numpy as np
import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, word
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import document_name
from explorer.corpus.sufficiency import repeated_share, verdict
from explorer.corpus.tokeniser import is_japanese
from explorer.phrasing import counted, quoted

MOST_DOCUMENTS = 50  # that are shown
_MOST_WORDS = 12
_LONGEST_CELL = 80
_MANY_REPEATS = 0.1  # of the text
_SUDACHI = "Japanese is split better by Sudachi, which is among an upload's Options."
_INSTALL_SUDACHI = "To get it, start the app with: uv run --extra japanese word2vec-explorer"


@dataclass(frozen=True, eq=False)
class Survey:
    """What takes a pass over the whole text to find out."""

    first_copy: np.ndarray  # as `Corpus.first_copy`
    repeated_share: float

    @staticmethod
    def of(table: pd.DataFrame) -> "Survey":
        return Survey(table["first_copy"].to_numpy(), table.attrs["repeated_share"])

    @property
    def is_copy(self) -> np.ndarray:
        return self.first_copy != np.arange(len(self.first_copy))


def survey_table(corpus: Corpus) -> pd.DataFrame:
    """A survey, in the form in which it is stored."""
    table = pd.DataFrame({"first_copy": corpus.first_copy})
    table.attrs = {"repeated_share": repeated_share(corpus)}
    return table


def overview(corpus: Corpus, survey: Survey, *, is_saved: bool, is_complete: bool = True) -> Result:
    """Its table has one row, of counts."""
    counts = {
        "documents": corpus.n_documents,
        "sentences": corpus.n_sentences,
        "words": corpus.n_tokens,
        "different_words": len(corpus.words),
    }
    if is_complete:
        finding = verdict(corpus)
        cells = [f"{count:,}" for count in counts.values()]
    else:
        finding = "This is the start of your text. All of it is read when you save."
        cells = [f"{count:,}+" for count in counts.values()]
    return Result(
        title="Corpus",
        table=pd.DataFrame([counts]),
        display=Display.of(counts, [cells]),
        findings=(finding,),
        warnings=tuple(_warnings(corpus, survey, is_saved)),
        notes=tuple(corpus.notes),
    )


def _warnings(corpus: Corpus, survey: Survey, is_saved: bool) -> list[str]:
    warnings = []
    if not corpus.options.sudachi and is_japanese(corpus.words):
        warnings.append(_SUDACHI if find_spec("sudachipy") else f"{_SUDACHI} {_INSTALL_SUDACHI}")
    n_copies = int(survey.is_copy.sum())
    if n_copies:
        warning = f"{counted(n_copies, 'document repeats', 'documents repeat')} an earlier one word for word."
        if not is_saved:
            warning += " Options can drop them."
        warnings.append(warning)
    if survey.repeated_share >= _MANY_REPEATS:
        warnings.append(
            f"{survey.repeated_share:.0%} of the text is repeated sentences, "
            "which can make results look steadier than they are."
        )
    return warnings


@repeatable("vocabulary")
def vocabulary(corpus: Corpus, search: str) -> Result:
    """Its table has every word, and it shows the first few that contain `search`."""
    wanted = corpus.tokeniser.normalise(search).strip().replace(" ", "_")
    rows = [
        (word(corpus.words[i]), f"{corpus.frequencies[i]:,}", f"{i + 1:,}")
        for i in _words_containing(corpus, wanted)
    ]
    return Result(
        title="Vocabulary",
        table=_word_counts(corpus),
        display=Display.of(["Word", "Times seen", "Rank"], rows),
        findings=() if rows else (f"No word contains {quoted(wanted)}.",),
    )


@repeatable("word frequencies")
def word_frequencies(corpus: Corpus) -> Result:
    return Result(title="Word frequencies", table=_word_counts(corpus))


@cached
def _word_counts(corpus: Corpus) -> pd.DataFrame:
    return pd.DataFrame({"word": corpus.words, "count": corpus.frequencies})


def _words_containing(corpus: Corpus, wanted: str) -> list[int]:
    """The word itself, then the commonest of the others."""
    exact = [corpus.ids[wanted]] if wanted in corpus.ids else []
    containing = (i for i, each in enumerate(corpus.words) if wanted in each)
    commonest = list(islice(containing, _MOST_WORDS))
    return list(dict.fromkeys(exact + commonest))


@repeatable("documents", given="survey", has_text=True)
def documents(corpus: Corpus, numbers: np.ndarray | None = None, survey: Survey | None = None) -> Result:
    """With no `numbers`, all of them."""
    survey = survey or Survey.of(survey_table(corpus))
    chosen = np.arange(corpus.n_documents) if numbers is None else numbers
    shown = chosen[:MOST_DOCUMENTS]
    notes = []
    if len(chosen) > len(shown):
        notes.append(f"These are the first {len(shown):,} of {len(chosen):,}.")
    return Result(
        title="Documents",
        table=corpus.documents.iloc[chosen],
        display=_documents_as_shown(corpus, survey, shown),
        notes=tuple(notes),
    )


def _documents_as_shown(corpus: Corpus, survey: Survey, shown: np.ndarray) -> Display:
    table = corpus.documents.iloc[shown].copy()
    table.insert(1, "words read", np.diff(corpus.document_bounds)[shown], allow_duplicates=True)
    is_copy = survey.is_copy
    if is_copy[shown].any():
        originals = [document_name(corpus, survey.first_copy[i]) if is_copy[i] else "" for i in shown]
        table.insert(2, "duplicate of", originals, allow_duplicates=True)
    cells = table.astype(str).map(lambda cell: cell[:_LONGEST_CELL])
    return Display.of(table.columns, cells.to_numpy().tolist())
