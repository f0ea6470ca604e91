"""What Two axes and the association test open on, so that they open on an answer wherever a model has one."""

from statistics import median

from explorer.analysis import axes
from explorer.analysis.bias_weat import shortfalls
from explorer.analysis.weat import FEWEST_WORDS
from explorer.analysis.word_lists import parse_named_list, parse_pairs, presets, weat_tests
from explorer.errors import InputError
from explorer.vectors.model import Model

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
