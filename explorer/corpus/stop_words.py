"""Stop words are kept unless the user asks. The suggested list has no word that a gender axis needs."""

from collections.abc import Iterable

from explorer.phrasing import listed, quoted

SUGGESTED = (
    "a an the and or but if then than so as of to in on at by for from with into over under about "
    "is are was were be been being am has have had do does did will would shall should can could may might must "
    "it its this that these those there here which who whom what when where not no nor also very such"
).split()
_POLE_WORDS = frozenset(
    "he she him her his hers himself herself man woman men women boy girl male female".split()
)


def stop_word_notes(removed: Iterable[str]) -> list[str]:
    words = list(dict.fromkeys(removed))
    if not words:
        return []
    notes = [f"Stop words were removed: {listed(words, 8)}."]
    poles = [quoted(word) for word in words if word.lower() in _POLE_WORDS]
    if poles:
        notes.append(f"They include {listed(poles, 14)}, so the Bias page cannot use those as poles.")
    return notes
