"""A column of times to UTC, settling zone and day/month order from the file's own evidence."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from coding.errors import InputError
from coding.formats.dates import Written, parse_time
from coding.formats.ids import MISSING, time_in_id
from coding.formats.records import ReadOptions

Warn = Callable[[str, str], None]  # the subject, on which one warning is enough, and the message

_ZONE_STEP = 15 * 60
_FARTHEST_ZONE = 14 * 3600
_SAME_DAY = timedelta(hours=38)
# Mastodon's and Weibo's ids look like Twitter's of 2010 and 2011.
_FIRST_SURE_ID_TIME = datetime.fromisoformat("2012-01-01")
_PLAIN_UTC = re.compile(r"(?:20\d\d-\d\d-\d\dT[\d:.]{8,15}Z\n)*")


def read_zone(name: str) -> tzinfo:
    name = name.strip().replace("−", "-")
    if offset := re.fullmatch(r"(?:UTC|GMT)? ?([+-]?)(0?\d|1[0-4])(?::?([0-5]\d))?", name, re.I):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    known = {zone.lower(): zone for zone in available_timezones()}
    if key := known.get(name.lower().replace(" ", "_")):
        return ZoneInfo(key)
    raise InputError(
        f"“{name}” is not a known time zone. Give a name such as Europe/Brussels, "
        "or an offset such as +02:00."
    )


class TimeReader:
    """Reads the times of one file, batch after batch.

    `look_ahead` gives the line and time cell of every row. It is called only if neither the
    first batch nor the ids show the order of day and month.
    """

    def __init__(
        self, options: ReadOptions, look_ahead: Callable[[], Iterable[tuple[int, str]]], warn: Warn
    ) -> None:
        self._zone = read_zone(options.time_zone) if options.time_zone else None
        self._chosen_order = self._day_first = options.day_first
        self._look_ahead, self._warn = look_ahead, warn
        self._offset: timedelta | None = None  # the latest that an id has shown
        self._examples: dict[bool, str] = {}  # of dates that can be read in one order only
        self._order_was_needed = False

    def read(
        self, lines: Sequence[int], cells: Sequence[str], ids: Sequence[str]
    ) -> list[datetime | None]:
        """Return a time for each cell, or None where it is empty or cannot be read."""
        if _PLAIN_UTC.fullmatch("\n".join(cells) + "\n"):
            try:
                return [datetime.fromisoformat(cell[:-1]) for cell in cells]
            except ValueError:
                pass
        times = [None if cell in MISSING else parse_time(cell) for cell in cells]
        id_times = [
            time_in_id(source_id) if time and (time.offset is None or time.swapped) else None
            for time, source_id in zip(times, ids, strict=True)
        ]
        if any(time and time.day_first is not None for time in times):
            times = self._order_days(lines, cells, times, id_times)
        offsets = self._offsets_shown(times, id_times)
        return [
            time and self._to_utc(time, offset, id_time)
            for time, offset, id_time in zip(times, offsets, id_times, strict=True)
        ]

    def fill_from_ids(self, times: list[datetime | None], ids: Sequence[str]) -> None:
        now = datetime.now(UTC).replace(tzinfo=None)
        for index, time in enumerate(times):
            if (
                time is None
                and (held := time_in_id(ids[index]))
                and _FIRST_SURE_ID_TIME < held < now
            ):
                times[index] = held
                self._warn(
                    "id times", "Where a time is missing, the one in the tweet's id is used."
                )

    def _order_days(
        self,
        lines: Sequence[int],
        cells: Sequence[str],
        times: list[Written | None],
        id_times: list[datetime | None],
    ) -> list[Written | None]:
        if self._chosen_order is None:
            times = [
                time and _by_id(time, held) for time, held in zip(times, id_times, strict=True)
            ]
            for line, cell, time in zip(lines, cells, times, strict=True):
                self._note_order(line, cell, time)
            if open_rows := [index for index, time in enumerate(times) if time and time.swapped]:
                self._order_was_needed = True
                self._settle_order(lines[open_rows[0]], cells[open_rows[0]])
            if self._order_was_needed and len(self._examples) > 1:
                raise InputError(
                    f"The dates mix two orders: {self._examples[True]} has the day first and "
                    f"{self._examples[False]} the month. Write them as year-month-day."
                )
        return [time and self._in_order(time) for time in times]

    def _note_order(self, line: int, cell: str, time: Written | None) -> None:
        if time and time.day_first is not None and not time.swapped:
            self._examples.setdefault(time.day_first, f"“{cell}” on line {line}")

    def _settle_order(self, line: int, cell: str) -> None:
        if not self._examples:
            for later_line, later in self._look_ahead():
                self._note_order(later_line, later, parse_time(later))
                if self._examples:
                    break
            else:
                raise InputError(
                    f"The date “{cell}” on line {line} is ambiguous: nothing in the file shows "
                    "whether the day or the month comes first. Choose the day/month order."
                )
        self._day_first = next(iter(self._examples))

    def _in_order(self, time: Written) -> Written | None:
        if time.swapped:
            return time if self._day_first else time._replace(clock=time.swapped)
        contradicts = None not in (self._chosen_order, time.day_first)
        return None if contradicts and time.day_first != self._chosen_order else time

    def _offsets_shown(
        self, times: list[Written | None], id_times: list[datetime | None]
    ) -> list[timedelta | None]:
        """Find each row's distance from UTC by the true time in its id."""
        offsets = [
            _offset_between(time.clock, held) if time and held and not self._zone else None
            for time, held in zip(times, id_times, strict=True)
        ]
        shown = [offset for offset in offsets if offset is not None]
        # Ids that are not Twitter's fit a zone now and then by chance.
        if 2 * len(shown) <= len(id_times) - id_times.count(None):
            return [None] * len(times)
        self._offset = shown[0]
        if example := next(filter(None, shown), None):
            self._warn(
                "zone shown",
                f"The times name no zone. The tweet ids show them to be {timezone(example)}, "
                "so they were converted to UTC.",
            )
        return offsets

    def _to_utc(self, time: Written, shown: timedelta | None, id_time: datetime | None) -> datetime:
        if time.offset is not None:
            return time.clock - time.offset
        if not time.has_clock and id_time and abs(id_time - time.clock) < _SAME_DAY:
            return id_time
        if self._zone:
            return time.clock - (self._zone.utcoffset(time.clock) or timedelta())
        if shown is not None:
            self._offset = shown
        if self._offset is None:
            self._warn(
                "zone assumed",
                "The times name no zone, so they are taken as UTC. "
                "If they are local times, choose the time zone.",
            )
            return time.clock
        return time.clock - self._offset


def _by_id(time: Written, id_time: datetime | None) -> Written:
    if time.swapped and id_time:
        for clock, day_first in ((time.clock, True), (time.swapped, False)):
            if abs(clock - id_time) < _SAME_DAY:
                return time._replace(clock=clock, day_first=day_first, swapped=None)
    return time


def _offset_between(clock: datetime, id_time: datetime) -> timedelta | None:
    gap = (clock - id_time).total_seconds()
    offset = round(gap / _ZONE_STEP) * _ZONE_STEP
    slack = 2 if clock.second else 60  # spreadsheets drop the seconds
    fits = abs(gap - offset) <= slack and abs(offset) <= _FARTHEST_ZONE
    return timedelta(seconds=offset) if fits else None
