import os
import subprocess
import sys
from dataclasses import astuple

import numpy as np
import pytest
from gensim.models import Word2Vec

from explorer.training import kernels, processor, textbook
from explorer.training.defaults import settings_for
from explorer.training.examples import Sampler
from explorer.training.huffman import huffman_paths
from explorer.training.layout import layout
from explorer.training.loss import mean_loss
from explorer.training.workspace import Matrix, Method

EVERY_KIND = [
    (a, o) for a in ("skip-gram", "cbow") for o in ("negative-sampling", "hierarchical-softmax", "softmax")
]


def by_the_textbook(W, W_out, examples, settings, paths, rate):
    """Each group's examples from the same weights, with their changes added up. Also the losses."""
    words, windows, starts, targets, _, group = examples
    losses = []
    for g in range(len(starts) - 1):
        steps = []
        for p in range(g * group, min(len(words), (g + 1) * group)):
            context = [words[q] for q in range(*windows[p]) if q != p]
            negatives = [n for n in targets[starts[g] + group : starts[g + 1]] if n != words[p]]
            options = {"objective": settings.objective, "rate": rate, "negatives": negatives, "paths": paths}
            predictors = [context] if settings.architecture == "cbow" else [[word] for word in context]
            for inputs in predictors:
                steps.append(textbook.step(W, W_out, inputs, words[p], **options))
        W = W + sum(s.input_change for s in steps)
        W_out = W_out + sum(s.output_change for s in steps)
        losses += [s.loss for s in steps]
    return W, W_out, losses


def prepared(corpus, architecture, objective, dimensions, negatives=5):
    settings = settings_for(
        corpus, architecture=architecture, objective=objective, dimensions=dimensions, negatives=negatives
    )
    paths = huffman_paths(corpus.frequencies) if objective == "hierarchical-softmax" else None
    # Sentences in which no word recurs: the kernel updates a recurring word twice in turn, not twice at once.
    examples = Sampler(corpus, settings, paths).draw(np.array([2, 9], np.int32), 3)
    matrices = np.zeros((2, len(corpus.words), layout(dimensions)[0]), np.float32)
    matrices[..., :dimensions] = np.random.default_rng(0).normal(
        0, dimensions**-0.35, matrices[..., :dimensions].shape
    )
    return settings, paths, examples, matrices


@pytest.mark.parametrize(("architecture", "objective"), EVERY_KIND)
@pytest.mark.parametrize(
    ("dimensions", "negatives"), [(100, 5), (97, 1), (300, 15), (1, 5), (50, 6), (129, 5)]
)
def test_the_kernel_does_what_the_textbook_does(pets, architecture, objective, dimensions, negatives):
    settings, paths, examples, (W, W_out) = prepared(pets, architecture, objective, dimensions, negatives)
    before = W.copy()
    expected = by_the_textbook(W.astype(float), W_out.astype(float), examples, settings, paths, 0.02)
    method = Method(cbow=architecture == "cbow", softmax=objective == "softmax", rate=0.02)
    _, shape = layout(dimensions)
    kernels.learn(Matrix(W, W[:0]), Matrix(W_out, W_out[:0]), examples, method, shape)
    assert np.abs(W - before).max() > 1e-3
    np.testing.assert_allclose(W, expected[0], atol=2e-5)
    np.testing.assert_allclose(W_out, expected[1], atol=2e-5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [name for name, kind in processor.KINDS.items() if astuple(kind)[1:] != astuple(processor.VECTORS)[1:]],
)
def test_the_kernel_is_right_at_every_other_width(kind):
    environment = os.environ | {processor.OVERRIDE: kind}
    if kind == "plain":
        environment["NUMBA_CPU_NAME"] = "generic"
    tests = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-n0",
        __file__,
        "-k",
        "textbook_does and (100-5 or 300-15 and negative)",
    ]
    result = subprocess.run(tests, env=environment, capture_output=True, text=True)
    assert "8 passed" in result.stdout, result.stdout


@pytest.mark.parametrize(
    ("machine", "features", "name"),
    [
        ("x86_64", {"avx", "avx2", "avx512f"}, "avx512"),
        ("AMD64", {"avx", "avx2"}, "avx2"),
        ("arm64", {"neon"}, "neon"),
        ("x86_64", {"sse2"}, "plain"),
    ],
)
def test_the_width_follows_the_processor(machine, features, name):
    assert processor.vectors_for(machine, features).name == name


@pytest.mark.parametrize(("architecture", "objective"), EVERY_KIND)
def test_the_loss_is_the_textbooks(pets, architecture, objective):
    settings, paths, examples, (W, W_out) = prepared(pets, architecture, objective, 12)
    losses = by_the_textbook(W, W_out, examples, settings, paths, 0)[2]
    assert mean_loss(W[:, :12], W_out[:, :12], examples, settings) == pytest.approx(np.mean(losses), rel=1e-5)


def test_examples_follow_word2vecs_distributions(lee):
    settings = settings_for(lee, subsample=1e-3, window=5, min_count=5)
    size = lee.vocabulary_size(5)
    sentences = np.tile(np.arange(lee.n_sentences, dtype=np.int32), 20)
    words, windows, _, targets, _, group = Sampler(lee, settings, None).draw(sentences, 1)

    gensim = Word2Vec(min_count=5, sample=1e-3)
    gensim.build_vocab_from_freq(lee.counts)
    keep = [gensim.wv.get_vecattr(word, "sample_int") / 2**32 for word in lee.words[:20]]
    np.testing.assert_allclose(np.bincount(words)[:20] / (20 * lee.frequencies[:20]), keep, rtol=0.04)

    noise = np.bincount(targets.reshape(-1, group + 5)[:, group:].ravel(), minlength=size)
    expected = noise.sum() * lee.frequencies[:size] ** 0.75 / np.sum(lee.frequencies[:size] ** 0.75)
    assert np.mean((noise - expected) ** 2 / expected) == pytest.approx(1, abs=0.15)

    left = np.arange(len(words)) - windows[:, 0]
    right = windows[:, 1] - 1 - np.arange(len(words))
    np.testing.assert_allclose(np.bincount(np.maximum(left, right))[1:] / len(words), [0.2] * 5, atol=0.02)
