"""For tests of worker processes."""

import os
import time


def eventually(condition):
    deadline = time.monotonic() + 120
    while (result := condition()) is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def reply_of(worker):
    return eventually(worker.poll)


def obey(subject, progress, order):
    """Runs in the worker."""
    if order == "die":
        os._exit(7)
    if order == "hang":
        progress(1)
        time.sleep(600)
    while order == "count":
        progress(1)
        time.sleep(0.01)
    subject.append(order)
    return os.getpid(), subject
