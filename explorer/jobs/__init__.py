"""Background work: one class for each kind, the queue, and the workers."""
