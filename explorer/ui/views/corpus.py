"""What was read from a corpus, before and after it is saved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.analysis import corpus_overview
from explorer.analysis.corpus_overview import MOST_DOCUMENTS, Survey, survey_table
from explorer.analysis.result import Result
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.parts import Rule, matching
from explorer.corpus.passages import document_name, passages
from explorer.jobs.board import Job
from explorer.jobs.kinds.corpora import SavePart, SurveyCorpus
from explorer.library.shelf import Item
from explorer.phrasing import counted
from explorer.training.defaults import suggested_min_count
from explorer.ui import controls, safe, session, show, url, waiting, widgets
from explorer.ui.figures.parts import to_json
from explorer.ui.figures.words import frequency_figure
from explorer.ui.places import Address
from explorer.ui.views import added_columns, metadata, splitting

_NOTES_IN_VIEW = 4
_MOST_NOTES = 1000
_FIRST_SENTENCES = 4
_SPREAD_SENTENCES = 7
_LONGEST_TEXT = 350  # characters
_LONGEST_SENTENCE = 60  # words
# Up to these sizes, a survey takes less than handing it to a worker would.
_FEW_DOCUMENTS = 20_000
_FEW_WORDS = 1_000_000


def saved_corpus(item: Item) -> None:
    corpus = session.library().corpus(item.id)
    slot = st.empty()
    if corpus.n_documents <= _FEW_DOCUMENTS and corpus.n_tokens <= _FEW_WORDS:
        what_was_read(corpus, Survey.of(survey_table(corpus)), item)
        return
    task = SurveyCorpus(corpus=item.id)
    found = waiting.result_of(task, task.stored, "Looking for repeated text", slot)
    if isinstance(found, Job):
        waiting.explain(found)
    else:
        what_was_read(corpus, Survey.of(found), item)


def what_was_read(
    corpus: Corpus,
    survey: Survey,
    saved: Item | None = None,
    *,
    is_complete: bool = True,
    said: Sequence[str] = (),
) -> None:
    """The notes that have been `said` above are not repeated."""
    result = corpus_overview.overview(corpus, survey, is_saved=saved is not None, is_complete=is_complete)
    _overview(replace(result, notes=tuple(note for note in result.notes if note not in said)))
    views = ["Text", "Vocabulary", "Documents"]
    if saved and corpus.n_documents > 1:
        views.append(added_columns.VIEW)
    if saved and splitting.can_be_split(corpus):
        views.append(splitting.VIEW)
    view = controls.tabs("view", views)
    if saved and view == splitting.VIEW:
        splitting.preview(corpus, saved)
    elif saved and view == added_columns.VIEW:
        added_columns.show(corpus, saved)
    elif view == "Text":
        _tokenised(corpus, 0, corpus.n_sentences)
    elif view == "Vocabulary":
        _vocabulary(corpus)
    else:
        _documents(corpus, survey, saved)


def _overview(result: Result) -> None:
    assert result.display is not None
    counts, judgement = st.columns([5, 4], vertical_alignment="center")
    with counts:
        figures = map(str, result.display.rows[0])
        widgets.key_numbers(**dict(zip(result.display.headings, figures, strict=True)))
    with judgement:
        for finding in result.findings:
            safe.notice(finding)
    remarks = [*result.warnings, *result.notes]
    widgets.bullets(remarks[:_NOTES_IN_VIEW])
    if len(remarks) > _NOTES_IN_VIEW:
        with st.expander(counted(len(remarks) - _NOTES_IN_VIEW, "more note")):
            widgets.bullets(remarks[_NOTES_IN_VIEW:_MOST_NOTES])


def _tokenised(corpus: Corpus, start: int, end: int) -> None:
    """The first sentences of a stretch, then some from further on."""
    first = range(start, min(start + _FIRST_SENTENCES, end))
    spread = np.linspace(start, end - 1, _SPREAD_SENTENCES).astype(int).tolist()
    rows = [_shortened(corpus, sentence) for sentence in sorted({*first, *spread})]
    st.html(safe.render("tokenised", rows))


def _shortened(corpus: Corpus, sentence: int) -> tuple[str, list[str]]:
    """As it was written, and as it was read."""
    text = corpus.sentence_text(sentence)
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT] + "…"
    words = corpus.sentence(sentence)
    if len(words) > _LONGEST_SENTENCE:
        words = [*words[:_LONGEST_SENTENCE], "…"]
    return text, words


def _vocabulary(corpus: Corpus) -> None:
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        search = controls.text("Search the vocabulary", Address("search", ""), live=True)
        result = corpus_overview.vocabulary(corpus, search)
        show.findings(result, "caption")
        show.table("vocabulary", result)
    with picture:
        drawing = frequency_figure(corpus.frequencies, suggested_min_count(corpus))
        frequencies = corpus_overview.word_frequencies(corpus)
        # It has no CSV of its own: that would be the vocabulary's again.
        show.picture("figure", "frequencies", frequencies, {"figure": to_json(drawing)})
        quotes = passages(corpus, url.read("word", ""), limit=4)
        if quotes:
            st.html(safe.render("passages", quotes))


def _documents(corpus: Corpus, survey: Survey, saved: Item | None) -> None:
    with st.container():
        found, rule = _found(corpus, saved, survey.is_copy)
    if saved and found.any() and not found.all():
        _save_part(saved, found, rule)
    elif corpus.n_documents > 1 and saved:
        st.caption("To leave documents out, find or choose them here.")
    elif corpus.n_documents > 1:
        st.caption("To leave documents out, save the corpus, then find or choose them here.")

    shown = np.flatnonzero(found)[:MOST_DOCUMENTS].tolist()
    if not shown:
        st.caption("No document matches.")
        return
    with st.expander("See how one was read", expanded=len(shown) == 1):
        names = {i: document_name(corpus, i) for i in shown}
        one = controls.select("Document", Address("document", shown[0]), names)
        start, end = corpus.document_starts[one : one + 2].tolist()
        _tokenised(corpus, start, end)
    result = corpus_overview.documents(corpus, None if found.all() else np.flatnonzero(found), survey)
    show.table("documents", result)
    for note in result.notes:
        safe.text(f"{note} Find others by name, or download them all.", "caption")


def _found(corpus: Corpus, saved: Item | None, is_copy: np.ndarray) -> tuple[np.ndarray, Rule | None]:
    """Which documents the controls choose, and the rule for them if one column alone has done so."""
    found = np.ones(corpus.n_documents, bool)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        name = controls.text("Find by name", Address("named", ""), width=220)
    if name:
        found &= corpus.documents[NAME].str.contains(name, case=False, regex=False).to_numpy()
    rule = metadata.chosen_rule(corpus, saved.id if saved else None, row, "Or choose by")
    if is_copy.any():
        with row:
            if controls.toggle("Only duplicates", Address("duplicates", False)):
                found &= is_copy
    if rule is None:
        return found, None
    if found.all():
        return matching(corpus, rule), rule
    return found & matching(corpus, rule), None


def _save_part(saved: Item, found: np.ndarray, rule: Rule | None) -> None:
    """With a rule, the copy's methods can say how its documents were chosen, and not only which they are."""
    documents = counted(int(found.sum()), "document")
    with st.container(horizontal=True):
        if st.button(f"Save a copy with only {documents}"):
            _start_copy(saved, rule or _leaving_out(~found))
        if st.button(f"Save a copy without {documents}"):
            _start_copy(saved, rule.reversed if rule else _leaving_out(found))


def _leaving_out(is_left_out: np.ndarray) -> Rule:
    return Rule(without=np.flatnonzero(is_left_out).tolist())


def _start_copy(saved: Item, rule: Rule) -> None:
    job = session.submit(SavePart(corpus=saved.id, rule=rule, name=f"{saved.name}, part"))
    filters = ["named", "by", "which", "duplicates", "document", *metadata.BOUNDS]
    url.choose(job=job, **dict.fromkeys(filters))
    st.rerun()
