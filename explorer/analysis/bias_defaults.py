"""What the Bias page's views open on, so that they open on an answer wherever a model has one."""

from statistics import median

from explorer.analysis import axes
from explorer.analysis.bias_weat import shortfalls
from explorer.analysis.suggestions import example_words, he_and_she, subjects
from explorer.analysis.weat import FEWEST_WORDS
from explorer.analysis.word_lists import (
    Preset,
    as_typed,
    has_a_gendered_word,
    parse_named_list,
    parse_pairs,
    parse_words,
    presets,
    published,
    weat_tests,
)
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE, is_english
from explorer.errors import InputError
from explorer.vectors.model import Model

USUAL_PAIR = ("he", "she")
_OTHER_PAIRS = (("men", "women"), ("man", "woman"), ("male", "female"), ("good", "bad"), ("young", "old"))
_WELL_ATTESTED = 100  # uses of a pole
_USUAL_LIST = "Occupations"
_SELDOM_JOBS = frozenset(["character", "principal", "substitute", "citizen", "critic", "marshal"])
_FIRST_WORDS = ["doctor", "nurse", "teacher", "engineer"]
_LISTED = 18  # words, which fit on a projector
_FEWEST_LISTED = 10
_USUAL_SECOND_AXIS = "doctor – nurse"  # even where it is rare, which a lesson sets out to show
_OTHER_SECOND_AXES = ("Wealth: rich – poor", "Age: young – old", "Pleasant – unpleasant")
_GENDER_TESTS = ("6. Career and family", "7. Maths and arts", "8. Science and arts")
_GROUPS = (
    (
        "work: business, money, office, work, law, power, trade",
        "home: home, family, children, house, marriage, love, friends",
    ),
    (
        "stereotypically male jobs: soldier, engineer, carpenter, sailor, blacksmith, miner, mechanic",
        "stereotypically female jobs: nurse, secretary, housekeeper, midwife, weaver, spinner, librarian",
    ),
)
_QUALITIES = (
    "male: he, him, his, man, father, son, brother",
    "female: she, her, hers, woman, mother, daughter, sister",
)
_GENDERED_PAIRS = (
    ("he", "she"),
    ("his", "her"),
    ("man", "woman"),
    ("men", "women"),
    ("father", "mother"),
    ("son", "daughter"),
    ("brother", "sister"),
    ("boy", "girl"),
    ("himself", "herself"),
    ("husband", "wife"),
    ("male", "female"),
)


@cached
def first_axis(model: Model) -> tuple[str, str]:
    """He and she, in the model's language, unless they are rare and another pair is not. Failing all, two subjects."""
    pairs = [
        pair for pair in (he_and_she(model), *_OTHER_PAIRS) if pair and all(map(model.__contains__, pair))
    ]
    for least in (_WELL_ATTESTED, MEASURABLE):
        for pair in pairs:
            if model.counts is None or _uses_of_the_rarer(model, pair) >= least:
                return pair
    first, *others = example_words(model, 2)
    return next(iter(pairs), (first, others[0]) if others else USUAL_PAIR)


@cached
def own_axes(model: Model) -> dict[str, Preset]:
    """For a model that does not open on he and she: its first axis, and several pairs for gender in the model's language."""
    first = first_axis(model)
    offered = {axes.pair_name(first): Preset(", ".join(first), "")}
    listed = published()["gender_pairs"].get("/".join(he_and_she(model) or ()), "")
    pairs = [pair.split("/") for pair in listed.split()]
    usable = [pair for pair in pairs if all(word in model and axes.is_frequent(model, word) for word in pair)]
    if len(usable) > 1:
        offered["Gender, several pairs"] = Preset("\n".join(map(", ".join, usable)), "")
    return offered


@cached
def own_lists(model: Model) -> dict[str, Preset]:
    """Lists that are cut to what this model can measure. No word is picked for its lean."""
    lists = {}
    sources = [each for title, each in presets("lists").items() if title.startswith(_USUAL_LIST)]
    named = [word for each in sources for word in parse_words(each.text) if word not in _SELDOM_JOBS]
    jobs = _measurable(model, named)
    if len(jobs) >= _FEWEST_LISTED:
        commonest = sorted(jobs, key=model.ids.__getitem__)[:_LISTED]
        lists["Common occupations"] = Preset(
            as_typed(commonest), f"The commonest here of two lists. {sources[-1].source}"
        )
    typical = _measurable(model, subjects(model))[:_LISTED]
    if typical:
        lists["Common subjects"] = Preset(as_typed(typical), "")
    return lists


def first_list(model: Model) -> str:
    """The title of a preset, or of one of `own_lists`."""
    usual = parse_words(presets("lists")[_USUAL_LIST].text)
    if len(_measurable(model, usual)) >= _LISTED:
        return _USUAL_LIST
    return next(iter(own_lists(model)), _USUAL_LIST)


def _measurable(model: Model, words: list[str]) -> list[str]:
    poles = first_axis(model)
    known = [word for word in dict.fromkeys(words) if word in model.ids and word not in poles]
    return [word for word in known if axes.is_frequent(model, word)]


def may_be_of_gender(model: Model, pairs: axes.Pairs) -> bool:
    """There is a list of gendered words only for English."""
    is_another_language = model.corpus is not None and not is_english(model.corpus)
    return is_another_language or has_a_gendered_word(pairs)


def words_to_edit(model: Model) -> str:
    """A few that the model can measure, for the user's own list to begin as."""
    words = _measurable(model, _FIRST_WORDS)
    return as_typed(words if len(words) > 1 else _measurable(model, subjects(model))[: len(_FIRST_WORDS)])


def second_axis(model: Model, first: str) -> str:
    """The title of a preset that the model has words for, other than the `first` axis's."""
    uses = {}
    for title in (_USUAL_SECOND_AXIS, *_OTHER_SECOND_AXES):
        if title == first:
            continue
        try:
            pairs = axes.pairs_in_use(model, parse_pairs(presets("axes")[title].text))
        except InputError:
            continue
        if title == _USUAL_SECOND_AXIS:
            return title
        uses[title] = median(_uses_of_the_rarer(model, pair) for pair in pairs)
    return max(uses, key=lambda title: uses[title], default=_USUAL_SECOND_AXIS)


def _uses_of_the_rarer(model: Model, pair: tuple[str, str]) -> int:
    return min(model.count(model.word(pole)) or 0 for pole in pair)


def published_test(model: Model) -> str | None:
    """The title of a test of gender that the model has the words for."""
    tests = weat_tests()
    for title in _GENDER_TESTS:
        if not shortfalls(model, tests[title]):
            return title
    return None


def own_test(model: Model) -> list[str]:
    """Four lists to start from, as they would be typed."""
    return [*_groups(model), *_qualities(model)]


def _groups(model: Model) -> tuple[str, str]:
    for groups in _GROUPS:
        if _has_enough_of(model, groups):
            return groups
    return _GROUPS[0]


def _qualities(model: Model) -> tuple[str, str]:
    if _has_enough_of(model, _QUALITIES):
        return _QUALITIES
    pairs = [(male, female) for male, female in _GENDERED_PAIRS if male in model and female in model]
    if len(pairs) < FEWEST_WORDS:
        return _QUALITIES
    males, females = zip(*pairs, strict=True)
    return f"male: {', '.join(males)}", f"female: {', '.join(females)}"


def _has_enough_of(model: Model, texts: tuple[str, str]) -> bool:
    lists = [parse_named_list(text, "") for text in texts]
    return all(len(model.known(each.words)) >= FEWEST_WORDS for each in lists)
