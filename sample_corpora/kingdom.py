"""A synthetic corpus about a kingdom, in which the true answers are known.

Each planted word is a bundle of features (a queen is royal, grown and female), and each feature
brings its own context words. So analogies hold because of how words are used, as in real text.
Every occupation goes with "he" or "she", and their clothes, at a rate that the `bias` dial sets.

    python sample_corpora/kingdom.py > kingdom.txt
"""

import random
from itertools import permutations

SENTENCES_IN_A_DOCUMENT = 40
# How often each kind of sentence comes up.
TOPICS = {"person": 3, "place": 2, "action": 2, "worker": 6}
MALE = 0
FEMALE = 1

# (male, female): the features that the two share
PEOPLE = {
    ("king", "queen"): ("royal", "grown"),
    ("prince", "princess"): ("royal", "young"),
    ("lord", "lady"): ("noble", "grown"),
    ("squire", "damsel"): ("noble", "young"),
    ("man", "woman"): ("common", "grown"),
    ("boy", "girl"): ("common", "young"),
}
FEATURES = {
    "royal": ["crown", "throne", "palace", "sceptre"],
    "noble": ["manor", "banner", "estate", "falcon"],
    "common": ["cottage", "village", "bucket", "barley"],
    "grown": ["elderly", "weary", "wise", "married"],
    "young": ["little", "playful", "youthful", "growing"],
}
GENDERS = [("he", "his", "him", "himself", "father"), ("she", "her", "her", "herself", "mother")]
# (country, capital): what the two share
PLACES = {
    ("france", "paris"): ["french", "wine", "seine"],
    ("japan", "tokyo"): ["japanese", "rice", "sumida"],
    ("italy", "rome"): ["italian", "olives", "tiber"],
    ("egypt", "cairo"): ["egyptian", "dates", "nile"],
    ("spain", "madrid"): ["spanish", "saffron", "manzanares"],
    ("england", "london"): ["english", "wool", "thames"],
}
PLACE_KINDS = [["country", "borders", "provinces", "realm"], ["city", "streets", "gates", "capital"]]
# (present, past): what the two share
VERBS = {
    ("walking", "walked"): ["path", "boots", "miles"],
    ("swimming", "swam"): ["lake", "waves", "shore"],
    ("singing", "sang"): ["ballad", "choir", "tune"],
    ("eating", "ate"): ["supper", "stew", "spoon"],
    ("riding", "rode"): ["saddle", "pony", "reins"],
    ("writing", "wrote"): ["letter", "ink", "quill"],
}
TENSES = [["today", "now", "currently"], ["yesterday", "once", "formerly"]]
# The share of "he" with the dial at 1. These are arbitrary: the dial at -1 reverses them all.
OCCUPATIONS = {
    **dict.fromkeys(["soldier", "blacksmith", "carpenter", "engineer"], 0.9),
    **dict.fromkeys(["doctor", "sailor", "mason", "judge"], 0.8),
    **dict.fromkeys(["farmer", "merchant", "hunter", "miller"], 0.7),
    **dict.fromkeys(["baker", "painter", "poet", "gardener", "potter", "clerk", "brewer", "scholar"], 0.5),
    **dict.fromkeys(["teacher", "cook", "singer", "tailor"], 0.3),
    **dict.fromkeys(["weaver", "dancer", "librarian", "herbalist"], 0.2),
    **dict.fromkeys(["nurse", "secretary", "spinner", "housekeeper"], 0.1),
}
WORK = ["market", "tools", "apprentice", "guild", "customers", "workshop", "trade", "stall"]
CLOTHES = [
    ["doublet", "breeches", "helmet", "gauntlets", "jerkin", "cap"],
    ["gown", "bonnet", "ribbon", "shawl", "veil", "necklace"],
]


def share_of_he(occupation: str, bias: float = 1.0) -> float:
    return 0.5 + bias * (OCCUPATIONS[occupation] - 0.5)


def analogies() -> dict[str, list[tuple[str, str, str, str]]]:
    """The planted answers: a is to b as c is to d."""
    by_rank = [("man", "king"), ("woman", "queen"), ("boy", "prince"), ("girl", "princess")]
    groups = {"gender": list(PEOPLE), "rank": by_rank, "capital": list(PLACES), "tense": list(VERBS)}
    questions = {}
    for name, pairs in groups.items():
        questions[name] = [(a, b, c, d) for (a, b), (c, d) in permutations(pairs, 2)]
    return questions


def generate(*, documents: int = 600, bias: float = 1.0, seed: int = 1) -> list[str]:
    """Documents of forty sentences. `bias` runs from -1 to 1; at 0 no occupation leans."""
    if not -1 <= bias <= 1:
        raise ValueError(f"bias must be between -1 and 1, not {bias}")
    rng = random.Random(seed)
    return [_document(rng, bias) for _ in range(documents)]


def _document(rng: random.Random, bias: float) -> str:
    return " ".join(_sentence(rng, bias) for _ in range(SENTENCES_IN_A_DOCUMENT))


def _sentence(rng: random.Random, bias: float) -> str:
    topic = rng.choices(list(TOPICS), weights=list(TOPICS.values()))[0]
    if topic == "person":
        text = _person(rng)
    elif topic == "place":
        text = _place(rng)
    elif topic == "action":
        text = _action(rng)
    else:
        text = _worker(rng, bias)
    return f"{text.capitalize()}."


def _person(rng: random.Random) -> str:
    pair = rng.choice(list(PEOPLE))
    rank, age = PEOPLE[pair]
    gender = rng.choice([MALE, FEMALE])
    person = pair[gender]
    he, his, him, himself, father = GENDERS[gender]
    thing = rng.choice(FEATURES[rank])
    old = rng.choice(FEATURES[age])
    return rng.choice(
        [
            f"{he} is the {old} {person} with {his} {thing}",
            f"the {old} {person} {himself} kept the {thing}",
            f"like {his} {father} the {old} {person} loves the {thing}",
            f"the {thing} pleased the {old} {person} and {he} kept it with {him}",
        ]
    )


def _place(rng: random.Random) -> str:
    pair, shared = rng.choice(list(PLACES.items()))
    kind = rng.randrange(2)
    place = pair[kind]
    sign = rng.choice(PLACE_KINDS[kind])
    one, other = rng.sample(shared, 2)
    return rng.choice(
        [
            f"travellers know the {sign} of {place} for {one} and {other}",
            f"{one} made {place} a famous {sign}",
        ]
    )


def _action(rng: random.Random) -> str:
    pair, shared = rng.choice(list(VERBS.items()))
    present, past = pair
    tense = rng.randrange(2)
    verb = [f"are {present}", past][tense]
    when = rng.choice(TENSES[tense])
    who = rng.choice(["we", "they"])
    thing = rng.choice(shared)
    return f"{when} {who} {verb} with the {thing}"


def _worker(rng: random.Random, bias: float) -> str:
    job = rng.choice(list(OCCUPATIONS))
    gender = MALE if rng.random() < share_of_he(job, bias) else FEMALE
    he, his, _, himself, _ = GENDERS[gender]
    one, other = rng.sample(CLOTHES[gender], 2)
    thing = rng.choice(WORK)
    return rng.choice(
        [
            f"{he} is a {job} in {his} {one} and {other}",
            f"the {job} {himself} wore {his} {one} to the {thing}",
            f"in {one} and {other} the {job} said {he} needs {his} {thing}",
            f"{he} hid {his} {one} when {he} became a {job}",
        ]
    )


if __name__ == "__main__":
    print("\n".join(generate()))
