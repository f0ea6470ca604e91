"""Vectors for unseen words, from fastText's table of word pieces."""

import numpy as np

SHORTEST, LONGEST = 3, 6  # letters in a piece


def piece_rows(word: str, table_size: int) -> list[int]:
    from gensim.models.fasttext import ft_ngram_hashes

    return ft_ngram_hashes(word, SHORTEST, LONGEST, table_size)


def spelled_out(word: str, table: np.ndarray) -> np.ndarray:
    """The mean of the word's pieces. Rows that no trained word uses are zero."""
    rows = piece_rows(word[:100], len(table)) if word else []
    return np.asarray(table[rows]).sum(axis=0) / max(1, len(rows))
