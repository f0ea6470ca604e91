"""Where a model came from, as one line and as a methods paragraph."""

from dataclasses import replace
from importlib.metadata import version as installed_version

from explorer.corpus.catalogue import catalogue
from explorer.corpus.halves import BLOCKS, has_enough_documents
from explorer.corpus.options import ReadOptions
from explorer.library.library import Library
from explorer.library.manifests import ModelManifest
from explorer.library.shelf import Item
from explorer.library.storage import derivation_in
from explorer.phrasing import counted, listed, quoted
from explorer.training.pooling import takes_off_outputs
from explorer.training.record import StartRecord, TrainingRecord
from explorer.training.replicas import replica_settings
from explorer.training.settings import SETTINGS, Settings
from explorer.vectors.derivation import AXIS_METHODS, Derivation, Original, Removal
from explorer.vectors.model import SIDES_IN_WORDS, Model

_CAUTIOUS_INTERVAL = (
    "the score ± t(0.975, n) times the root mean square distance of the n retrainings' scores from it, "
    "cut off at the least and the most that the score can be"
)
_PAIRED_ERROR = (
    "Its standard error is the root mean square of half the difference within each pair, with Student's t. A word's "
    "lean also borrows from words of like frequency, and discounts the training noise that the mean removes."
)


def as_original(library: Library, item: Item[ModelManifest]) -> Original:
    """What a model that is made from this one should remember of it."""
    corpus = library.corpora.get(item.manifest.corpus)
    if corpus is None:
        return Original(item.id, item.name, sample=item.manifest.sample)
    return Original(item.id, item.name, corpus.name, corpus.manifest.part_of, corpus.manifest.sample)


def origin(library: Library, item: Item[ModelManifest]) -> str:
    """A phrase such as: Skip-gram on “Kingdom”. It reads manifests only, so a long list of models stays quick."""
    derivation = derivation_in(item.manifest)
    if derivation is None:
        line = _first_origin(item.manifest.training, as_original(library, item))
        earlier = library.models.find(item.manifest.retrained_from)
        return f"{line}, retrained from {quoted(earlier.name)}" if earlier else line
    original = _original_of(library, item, derivation)
    removed = " or ".join(removal.name for removal in derivation.removals)
    if not original.name and not derivation.record:
        return f"made from another model, without {removed}"
    details = _first_origin(derivation.record, original)
    if derivation.side not in ("pooled", "single"):
        details += f"; {SIDES_IN_WORDS[derivation.side]}"
    return f"made from {_named(original)} ({details}), without {removed}"


def _first_origin(training: TrainingRecord | None, original: Original) -> str:
    if training:
        architecture = SETTINGS["architecture"].choices[training.settings.architecture]
        corpus = quoted(original.corpus) if original.corpus else "a corpus that is not in the library"
        if training.start:
            return f"{architecture} on {corpus}, started from {training.start.in_words}"
        return f"{architecture} on {corpus}"
    how = "downloaded" if original.sample else "imported"
    return f"{how}, so no passages or intervals"


def _original_of(library: Library, item: Item[ModelManifest], derivation: Derivation) -> Original:
    """Under its present name, if the library still has it."""
    original = derivation.original
    if not original.name:  # it was made outside a library, so only its corpus is known
        return replace(as_original(library, item), id="", name="")
    found = library.models.find(original.id)
    return replace(original, name=found.name) if found else original


def _named(original: Original) -> str:
    return quoted(original.name) if original.name else "another model"


def vectors_used(item: Item[ModelManifest], side: str) -> list[str]:
    """For a result's method. A model that was imported or derived has no choice of vectors."""
    if item.manifest.training is None:
        return []
    return [f"The analysis of {quoted(item.name)} used {SIDES_IN_WORDS[side]}."]


def describe(library: Library, id: str) -> str:
    item = library.models.item(id)
    model = library.model(id)
    version = item.stamp.version
    if model.derivation:
        original = _original_of(library, item, model.derivation)
        sentences = _derived(item, model.derivation, original)
    elif model.record:
        subject = f"The model {quoted(item.name)}"
        sentences = _trained(subject, model.record, as_original(library, item), version)
    else:
        source = _source(item.manifest.sample)
        subject = f"The vectors {quoted(item.name)}"
        if source:
            subject += f", from {source},"
        sentences = [f"{subject} hold {_size(item)}, and were examined in Word2Vec Explorer {version}."]
        sentences += model.notes
    if model.replicas:
        sentences += _stability(model, model.original_record)
    return " ".join(filter(None, sentences))


def describe_unstored(model: Model) -> str:
    """As `describe`, for a model that is in no library."""
    version = installed_version("word2vec-explorer")
    sentences = [f"The vectors were examined in Word2Vec Explorer {version}.", *model.notes]
    if model.record:
        sentences = _trained("The model", model.record, Original("", ""), version)
    if model.replicas:
        sentences += _stability(model, model.original_record)
    return " ".join(filter(None, sentences))


def _size(item: Item[ModelManifest]) -> str:
    return f"{counted(item.manifest.words, 'word')} in {counted(item.manifest.dimensions, 'dimension')}"


def _source(sample: str) -> str:
    entry = catalogue().get(sample)
    return entry.source if entry else ""


def _derived(item: Item[ModelManifest], derivation: Derivation, original: Original) -> list[str]:
    version = item.stamp.version
    source = _named(original)
    if derivation.record:
        source = f"{SIDES_IN_WORDS[derivation.side]} of {source}"
    sentences = [f"The model {quoted(item.name)} ({_size(item)}) was made from {source}."]
    sentences += map(removal_in_words, derivation.removals)
    if derivation.record:
        return sentences + _trained("The original", derivation.record, original, version)
    if original.name and original.sample:
        sentences.append(f"The original is from {_source(original.sample)}.")
    elif original.name:
        sentences.append("The original was imported.")
    else:
        sentences.append("How the original was made is not recorded.")
    return [*sentences, f"The vectors were examined in Word2Vec Explorer {version}."]


def removal_in_words(removal: Removal) -> str:
    how = removal.how
    if removal.method == "hard":
        how += " (Bolukbasi et al. 2016)"
    if removal.axis_method is None:
        return f"The direction {removal.name} was removed by {how}."
    pairs = "; ".join(" – ".join(pair) for pair in removal.pairs)
    return (
        f"The direction {removal.name} was removed by {how}: "
        f"the {AXIS_METHODS[removal.axis_method]} of the differences between unit vectors for {pairs}."
    )


def _trained(subject: str, training: TrainingRecord, original: Original, version: str) -> list[str]:
    corpus = quoted(original.corpus) if original.corpus else "a corpus"
    source = _source(original.sample)
    size = f"{counted(training.corpus_documents, 'document')}, {counted(training.corpus_words, 'word')}"
    sentences = [
        f"{subject} was trained on {corpus} ({size}; SHA-256 {training.corpus_hash[:12]}).",
        f"Source of the text: {source}." if source else "",
        original.part_of,
        _preprocessing(training.reading),
        f"{_settings(training.settings)}, in Word2Vec Explorer {version} with {training.software}.",
    ]
    if training.start:
        sentences.append(_start_in_words(training.start))
    held_out = len(training.held_out_sentences)
    if held_out:
        sentences.append(f"{counted(held_out, 'sentence was', 'sentences were')} held out.")
    if training.overfitting_from is not None:
        sentences.append(
            f"The held-out loss rose after epoch {training.overfitting_from}, a sign of overfitting."
        )
    if training.repeatable:
        sentences.append("The run is exactly repeatable on the same kind of processor.")
    else:
        sentences.append("With several threads, the run is not exactly repeatable.")
    return sentences


def _start_in_words(start: StartRecord) -> str:
    origin = f"{start.in_words}, from {start.source}" if start.source else start.in_words
    return (
        f"It started from {origin}: the {counted(start.words, 'word')} that those vectors had began as their centred "
        f"vectors at length {start.length:g}, and any others at random, in each retraining too."
    )


def _settings(settings: Settings) -> str:
    architecture = "CBOW" if settings.architecture == "cbow" else "skip-gram"
    objective = SETTINGS["objective"].choices[settings.objective].lower()
    if settings.objective == "negative-sampling":
        objective += f" with {settings.negatives} negatives"
    method = f"{architecture} and {objective} (Mikolov et al. 2013)"
    if settings.subwords:
        method += ", with fastText subwords (Bojanowski et al. 2017)"
    return (
        f"Training used {method}: {settings.dimensions} dimensions, window {settings.window}, "
        f"minimum count {settings.min_count}, subsampling {settings.subsample:g}, "
        f"{counted(settings.epochs, 'epoch')}, learning rate {settings.learning_rate:g} "
        f"and seed {settings.seed}, on {counted(settings.threads, 'thread')}"
    )


def _stability(model: Model, training: TrainingRecord | None) -> list[str]:
    count = len(model.replicas)
    if not model.is_paired:
        by_document = model.corpus is None or has_enough_documents(model.corpus)
        units = "documents" if by_document else f"{BLOCKS} contiguous blocks of text"
        sentences = [
            f"Stability comes from {count} retrainings on random halves of the {units}.",
            f"A 95% interval is {_CAUTIOUS_INTERVAL}.",
        ]
    else:
        sentences = [f"Stability comes from {count} retrainings, {_halves(model)}{_schedule(training)}."]
        if model.is_pooled:
            sentences += [_pooling(training), _paired_interval(model)]
        sentences.append(f"For a single run's vectors, a 95% interval is {_CAUTIOUS_INTERVAL}.")
    if model.derivation:
        sentences.append(
            "The retrainings are the original's, each with its own estimate of the direction removed."
        )
    return sentences


def _paired_interval(model: Model) -> str:
    steps = "centring"
    if model.start is None:
        steps += " and weighting its principal directions by the fourth root of their variance"
    return f"For them, a score with an interval is the mean of the retrainings' scores, each after {steps}. {_PAIRED_ERROR}"


def _halves(model: Model) -> str:
    if model.together:
        units = f"whole groups of documents with the same {quoted(model.together)}"
    elif model.corpus is None or has_enough_documents(model.corpus):
        units = "whole neighbouring documents"
    else:
        units = "contiguous text"
    return f"in pairs on opposite random halves of up to {BLOCKS} blocks of {units}"


def _schedule(training: TrainingRecord | None) -> str:
    if training is None:
        return ""
    settings = replica_settings(training.settings)
    return f", for {counted(settings.epochs, 'epoch')} at learning rate {settings.learning_rate:.3g}"


def _pooling(training: TrainingRecord | None) -> str:
    vectors = "centred unit vectors"
    if training and takes_off_outputs(training):
        vectors = "centred unit input vectors, less 0.15 times the output vectors"
    return (
        f"The pooled vectors average the single run's and the retrainings' {vectors}, after orthogonal Procrustes "
        "alignment, with less weight where a retraining saw a word seldom."
    )


def _preprocessing(options: ReadOptions) -> str:
    steps = ["case was kept" if options.keep_case else "words were lower-cased"]
    if options.numbers == "merge":
        steps.append("numbers were merged into one word")
    elif options.numbers == "drop":
        steps.append("numbers were removed")
    if options.stop_words:
        steps.append(f"stop words were removed ({listed(options.stop_words, 8)})")
    else:
        steps.append("no stop words were removed")
    if options.drop_duplicates:
        steps.append("duplicate documents were dropped")
    if options.lemmas:
        steps.append("lemmas were read where the files gave them")
    if options.drop_repeated_lines:
        steps.append("lines that most documents repeat were dropped")
    if options.drop_markup:
        steps.append("markup was removed")
    if options.join_phrases:
        steps.append("frequent phrases were joined")
    splitter = "ICU and Sudachi" if options.sudachi else "ICU"
    return (
        f"Text was normalised (NFKC) and split into sentences and words with {splitter}; {'; '.join(steps)}."
    )
