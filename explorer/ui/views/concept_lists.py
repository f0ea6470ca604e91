"""The list that Concepts is working on: the same lists as Bias has, with a record of how each was grown."""

from dataclasses import replace

from explorer.analysis.concept_results import Concept
from explorer.analysis.suggestions import example_word, usual_neighbours
from explorer.analysis.word_lists import as_typed, parse_words
from explorer.library.manifests import ListManifest
from explorer.ui import news, session, url
from explorer.ui.places import Typed
from explorer.ui.views import list_picker
from explorer.ui.views.list_picker import OWN, Chosen

_WORDS_IN_A_NAME = 2


def choose(current: session.Current) -> Chosen:
    word = example_word(current.model)
    example = as_typed([word, *usual_neighbours(current.model, word, 1)])
    draft = Typed("list_text", example, scope=current.id)
    return list_picker.pick("lists", "List", "list", default=OWN, draft=draft)


def choose_the_other(current: session.Current, first: Chosen) -> Chosen | None:
    """None unless the user wants a score between two lists."""
    is_the_first = first.saved is not None and url.read("against", "") == first.saved.id
    draft = Typed("against_text", "", scope=current.id)
    chosen = list_picker.pick(
        "lists", "Opposite list", "against", draft=draft, editable=not is_the_first, none="None"
    )
    return chosen if chosen.name else None


def editor(chosen: Chosen, name: str = "list") -> None:
    list_picker.editor("lists", name, chosen)


def concept_of(chosen: Chosen) -> Concept:
    words = tuple(parse_words(chosen.text))
    if chosen.saved:
        history = chosen.saved.manifest
        rejected = tuple(word for word in history.rejected if word not in words)
        return Concept(name=chosen.name, words=words, accepted=history.accepted, rejected=rejected)
    name = _named_after(words) if chosen.draft and words else chosen.name
    return Concept(name=name, words=words, source=chosen.source)


def _named_after(words: tuple[str, ...]) -> str:
    return ", ".join(words[:_WORDS_IN_A_NAME]) + ("…" if len(words) > _WORDS_IN_A_NAME else "")


def accept(chosen: Chosen, word: str) -> None:
    concept = concept_of(_as_it_is_now(chosen))
    if word not in concept.words:
        _save(chosen, replace(concept, words=(*concept.words, word), accepted=(*concept.accepted, word)))


def reject(chosen: Chosen, word: str) -> None:
    """A candidate or a member."""
    concept = concept_of(_as_it_is_now(chosen))
    words = tuple(each for each in concept.words if each != word)
    if words and word not in concept.rejected:
        _save(chosen, replace(concept, words=words, rejected=(*concept.rejected, word)))


def reconsider(chosen: Chosen, word: str) -> None:
    concept = concept_of(_as_it_is_now(chosen))
    _save(chosen, replace(concept, rejected=tuple(each for each in concept.rejected if each != word)))


def _as_it_is_now(chosen: Chosen) -> Chosen:
    """It may have been edited, or saved by an earlier click, since the page was drawn."""
    item = session.library().lists.get(url.read("list", ""))
    if item:
        return Chosen(item.name, item.manifest.text, saved=item)
    return replace(chosen, text=chosen.draft.read()) if chosen.draft else chosen


def _save(chosen: Chosen, concept: Concept) -> None:
    """A draft, a preset or the teacher's list becomes one of the user's own at the first change."""
    shelf = session.library().lists
    accepted = tuple(word for word in concept.accepted if word in concept.words)
    content = ListManifest(
        kind="lists", text=as_typed(list(concept.words)), accepted=accepted, rejected=concept.rejected
    )
    item = _as_it_is_now(chosen).saved
    if item and not item.lent:
        shelf.amend(item.id, text=content.text, accepted=content.accepted, rejected=content.rejected)
        return
    url.choose(list=shelf.add(concept.name, content))
    news.toast("The list is saved, and so is each change to it.")
