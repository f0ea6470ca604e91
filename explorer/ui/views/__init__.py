"""The parts of each page, named after it."""
