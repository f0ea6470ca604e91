"""What is on disk: typed items, their shelves, and bundles."""
