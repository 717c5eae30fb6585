"""Sets results beside the floors and the peers'."""
from __future__ import annotations

import csv
import statistics
from dataclasses import dataclass
from typing import Iterable

from .cases import Case
from .runs import Outcome

RATIOS = ("tokens/floor", "worst/floor", "tokens/peer", "calls/peer", "time/peer")
ROW = "{:29} {:14} {:>7} {:>6} {:>6} {:>7} | {:18} {:>7} {:>6} {:>7}"
HEADER = ROW.format(*"case reduce tokens floor calls seconds peer tokens calls seconds".split())


@dataclass(frozen=True)
class Row:
    case: Case
    own: Outcome
    peer: Outcome
    floor: int

    def __str__(self) -> str:
        own, peer = self.own, self.peer
        return ROW.format(
            self.case.name, own.verdict, own.tokens, self.floor or "-", own.calls, f"{own.seconds:.1f}",
            peer.verdict, peer.tokens, peer.calls, f"{peer.seconds:.1f}" if peer.seconds else "-")


def recorded_peer(case: Case) -> Outcome:
    """The peer's figures from peers.tsv. Times are never recorded: they only count side by side."""
    table = case.folder.parent / "peers.tsv"
    for row in csv.DictReader(table.read_text().splitlines() if table.exists() else [], delimiter="\t"):
        if row["case"] == case.name:
            return Outcome(row["verdict"], int(row["tokens"]), int(row["calls"]))
    return Outcome("-")


def mean_ratio(pairs: Iterable[tuple[float, float]]) -> float | None:
    each = [ours / theirs for ours, theirs in pairs if ours and theirs]
    return statistics.geometric_mean(each) if each else None


def ratios(rows: list[Row]) -> dict[str, float]:
    """Those of RATIOS that the rows have figures for. A peer that lost the bug is out of the race."""
    races = [row for row in rows if row.peer.kept_the_bug]
    figures = (
        mean_ratio((row.own.tokens, row.floor) for row in rows),
        max((row.own.tokens / row.floor for row in rows if row.floor), default=None),
        mean_ratio((row.own.tokens, row.peer.tokens) for row in races),
        mean_ratio((row.own.calls, row.peer.calls) for row in races),
        mean_ratio((row.own.seconds, row.peer.seconds) for row in races),
    )
    return {name: figure for name, figure in zip(RATIOS, figures) if figure}
