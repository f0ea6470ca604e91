"""The model: words, their vectors, queries on them, and vector files."""
