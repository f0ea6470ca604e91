"""Pins, methods and references: the report that a user hands in or publishes."""
