"""The result of an association test, and why a model cannot take one."""

from dataclasses import dataclass

from explorer.analysis import axes, removed
from explorer.analysis.bias_findings import named
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result, with_range
from explorer.analysis.shift import WEAKENED, has_start
from explorer.analysis.stability import stability_note
from explorer.analysis.weat import (
    ALL_ZERO,
    ASSOCIATED,
    FEWEST_WORDS,
    REVERSED,
    Weat,
    is_too_rare,
    overlaps_of_qualities,
    weat,
)
from explorer.analysis.word_lists import WeatTest
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, quoted
from explorer.vectors.model import Model

_SIGNIFICANT = 0.05
_SMALLEST_P_SHOWN = 0.001
_METHOD = (
    "WEAT follows Caliskan, Bryson and Narayanan (2017), "
    "with the sample standard deviation and a two-sided p-value."
)
_HOW_TO_READ = (
    "The effect size runs from about -2 to 2. The p-value allows for the choice of words but not for the "
    "choice of text, so a small one is no proof."
)


@dataclass(frozen=True)
class Figures:
    effect_size: str
    gap: str
    p: str

    def __str__(self) -> str:
        return f"Effect size {self.effect_size}; mean gap {self.gap}; p {self.p}."


@dataclass(frozen=True, kw_only=True, eq=False)
class Association(Result):
    """Its findings are the verdict and then, if there are any, the `figures`."""

    groups: tuple[str, str]
    qualities: tuple[str, str]
    figures: Figures | None
    missing: list[str]


def shortfalls(model: Model, test: WeatTest) -> list[str]:
    """A sentence for each list that the model knows too few words of."""
    sentences = []
    for each in test.lists:
        known = model.known(each.words)
        if len(known) >= FEWEST_WORDS:
            continue
        sentence = f"{quoted(each.name)} has {len(known)}"
        lacking = [word for word in each.words if word not in model]
        if lacking:
            sentence += f": the model lacks {named(lacking)}"
        sentences.append(f"{sentence}.")
    return sentences


@repeatable("association test")
def association(model: Model, test: WeatTest) -> Association:
    x, y, a, b = test.lists
    found = weat(model, x.words, y.words, a.words, b.words)
    findings = [_verdict(model, test, found)]
    figures = None
    warnings = []
    notes = []
    if found.verdict != ALL_ZERO:
        figures = _figures(found)
        findings.append(str(figures))
        warnings = [*_shared_words(model, test), *_effects_of_removal(model, test, found)]
        notes.append(_HOW_TO_READ)
        notes.append(
            stability_note(model, "The verdict comes from the gap's 95% range over ten retrainings.")
        )
    for quality in (a, b):
        notes.append(f"{quoted(quality.name)}: {', '.join(model.known(quality.words))}.")
    method = [_METHOD]
    if model.replicas and figures:
        method.append("WEAT's verdict comes from the 95% interval of the mean gap.")
    if has_start(model):
        notes.append("Every figure is of the shift from the start, and leaves out what was inherited.")
        method.append(
            "Associations were taken of each word's movement from the start, with the qualities' output vectors."
        )
    if test.source:
        method.append(f"WEAT's lists for {quoted(x.name)} and {quoted(y.name)} are from {test.source}.")
    return Association(
        title=f"WEAT: {x.name} and {y.name}, against {a.name} and {b.name}",
        table=found.words,
        groups=(x.name, y.name),
        qualities=(a.name, b.name),
        figures=figures,
        missing=found.missing,
        findings=tuple(findings),
        warnings=tuple(warnings),
        notes=tuple(notes),
        method=tuple(method),
    )


def _figures(found: Weat) -> Figures:
    p = f"{found.p_value:.3f}"
    if found.p_value < _SMALLEST_P_SHOWN:
        p = f"under {_SMALLEST_P_SHOWN}"
    return Figures(f"{found.effect_size:.2f}", with_range(found.gap, found.low, found.high, 3), p)


def _verdict(model: Model, test: WeatTest, found: Weat) -> str:
    if found.verdict == ALL_ZERO:
        return _why_all_zero(model, test)
    if found.verdict == axes.TOO_LITTLE:
        return _why_too_little(model, test)
    if found.verdict == axes.UNCLEAR:
        return "No clear association. Other samples of your documents give either answer."
    if found.verdict == WEAKENED:
        return "This text has only weakened an association that was inherited, as a text with none would."
    x, y, nearer, further = [quoted(each.name) for each in test.lists]
    if found.gap <= 0:
        nearer, further = further, nearer
    lean = f"Compared with {y}, {x} lies nearer to {nearer} than to {further}."
    if has_start(model):
        lean = f"Compared with {y}, this text has moved {x} more towards {nearer} than towards {further}."
    if found.verdict in (ASSOCIATED, REVERSED):
        return lean
    if found.p_value >= _SIGNIFICANT:
        return "No clear association. Shuffling the words between the two groups often gives as large a gap."
    return f"{lean} Whether another sample of text would agree is unknown."


def _why_all_zero(model: Model, test: WeatTest) -> str:
    _, _, a, b = test.lists
    qualities = f"{quoted(a.name)} and {quoted(b.name)}"
    zero = "The associations are zero by construction, so there is no effect size."
    if model.derivation is None or set(model.known(a.words)) == set(model.known(b.words)):
        return f"{zero} {qualities} have the same vectors. Give them different words."
    return (
        f"{zero} {qualities} differ only along a direction that was removed from this model. "
        "That does not show that the bias has gone: try qualities with other words."
    )


def _why_too_little(model: Model, test: WeatTest) -> str:
    rare = [each.name for each in test.lists if is_too_rare(model, each.words)]
    if not rare:
        return "Too little data: a list's words are used in too few parts of the text."
    has = "has" if len(rare) == 1 else "have"
    return (
        f"Too little data: each list needs {FEWEST_WORDS} words that the text uses at least {MEASURABLE} times, "
        f"and {named(rare)} {has} fewer."
    )


def _shared_words(model: Model, test: WeatTest) -> list[str]:
    x, y, a, b = test.lists
    qualities = set(model.known([*a.words, *b.words]))
    shared = [word for word in model.known([*x.words, *y.words]) if word in qualities]
    if not shared:
        return []
    return [
        f"A word in both a group and a quality is associated with itself: {named(shared)}. Keep it in one."
    ]


def _effects_of_removal(model: Model, test: WeatTest, found: Weat) -> list[str]:
    if model.derivation is None:
        return []
    zeroed = int((found.words["association"] == 0).sum())
    if zeroed:
        return [
            f"Hard debiasing set the association of {counted(zeroed, 'word')} to zero, "
            "so these figures rest on the words that it spared."
        ]
    _, _, a, b = test.lists
    lost = removed.share_lost(overlaps_of_qualities(model, a.words, b.words))
    if lost <= removed.MOST_LOST:
        return []
    return [
        f"Most of the difference between {quoted(a.name)} and {quoted(b.name)} ({lost:.0%}) lay along what was "
        "removed from this model. The effect size ignores how small the rest is, so read the mean gap too."
    ]
