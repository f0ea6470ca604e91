"""Training with gensim. Everything that this project knows about gensim's trainer is here."""

from collections.abc import Callable, Iterator

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.training.settings import Settings


def train_gensim(
    corpus: Corpus, settings: Settings, tick: Callable[[float], None]
) -> tuple[np.ndarray, np.ndarray | None]:
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    size = corpus.vocabulary_size(settings.min_count)
    tree = settings.objective == "hierarchical-softmax"
    model = Word2Vec(
        sg=int(settings.architecture == "skip-gram"),
        hs=int(tree),
        negative=0 if tree else settings.negatives,
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=1,
        sample=settings.subsample,
        alpha=settings.learning_rate,
        seed=settings.seed,
        workers=settings.threads,
        sorted_vocab=0,
    )
    model.build_vocab_from_freq(
        dict(zip(corpus.words[:size], corpus.frequencies[:size].tolist(), strict=True))
    )
    stopped: list[BaseException] = []

    class Feed(CallbackAny2Vec):
        epoch = 0

        def __iter__(self) -> Iterator[list[str]]:
            # An exception here would hang gensim, so it is kept and raised at the end of the epoch.
            try:
                for i, sentence in enumerate(corpus.sentences()):
                    if i % 200 == 0:
                        tick((self.epoch + i / corpus.n_sentences) / settings.epochs)
                    yield sentence
            except Exception as error:
                stopped.append(error)

        def on_epoch_end(self, _: Word2Vec) -> None:
            self.epoch += 1
            if stopped:
                raise stopped[0]

    feed = Feed()
    model.train(feed, total_examples=corpus.n_sentences, epochs=settings.epochs, callbacks=[feed])
    return model.wv.vectors, None if tree else model.syn1neg
