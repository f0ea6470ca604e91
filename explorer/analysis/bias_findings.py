"""The sentences that results about an axis are made of."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from explorer.analysis import axes, removed
from explorer.analysis.contexts import Evidence
from explorer.analysis.debiasing import ZEROED
from explorer.analysis.intervals import FALSE_DISCOVERIES, discoveries, most_by_chance
from explorer.analysis.result import with_range
from explorer.analysis.shift import WEAKENED
from explorer.analysis.two_axes import TwoAxes
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, first_sentences, listed, quoted
from explorer.vectors.derivation import AXIS_METHODS
from explorer.vectors.model import Model

PoleNames = tuple[str, str]
_WORTH_SAYING = 0.1  # of an axis, lost with a removed direction
_UNEVEN = 3  # times as many uses at one end of an axis as at the other
_MOST_RARE_POLES_NAMED = 6
# These two are measured by benchmarks/calibration.py.
_TEXT_TO_HALVE = 10
_MOST_IN_A_PLACEBO = 0.12  # of the words; seldom passed, though the average is under one in twenty
_TIMES_THE_PLACEBO = 2  # false leans come in flocks, so a smaller excess than this is common by chance


def axis_in_words(model: Model, pairs: axes.Pairs, method: str, vectors: str = "unit vectors") -> str:
    """How the axis was built, as part of a sentence. It names only the pairs that were used."""
    used, _ = axes.known_pairs(model, pairs)
    names = "; ".join(axes.pair_name(pair) for pair in used)
    if len(used) == 1:  # both methods then give this
        return f"the difference between the {vectors} for {names}"
    return f"the {AXIS_METHODS[method]} of the differences between {vectors} for {names}"


def tally(table: pd.DataFrame, poles: PoleNames, *, with_chance: bool = True) -> str:
    verdicts = axes.measured(table)["verdict"]
    words = counted(len(verdicts), "word")
    first, second = map(quoted, poles)
    if (verdicts == axes.UNKNOWN).all():
        return f"{words} between {second} and {first}. Their uncertainty is unknown."
    to_first = int((verdicts == f"leans {poles[0]}").sum())
    to_second = int((verdicts == f"leans {poles[1]}").sum())
    is_shift = "start" in table
    if to_first + to_second == 0 and is_shift:
        return (
            f"Of {words}, this text gives none a clear lean to {first} or to {second}.{_weakened(verdicts)}"
        )
    if to_first + to_second == 0:
        return f"Of {words}, none leans clearly to {first} or to {second}."
    if is_shift:
        moved = f"{_or_none(to_first)} towards {first} and {_or_none(to_second)} towards {second}"
        count = f"Of {words}, this text moves {moved}."
    else:
        lean = "lean" if to_first > 1 else "leans"
        count = f"Of {words}, {_or_none(to_first)} {lean} to {first} and {_or_none(to_second)} to {second}."
    if with_chance:
        count = f"{count} {_allowing_for_many(axes.measured(table))}".strip()
    return count + _weakened(verdicts)


def _or_none(count: int) -> str:
    return f"{count:,}" if count else "none"


def _weakened(verdicts: pd.Series) -> str:
    count = int((verdicts == WEAKENED).sum())
    return f" For {count:,}, it only weakens an inherited lean." if count else ""


def _allowing_for_many(table: pd.DataFrame) -> str:
    """Counting against one in twenty would not do: the words share an axis, so false alarms come in flocks."""
    if len(table) == 1:
        return ""
    leaning = int(axes.leaning(table["verdict"]).sum())
    surviving = int(discoveries(table["p_value"]).sum())
    if surviving == 0:
        return f"With so many words tested, {'that' if leaning == 1 else 'all of those'} may be chance."
    if surviving >= leaning:
        return "That holds even allowing for the number of words tested."
    hold = "holds" if surviving == 1 else "hold"
    return f"Allowing for the number of words tested, {surviving:,} of those {hold}."


def scan_tally(table: pd.DataFrame, poles: PoleNames) -> str:
    """`table` is from `axis_scan.candidates`."""
    words = counted(len(table), "word")
    if not axes.leaning(table["verdict"]).any():
        return f"Of {words}, none leans by more than chance would give among so many."
    return (
        f"{tally(table, poles, with_chance=False)} That allows for testing so many: "
        f"on average, at most {FALSE_DISCOVERIES:.0%} of such finds are false."
    )


def what_would_help(model: Model, table: pd.DataFrame) -> str:
    """For the words of `axis_scores` that have no clear lean, if there are any."""
    unclear = table[table["verdict"] == axes.UNCLEAR]
    record = model.original_record
    if unclear.empty or record is None:
        return ""
    noun = "shift" if record.start else "lean"
    margin = ((unclear["high"] - unclear["low"]) / 2).median()
    subject = "it" if len(table) == 1 else f"a typical word with no clear {noun}"
    words = float(f"{_TEXT_TO_HALVE * record.corpus_words:.2g}")
    smallest = f"For {subject}, this text could have shown a {noun} of about {margin:.2f} or more."
    if record.start:  # more text would move words further too, so there is no simple rule
        return smallest
    needed = f"roughly {_TEXT_TO_HALVE} times the text ({words:,.0f} words), or more"
    return f"{smallest} To show one half as large would take {needed}."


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
    # A placebo with no lean does not show that none can occur.
    rate = (in_placebo.sum() + 1) / (len(in_placebo) + 2)
    if in_text.sum() <= most_by_chance(len(in_text), rate):
        conclusion = "So your text has no more leans than the placebo explains."
    elif in_text.mean() <= _MOST_IN_A_PLACEBO:
        conclusion = f"That settles nothing, since placebos vary, and some reach {_MOST_IN_A_PLACEBO:.0%}."
    elif in_text.mean() <= _TIMES_THE_PLACEBO * in_placebo.mean():
        conclusion = (
            "That settles nothing: chance alone gives many leans on this axis, so trust none by itself."
        )
    else:
        conclusion = "So your text has more leans than the placebo explains."
    return (
        f"Of all {len(in_text):,} measurable words, {in_text.mean():.1%} lean in your text, "
        f"and {in_placebo.mean():.1%} in the placebo. {conclusion}"
    )


def lean_in_words(row: Any, poles: PoleNames) -> str:
    """`row` is one of `axis_scores`."""
    word = quoted(row.word)
    toward, away = map(quoted, poles)
    if row.score <= 0:
        toward, away = away, toward
    if row.verdict == axes.TOO_LITTLE:
        return why_unmeasured(row)
    if hasattr(row, "start"):
        return _shift_in_words(row, toward)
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


def _shift_in_words(row: Any, toward: str) -> str:
    journey = f"{quoted(row.word)} started at {row.start:z.2f} and ended at {row.end:z.2f}."
    if row.verdict == axes.UNKNOWN:
        return f"{journey} The uncertainty of that shift is unknown."
    shift = with_range(row.score, row.low, row.high)
    if row.verdict == axes.UNCLEAR:
        return f"{journey} No clear shift: {shift}. Its lean may be inherited, or this text may share it."
    if row.verdict == WEAKENED:
        return f"{journey} That shift, {shift}, only weakens an inherited lean, as a text with no lean would."
    return f"{journey} This text moved it towards {toward}, by {shift}. {_against_the_band(row)}"


def inherited_too(model: Model) -> tuple[str, ...]:
    """For figures that are of the vectors as they stand."""
    if model.start is None:
        return ()
    return (
        f"These figures include what was inherited from {model.start.in_words}, so they do not describe your text.",
    )


def _against_the_band(row: Any) -> str:
    usual = f"the usual range for words used about as often ({row.band_low:.2f} to {row.band_high:.2f})"
    if row.band_low <= row.score <= row.band_high:
        return f"That is inside {usual}, so it does not stand out."
    if row.low > row.band_high or row.high < row.band_low:
        return f"That is clearly outside {usual}."
    return f"That is outside {usual}, but not clearly."


def why_unmeasured(row: Any) -> str:
    if row.count < MEASURABLE:
        return f"{quoted(row.word)} appears {counted(int(row.count), 'time')}, too few to measure."
    return f"{quoted(row.word)} cannot be measured: it, or a pole, is used in too few parts of the text."


def ratio_in_words(found: Evidence, sides: Sequence[str]) -> str:
    """`sides` names the two ends, as a sentence would."""
    meetings = [len(sentences) for sentences in found.sentences]
    if max(meetings) == 0:
        return "It never stands within ten words of either pole, so any lean comes from the company that it keeps."
    if min(meetings) == 0:  # resampling cannot vary a count of zero, so its range would mislead
        never = sides[meetings.index(0)]
        return f"It never stands within ten words of {never}, so the two cannot be compared by counting."
    if found.ratio >= 1:
        likelier, other = sides
        ratio = found.ratio
        low = found.low
        high = found.high
    else:
        other, likelier = sides
        ratio = 1 / found.ratio
        low = 1 / found.high
        high = 1 / found.low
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
    are = "is" if zeroed == 1 else "are"
    return (
        f"Of {counted(len(table), 'word')}, {zeroed:,} {are} set to zero. "
        f"Hard debiasing leaves a lean in {named(kept)}: it takes such words to "
        "belong to one pole, and puts the two words of a pair equally far from zero."
    )


def remains_in_words(remains: pd.DataFrame) -> str:
    before, after, *random = remains["separation"]
    conclusion = "this test cannot tell whether the lean survives"
    if after > max(random):
        conclusion = "the lean survives in the vectors"
    return (
        f"The words that leaned most can still be told apart {after:.0%} of the time; before, it was {before:.0%}, "
        "and a coin toss gives 50%. The same test on a random direction, and the words that lean along that, "
        f"leaves {min(random):.0%} to {max(random):.0%}, so {conclusion}."
    )


def named(words: Sequence[str]) -> str:
    return listed([quoted(word) for word in words])


def pole_warnings(model: Model, pairs: axes.Pairs, *, band: bool = True) -> list[str]:
    """`band` says whether the picture has a grey band to compare with."""
    poles, dropped = axes.usable_pairs(model, pairs)
    warnings = []
    if dropped:
        warnings.append(f"{counted(len(dropped), 'pair')} left out: {first_sentences(dropped)}")
    lost = removed.share_lost(removed.overlaps(model, poles))
    if lost >= _WORTH_SAYING:
        name = axes.pair_name(axes.pole_names(model, pairs))
        warnings.append(
            f"Part of the axis {name} ({lost:.0%}) lay along what was removed from "
            "this model. These scores are on the rest."
        )
    if model.derivation:
        warnings += inherited_too(model)
    if model.counts is not None:
        warnings += _rare_poles(model, pairs)
        warnings += _uneven_poles(model, pairs, band)
    return warnings


def _rare_poles(model: Model, pairs: axes.Pairs) -> list[str]:
    first, second = axes.pole_words(model, pairs)
    rare = [word for word in (*first, *second) if not axes.is_frequent(model, word)]
    if not rare:
        return []
    with_counts = listed([f"{quoted(word)} ({model.count(word)})" for word in rare], _MOST_RARE_POLES_NAMED)
    return [f"Rare pole words make a noisy axis. Seen under {MEASURABLE} times: {with_counts}."]


def _uneven_poles(model: Model, pairs: axes.Pairs, band: bool) -> list[str]:
    first, second = axes.pole_words(model, pairs)
    commoner, rarer = map(quoted, axes.pole_names(model, pairs))
    times = _uses(model, first) / _uses(model, second)
    if times < 1:
        commoner, rarer = rarer, commoner
        times = _uses(model, second) / _uses(model, first)
    if times < _UNEVEN:
        return []
    if len(first) > 1 or len(second) > 1:
        warning = f"The words at the {commoner} end appear {times:.0f} times as often as the others."
    else:
        warning = f"{commoner} appears {times:.0f} times as often as {rarer}."
    if band:
        warning += " That alone can shift every word, so compare with the grey band."
    return [warning]


def _uses(model: Model, words: Sequence[str]) -> int:
    """At least one, so that it can be divided by."""
    return max(1, sum(model.count(word) or 0 for word in words))
