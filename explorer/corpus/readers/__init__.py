"""One module for each format. Each has `read(file, reading)`, and a line in `registry.py`."""
