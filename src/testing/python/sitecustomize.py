"""Python runs this before a program whose pauses are skipped. A long sleep is no pause for a reader, and stays."""

import time

LONGEST_PAUSE = 3
sleep = time.sleep


def skip_pause(seconds: float) -> None:
    sleep(seconds if seconds > LONGEST_PAUSE else 0)


setattr(time, "sleep", skip_pause)  # noqa: B010
