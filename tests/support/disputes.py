"""A roll's file and a luck report from a log in memory, as one seat may see it."""

from support.played import LIBRARY
from tablee.games import TABLE, LogEntry
from tablee.games.library import Position
from tablee.games.reports.disputes.dice_counts import DiceCounts
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.games.reports.disputes.roll_file import collect, write
from tablee.games.reports.disputes.roll_index import Index
from tablee.games.reports.source import at_once
from tablee.projections.visibility import as_seen_by


class Reader:
    """`log` is a `Bench` or a `Log`. Without a seat, this reads a full archive."""

    def __init__(self, log, seat=None):
        self.log, self.index, self.records_read = log, Index(), 0
        self.seat = seat and log.state[TABLE].seats[seat]
        self.records = [as_seen_by(self.seat, each) if seat else each for each in log.records]
        self.end = Position(LIBRARY, log.rulebook, log.state)
        self.states = [log.rulebook.projector.initial]
        for record in log.records:
            self.index.add(LogEntry.of(record))

    def file(self, seq, language="en"):
        return write(at_once(collect(self, self.seat, seq)), language)

    async def value_of(self, model):
        return self.index

    async def read(self, after, limit):
        self.records_read += len(page := self.records[after : after + limit])
        return page

    async def position_at(self, seq, seat):
        for record in self.records[len(self.states) - 1 : seq]:
            self.states.append(self.log.rulebook.projector.replay(self.states[-1], [record]))
        return Position(LIBRARY, self.log.rulebook, self.states[seq])


def report_of(log, seat=None, records=None):
    luck, table = DiceCounts(), log.state[TABLE]
    for record in records or log.records:
        luck.add(LogEntry.of(record))
    return luck_report(luck, table, seat and table.seats[seat], "en")


def texts(lines):
    return [line["text"] for line in lines]
