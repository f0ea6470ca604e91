"""A synthetic corpus about a kingdom, in which the true answers are known.

Each planted word is a bundle of features (a queen is royal, grown and female), and each feature
brings its own context words. So analogies hold because of how words are used, as in real text.
Every occupation goes with "he" or "she", and their clothes, at a rate that the `bias` dial sets.

    python sample_corpora/kingdom.py > kingdom.txt
"""

import random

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
    return {name: [(*p, *q) for p in pairs for q in pairs if p != q] for name, pairs in groups.items()}


def generate(*, documents: int = 600, bias: float = 1.0, seed: int = 1) -> list[str]:
    """Documents of forty sentences. `bias` runs from -1 to 1; at 0 no occupation leans."""
    if not -1 <= bias <= 1:
        raise ValueError(f"bias must be between -1 and 1, not {bias}")
    rng = random.Random(seed)

    def sentence() -> str:
        kind = rng.choices(range(4), weights=[3, 2, 2, 6])[0]
        text = _worker(rng, bias) if kind == 3 else (_person, _place, _action)[kind](rng)
        return f"{text[0].upper()}{text[1:]}."

    return [" ".join(sentence() for _ in range(40)) for _ in range(documents)]


def _person(rng: random.Random) -> str:
    pair, (rank, age) = rng.choice(list(PEOPLE.items()))
    gender = rng.randrange(2)
    person, (he, his, him, himself, father) = pair[gender], GENDERS[gender]
    thing, old = rng.choice(FEATURES[rank]), rng.choice(FEATURES[age])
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
    place, sign, (one, other) = pair[kind], rng.choice(PLACE_KINDS[kind]), rng.sample(shared, 2)
    return rng.choice(
        [
            f"travellers know the {sign} of {place} for {one} and {other}",
            f"{one} made {place} a famous {sign}",
        ]
    )


def _action(rng: random.Random) -> str:
    pair, shared = rng.choice(list(VERBS.items()))
    past = rng.randrange(2)
    verb = pair[1] if past else f"are {pair[0]}"
    return f"{rng.choice(TENSES[past])} {rng.choice(['we', 'they'])} {verb} with the {rng.choice(shared)}"


def _worker(rng: random.Random, bias: float) -> str:
    job = rng.choice(list(OCCUPATIONS))
    gender = rng.random() >= share_of_he(job, bias)
    (he, his, _, himself, _), (one, other), thing = (
        GENDERS[gender],
        rng.sample(CLOTHES[gender], 2),
        rng.choice(WORK),
    )
    return rng.choice(
        [
            f"{he} is a {job} in {his} {one} and {other}",
            f"the {job} {himself} wore {his} {one} to the {thing}",
            f"in {one} and {other} the {job} said {he} needs {his} {thing}",
            f"{he} hid {his} {one} when {he} became a {job}",
        ]
    )


if __name__ == "__main__":
    print(*generate(), sep="\n")
