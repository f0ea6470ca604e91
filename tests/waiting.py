import time


def until(condition, seconds=90):
    """The first true value of the condition."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value:
            return value
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)


def ended(board, id):
    """The job, once it has an outcome."""
    until(lambda: not board.find(id).active)
    return board.find(id)
