"""The server around the pages: how it starts, whom it answers, and what all visitors share."""
