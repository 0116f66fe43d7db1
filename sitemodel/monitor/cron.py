"""Cron lines as cron reads them.

APScheduler's own reading counts weekdays from Monday, and wants both day fields to match.
"""

from datetime import UTC, datetime, timedelta, tzinfo

from apscheduler.triggers.base import BaseTrigger
from cronsim import CronSim, CronSimError

from sitemodel.errors import SitemodelError

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}


class Cron(BaseTrigger):  # type: ignore[misc]
    def __init__(self, line: str, zone: tzinfo) -> None:
        self.line, self.zone = _NICKNAMES.get(line.strip().lower(), " ".join(line.split())), zone
        try:
            if len(self.line.split()) != 5:
                raise CronSimError("it needs five fields: minute, hour, day, month and weekday")
            if not self.get_next_fire_time(None, datetime.now(UTC)):
                raise CronSimError("that day never comes")
        except CronSimError as error:
            raise SitemodelError(f"{line!r} is not a cron line: {str(error).lower()}") from None

    def get_next_fire_time(self, previous: datetime | None, now: datetime) -> datetime | None:
        after = previous or now - timedelta(microseconds=1)
        found = next(CronSim(self.line, after.astimezone(self.zone)), None)
        # Times in one zone compare by the clock on the wall, which repeats an hour each autumn.
        return found.astimezone(UTC) if found else None
