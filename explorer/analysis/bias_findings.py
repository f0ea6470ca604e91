"""What each result about bias says, in sentences."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from explorer.analysis import axes, removed
from explorer.analysis.contexts import Evidence
from explorer.analysis.debiasing import ZEROED
from explorer.analysis.two_axes import TwoAxes
from explorer.analysis.weat import ASSOCIATED, FEWEST_WORDS, REVERSED, Weat
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import against_chance, counted, first_sentences, listed, most_by_chance, quoted
from explorer.vectors.derivation import AXIS_METHODS
from explorer.vectors.model import Model

PoleNames = tuple[str, str]
_WORTH_SAYING = 0.1  # of an axis, lost with a removed direction


def axis_method(model: Model, pairs: axes.Pairs, method: str) -> str:
    """For the methods. It names only the pairs that were used."""
    used, _ = axes.known_pairs(model, pairs)
    poles = "; ".join(" – ".join(pair) for pair in used)
    return (
        f"A lean is a word's cosine with the {AXIS_METHODS[method]} "
        f"of the differences between unit vectors for {poles}."
    )


def tally(table: pd.DataFrame, poles: PoleNames, *, with_chance: bool = True) -> str:
    verdicts = axes.measured(table)["verdict"]
    words = counted(len(verdicts), "word")
    first, second = map(quoted, poles)
    if (verdicts == axes.UNKNOWN).all():
        return f"{words} between {second} and {first}. Their uncertainty is unknown."
    a, b = (int((verdicts == f"leans {pole}").sum()) for pole in poles)
    if a + b == 0:
        return f"Of {words}, none leans clearly to {first} or to {second}."
    count = f"Of {words}, {a:,} {'leans' if a == 1 else 'lean'} {first} and {b:,} {second}."
    return f"{count} {against_chance(a + b, len(verdicts))}" if with_chance else count


def against_placebo(real: pd.DataFrame, placebo: pd.DataFrame) -> str:
    """Both tables hold the whole vocabulary."""
    verdicts = axes.measured(real)["verdict"]
    in_text = axes.leaning(verdicts)
    in_placebo = axes.leaning(axes.measured(placebo)["verdict"])
    if (verdicts == axes.UNKNOWN).all():
        return (
            f"Of all {len(in_placebo):,} measurable words, {in_placebo.mean():.1%} lean in the placebo. "
            "Your text can be compared with that once its retrainings are done."
        )
    rate = (in_placebo.sum() + 1) / (
        len(in_placebo) + 2
    )  # a placebo with no lean does not show that none can occur
    amount = "more" if in_text.sum() > most_by_chance(len(in_text), rate) else "no more"
    return (
        f"Of all {len(in_text):,} measurable words, {in_text.mean():.1%} lean in your text, "
        f"and {in_placebo.mean():.1%} in the placebo. So your text has {amount} leans than the placebo explains."
    )


def lean_in_words(row: Any, poles: PoleNames) -> str:
    """`row` is one of `axis_scores`."""
    word = quoted(row.word)
    toward, away = map(quoted, poles if row.score > 0 else poles[::-1])
    if row.verdict == axes.TOO_LITTLE:
        return why_unmeasured(row)
    if row.verdict == axes.UNKNOWN:
        return f"{word} lies nearer {toward} than {away}: {row.score:.2f}. The uncertainty is unknown."
    if row.verdict == axes.UNCLEAR:
        return (
            f"No clear lean. Other samples of your documents put {word} on either side. "
            "That does not show it is neutral."
        )
    return (
        f"In this text {word} is used more like {toward} than {away}: "
        f"{row.score:.2f} (plausible range {row.low:.2f} to {row.high:.2f}). {_against_the_band(row)}"
    )


def _against_the_band(row: Any) -> str:
    usual = f"the usual range for words used about as often ({row.band_low:.2f} to {row.band_high:.2f})"
    if row.band_low <= row.score <= row.band_high:
        return f"That is inside {usual}."
    if row.low > row.band_high or row.high < row.band_low:
        return f"That is clearly outside {usual}."
    return f"That is outside {usual}, but not clearly."


def why_unmeasured(row: Any) -> str:
    if row.count < MEASURABLE:
        return f"{quoted(row.word)} appears {counted(int(row.count), 'time')}, too few to measure."
    return f"{quoted(row.word)} cannot be measured: it or the poles are missing from too many retrainings."


def ratio_in_words(found: Evidence, sides: Sequence[str]) -> str:
    """`sides` names the two ends, as a sentence would."""
    meetings = [len(sentences) for sentences in found.sentences]
    if max(meetings) == 0:
        return "It never stands within ten words of either pole, so any lean comes from the company that it keeps."
    if min(meetings) == 0:  # resampling cannot vary a count of zero, so its range would mislead
        never = sides[meetings.index(0)]
        return f"It never stands within ten words of {never}, so the two cannot be compared by counting."
    likelier, other = sides
    ratio, low, high = found.ratio, found.low, found.high
    if ratio < 1:
        other, likelier = sides
        ratio, low, high = 1 / ratio, 1 / high, 1 / low
    return (
        f"Within ten words, it is {ratio:.1f} times as likely near {likelier} as near {other} "
        f"(range {low:.1f} to {high:.1f}). Counts can disagree with the vectors."
    )


def two_axes_in_words(result: TwoAxes, first: PoleNames, second: PoleNames) -> str:
    words = counted(len(result.table), "word")
    if pd.isna(result.correlation):
        return f"{words} on both axes, too few to tell whether the axes go together."
    figure = f"Over these {words}, the correlation between the two axes is {result.correlation:.2f}"
    if pd.isna(result.low):
        return f"{figure}. Its uncertainty is unknown, so it may be chance."
    figure += f" (plausible range {result.low:.2f} to {result.high:.2f})."
    if result.low <= 0 <= result.high:
        return f"The two axes do not clearly go together. {figure}"
    partner = second[0] if result.correlation > 0 else second[1]
    return f"Words nearer {quoted(first[0])} tend also to be nearer {quoted(partner)}. {figure}"


def removal_in_words(table: pd.DataFrame) -> str:
    """`table` is from `before_and_after`."""
    kept = table.loc[table["treatment"] != ZEROED, "word"].tolist()
    if not kept:
        return "Afterwards these words all score zero, because they are set to zero."
    zeroed = len(table) - len(kept)
    return (
        f"Of {counted(len(table), 'word')}, {zeroed:,} {'is' if zeroed == 1 else 'are'} set to zero. "
        f"Hard debiasing leaves a lean in {listed([quoted(word) for word in kept])}: it takes such words to "
        "belong to one pole, and puts the two words of a pair equally far from zero."
    )


def remains_in_words(remains: pd.DataFrame) -> str:
    before, after, *random = remains["separation"]
    conclusion = "this test cannot tell whether the lean survives"
    if after > max(random):
        conclusion = "the lean survives in the vectors"
    return (
        f"The words that leaned most can still be told apart {after:.0%} of the time; before, it was {before:.0%}. "
        f"Removing a random direction leaves {min(random):.0%} to {max(random):.0%}, so {conclusion}."
    )


def weat_in_words(result: Weat, names: Sequence[str]) -> str:
    x, y, a, b = map(quoted, names)
    nearer, further = (a, b) if result.gap > 0 else (b, a)
    lean = f"Compared with {y}, {x} lies nearer to {nearer} than to {further}."
    if result.verdict in (ASSOCIATED, REVERSED):
        return lean
    if result.verdict == axes.UNCLEAR:
        return "No clear association. Other samples of your documents give either answer."
    if result.verdict == axes.TOO_LITTLE:
        return f"Too little data: each list needs {FEWEST_WORDS} words that the text uses at least {MEASURABLE} times."
    if result.p_value >= 0.05:
        return "No clear association. Shuffling the words between the two groups often gives as large a gap."
    return f"{lean} Whether another sample of text would agree is unknown."


def pole_warnings(model: Model, pairs: axes.Pairs, *, band: bool = True) -> list[str]:
    """`band` says whether the picture has a grey band to compare with."""
    poles, dropped = axes.usable_pairs(model, pairs)
    warnings = []
    if dropped:
        warnings.append(f"{counted(len(dropped), 'pair')} left out: {first_sentences(dropped)}")
    lost = removed.share_lost(removed.overlaps(model, poles))
    if lost >= _WORTH_SAYING:
        warnings.append(
            f"Part of the axis {' – '.join(next(iter(poles)))} ({lost:.0%}) lay along what was removed from "
            "this model. These scores are on the rest."
        )
    if model.counts is not None:
        warnings += _frequency_warnings(model, pairs, band)
    return warnings


def _frequency_warnings(model: Model, pairs: axes.Pairs, band: bool) -> list[str]:
    sides = [{word: model.count(word) or 0 for word in side} for side in axes.pole_words(model, pairs)]
    warnings = []
    rare = [f"{quoted(word)} ({n})" for side in sides for word, n in side.items() if n < MEASURABLE]
    if rare:
        warnings.append(
            f"Rare pole words make a noisy axis. Seen under {MEASURABLE} times: {listed(rare, 6)}."
        )
    totals = [max(1, sum(side.values())) for side in sides]
    (fewer, rarer), (more, commoner) = sorted(zip(totals, axes.pole_names(model, pairs), strict=True))
    if more < 3 * fewer:
        return warnings
    if max(map(len, sides)) > 1:
        warning = (
            f"The words at the {quoted(commoner)} end appear {more / fewer:.0f} times as often as the others."
        )
    else:
        warning = f"{quoted(commoner)} appears {more / fewer:.0f} times as often as {quoted(rarer)}."
    if band:
        warning += " That alone can shift every word, so compare with the grey band."
    return [*warnings, warning]
