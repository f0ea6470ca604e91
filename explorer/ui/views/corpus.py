"""What was read from a corpus, before and after it is saved."""

from importlib.util import find_spec
from itertools import islice

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.parts import Rule, labels_in, left_out, matching, range_rule
from explorer.corpus.passages import document_name, passages
from explorer.corpus.sufficiency import repeated_share, verdict
from explorer.corpus.tokeniser import is_japanese
from explorer.jobs.kinds.corpora import SavePart
from explorer.library.shelf import Item
from explorer.phrasing import counted, quoted
from explorer.training.defaults import suggested_min_count
from explorer.ui import components, controls, safe, session, url, widgets
from explorer.ui.figures.words import frequency_figure
from explorer.ui.places import Address
from explorer.ui.views import metadata

_SUDACHI = "Japanese is split better by Sudachi, which is among an upload's Options."
_INSTALL_SUDACHI = "To get it, start the app with: uv run --extra japanese word2vec-explorer"
_MOST_DOCUMENTS = 50
_MOST_LABELS = 1000


def what_was_read(corpus: Corpus, saved: Item | None = None, *, complete: bool = True) -> None:
    more = "" if complete else "+"
    counts, judgement = st.columns([5, 4], vertical_alignment="center")
    with counts:
        widgets.key_numbers(
            documents=f"{corpus.n_documents:,}{more}",
            sentences=f"{corpus.n_sentences:,}{more}",
            words=f"{corpus.n_tokens:,}{more}",
            different_words=f"{len(corpus.words):,}{more}",
        )
    with judgement:
        safe.notice(
            verdict(corpus)
            if complete
            else "This is the start of your text. All of it is read when you save."
        )
    copies = corpus.n_documents - len(np.unique(corpus.first_copy))
    notes = list(corpus.notes)
    if (share := repeated_share(corpus)) >= 0.1:
        notes.insert(
            0,
            f"{share:.0%} of the text is repeated sentences, which can make results look steadier than they are.",
        )
    if copies:
        way_out = "" if saved else " Options can drop them."
        notes.insert(
            0,
            f"{counted(copies, 'document repeats', 'documents repeat')} an earlier one word for word.{way_out}",
        )
    if not corpus.options.sudachi and is_japanese(corpus.words):
        notes.insert(0, _SUDACHI if find_spec("sudachipy") else f"{_SUDACHI} {_INSTALL_SUDACHI}")
    widgets.bullets(notes[:4])
    if len(notes) > 4:
        with st.expander(f"{counted(len(notes) - 4, 'more note')}"):
            widgets.bullets(notes[4:1000])
    view = controls.tabs("view", ["Text", "Vocabulary", "Documents"])
    if view == "Text":
        _tokenised(corpus, 0, corpus.n_sentences)
    elif view == "Vocabulary":
        _vocabulary(corpus)
    else:
        _documents(corpus, saved)


def _tokenised(corpus: Corpus, start: int, end: int) -> None:
    """The first sentences of a stretch, then some from further on."""
    spread = np.linspace(start, end - 1, 7).astype(int).tolist()
    chosen = sorted({*range(start, min(start + 4, end)), *spread})
    rows = [(corpus.sentence_text(i), corpus.sentence(i)) for i in chosen]
    shortened = [
        (text[:350] + "…" * (len(text) > 350), words[:60] + ["…"] * (len(words) > 60)) for text, words in rows
    ]
    st.html(safe.render("tokenised", shortened))


def _vocabulary(corpus: Corpus) -> None:
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        typed = controls.text("Search the vocabulary", Address("search", ""), live=True)
        wanted = corpus.tokeniser.normalise(typed).strip().replace(" ", "_")
        found = _words_containing(corpus, wanted)
        rows = [[{"words": [corpus.words[i]]}, f"{corpus.frequencies[i]:,}", f"{i + 1:,}"] for i in found]
        if not found:
            safe.text(f"No word contains {quoted(wanted)}.", "caption")
        components.table(
            "vocabulary",
            "Vocabulary",
            ["Word", "Times seen", "Rank"],
            rows,
            whole=lambda: pd.DataFrame({"word": corpus.words, "count": corpus.frequencies}),
        )
    with picture:
        components.figure(
            "frequencies",
            frequency_figure(corpus.frequencies, suggested_min_count(corpus)),
            "Word frequencies",
        )
        if quotes := passages(corpus, url.read("word", ""), limit=4):
            st.html(safe.render("passages", quotes))


def _words_containing(corpus: Corpus, wanted: str) -> list[int]:
    """The word itself, then the commonest of the others."""
    exact = [corpus.ids[wanted]] if wanted in corpus.ids else []
    containing = (i for i, word in enumerate(corpus.words) if wanted in word)
    return list(dict.fromkeys([*exact, *islice(containing, 12)]))


def _documents(corpus: Corpus, saved: Item | None) -> None:
    is_copy = corpus.first_copy != np.arange(corpus.n_documents)
    with st.container():
        found, rule = _found(corpus, saved, is_copy)
    if saved and found.any() and not found.all():
        _save_part(saved, found, rule)
    elif corpus.n_documents > 1 and saved:
        st.caption("To leave documents out, find or choose them here.")
    elif corpus.n_documents > 1:
        st.caption("To leave documents out, save the corpus, then find or choose them here.")

    shown = np.flatnonzero(found)[:_MOST_DOCUMENTS]
    if not len(shown):
        st.caption("No document matches.")
        return
    with st.expander("See how one was read", expanded=len(shown) == 1):
        names = {i: document_name(corpus, i) for i in shown.tolist()}
        one = controls.select("Document", Address("document", int(shown[0])), names)
        _tokenised(corpus, *corpus.document_starts[one : one + 2].tolist())
    _document_table(corpus, shown, is_copy)
    if found.sum() > len(shown):
        st.caption(f"The first {len(shown):,} of {found.sum():,}. Find others by name, or download them all.")
    components.toolbar("documents", "Documents", lambda: corpus.documents[found])


def _found(corpus: Corpus, saved: Item | None, is_copy: np.ndarray) -> tuple[np.ndarray, Rule | None]:
    """Which documents the controls choose, and the rule for them if one column alone has done so."""
    found = np.ones(corpus.n_documents, bool)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        name = controls.text("Find by name", Address("named", ""), width=220)
    if name:
        found &= corpus.documents[NAME].str.contains(name, case=False, regex=False).to_numpy()
    rule = _rule(corpus, saved, row)
    if is_copy.any():
        with row:
            if controls.toggle("Only duplicates", Address("duplicates", False)):
                found &= is_copy
    if rule is None:
        return found, None
    is_rule_alone = found.all()
    return found & matching(corpus, rule), rule if is_rule_alone else None


def _rule(corpus: Corpus, saved: Item | None, row: DeltaGenerator) -> Rule | None:
    """The controls go in the row; a question or a note goes below it."""
    with row:
        place = Address[str | None]("by", None, clears=[*metadata.BOUNDS, "which"])
        columns = [NAME, *corpus.columns]
        name = controls.select("Or choose by", place, columns, placeholder="Choose a column", width=220)
    if name is None:
        return None
    column = metadata.settled_column(corpus, saved.id if saved else None, name)
    if column is None:
        return None
    if not column.is_scale:
        with row:
            labels = labels_in(corpus, name).index[:_MOST_LABELS].tolist()
            values = controls.several("Which", Address[list[str]]("which", []), labels)
        return Rule(column=name, values=values) if values else None
    lowest, highest = column.span
    with row:
        low = metadata.bound("From", "low", column, lowest)
        high = metadata.bound("To", "high", column, highest)
    if column.n_missing:
        safe.text(left_out(column, "not chosen"), "caption")
    return range_rule(column, {"from": low, "to": high})


def _document_table(corpus: Corpus, shown: np.ndarray, is_copy: np.ndarray) -> None:
    table = corpus.documents.iloc[shown].copy()
    table.insert(1, "words read", np.diff(corpus.document_bounds)[shown], allow_duplicates=True)
    if is_copy[shown].any():
        names = [document_name(corpus, corpus.first_copy[i]) if is_copy[i] else "" for i in shown]
        table.insert(2, "duplicate of", names, allow_duplicates=True)
    cells = table.astype(str).map(lambda cell: cell[:80]).to_numpy().tolist()
    st.html(safe.render("table", list(table.columns), cells))


def _save_part(saved: Item, found: np.ndarray, rule: Rule | None) -> None:
    """With a rule, the copy's methods can say how its documents were chosen, and not only which they are."""
    documents = counted(int(found.sum()), "document")
    with st.container(horizontal=True):
        if st.button(f"Save a copy with only {documents}"):
            _start_copy(saved, rule or Rule(without=np.flatnonzero(~found).tolist()))
        if st.button(f"Save a copy without {documents}"):
            _start_copy(saved, rule.reversed if rule else Rule(without=np.flatnonzero(found).tolist()))


def _start_copy(saved: Item, rule: Rule) -> None:
    name = f"{saved.name}, part"
    job = session.submit(SavePart(corpus=saved.id, rule=rule, name=name))
    url.choose(job=job, **dict.fromkeys(["named", "by", "which", "duplicates", "document", *metadata.BOUNDS]))
    st.rerun()
