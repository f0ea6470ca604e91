"""Plain functions from a model to a table: maps, axes, stability and evaluation."""
