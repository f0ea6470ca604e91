"""What is on disk, and the background jobs that put it there."""
