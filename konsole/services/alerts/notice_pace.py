"""How often an account may get a mail. The pause after each grows, so that nothing can flood its contacts."""

from konsole.base.runtime import now
from konsole.base.times import HOUR, MINUTE
from konsole.models.alerts import Channel

FIRST_PAUSE, FACTOR, LONGEST_PAUSE = MINUTE, 3, 6 * HOUR
# After this long with no mail, the pauses start again from the first.
FORGOTTEN_AFTER = 12 * HOUR


def lengthen(channel: Channel) -> None:
    """Call it when a mail has been sent, before `last_sent_at` is set."""
    recent = channel.last_sent_at and channel.last_sent_at > now() - FORGOTTEN_AFTER
    channel.pause = min(channel.pause * FACTOR, LONGEST_PAUSE) if recent else FIRST_PAUSE


def paused_until(channel: Channel) -> float:
    return (channel.last_sent_at or 0) + channel.pause
