"""The hours of each day at which a device is not to be pushed to. Times are in milliseconds."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from attrs import frozen


@frozen
class QuietHours:
    start: str
    end: str
    """Both as `22:30`, on the clocks of `zone`."""
    zone: str

    def around(self, at: int) -> tuple[int, int] | None:
        """The start and the end of the quiet period that holds this time, if one does."""
        zone, start, end = ZoneInfo(self.zone), *map(time.fromisoformat, (self.start, self.end))
        today = datetime.fromtimestamp(at / 1000, zone).date()
        for day in (today - timedelta(days=1), today):
            begins = datetime.combine(day, start, zone)
            ends = datetime.combine(day + timedelta(days=end < start), end, zone)
            period = int(begins.timestamp() * 1000), int(ends.timestamp() * 1000)
            if period[0] <= at < period[1]:
                return period
        return None
