"""Polling, for the parts of the API server that act on a change some time after it."""

import time


def wait_for(what, condition, seconds=60):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + seconds
    pause = 0.002
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return result
