"""The lessons: their format, the built-in ones, and students' predictions."""
