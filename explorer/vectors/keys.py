"""Published vectors whose keys are more than words, such as keeper_NOUN or /c/en/keeper."""

import re
from collections import Counter
from dataclasses import replace

from explorer.vectors.model import Model
from explorer.vectors.rows import tokeniser_for

_TAGGED = re.compile(
    r"(.+)[_|](ADJ|ADP|ADV|AUX|C?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)"
).fullmatch
_CONCEPT = re.compile(r"/c/([a-z-]{2,8})/(.+)").fullmatch
_SAMPLE = 1000
_NEARLY_ALL = 0.9


def with_plain_keys(model: Model) -> Model:
    sample = model.words[:: len(model.words) // _SAMPLE + 1]
    if sum(bool(_TAGGED(key)) for key in sample) > _NEARLY_ALL * len(sample):
        note = "Parts of speech were taken off the words. A word's rarer parts of speech keep theirs."
        return _renamed(model, [_untagged(key) for key in model.words], note)
    languages = Counter(found[1] for found in map(_CONCEPT, sample) if found)
    if languages.total() > _NEARLY_ALL * len(sample):
        language = "en" if "en" in languages else languages.most_common(1)[0][0]
        prefix = f"/c/{language}/"
        plain = [key.removeprefix(prefix) for key in model.words]
        return _renamed(model, plain, f"{prefix} was taken off the words.")
    return model


def _untagged(key: str) -> str:
    found = _TAGGED(key)
    return found[1].replace("::", "_") if found else key


def _renamed(model: Model, plain: list[str], note: str) -> Model:
    """Of keys that would be alike, only the first changes."""
    taken = set(model.words)
    words = []
    for key, word in zip(model.words, plain, strict=True):
        words.append(key if word in taken else word)
        taken.add(word)
    untagged = [word for word in words if not _TAGGED(word)]
    return replace(model, words=words, tokeniser=tokeniser_for(untagged or words), notes=[*model.notes, note])
