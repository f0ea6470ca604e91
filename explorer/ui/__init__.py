"""Everything that two pages share, and the server."""
