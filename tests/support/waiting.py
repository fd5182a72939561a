import time


def wait_until(condition, what="the condition", timeout=30, pause=0.02):
    """The condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return value
