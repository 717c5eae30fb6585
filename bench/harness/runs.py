"""Runs one reducer on one case, and counts its calls with a shim in front of the command's first tool."""
from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from .cases import Case
from .judge import judge
from .reducers import Reducer
from .size import canonical_text

WATCH_SECONDS = 0.02
LONGEST_REPEAT_SECONDS = 60


@dataclass(frozen=True)
class Conditions:
    jobs: int
    cap: int
    keep: Path | None = None
    watch: bool = False
    counts_calls: bool = False


@dataclass(frozen=True)
class Outcome:
    verdict: str
    tokens: int = 0
    calls: int = 0
    seconds: float = 0.0
    history: list[tuple[float, bytes]] = field(default_factory=list)

    @property
    def kept_the_bug(self) -> bool:
        return self.verdict.split(",")[0] in ("ok", "dead-block", "wild-pointer", "sloppy")


def install_shim(case: Case, shims: Path, calls: Path) -> None:
    shims.mkdir()
    shim = shims / case.counted_tool
    shim.write_text(f'#!/bin/sh\necho >>{calls}\nexec {shutil.which(case.counted_tool)} "$@"\n')
    shim.chmod(0o755)


def watch(process: subprocess.Popen[bytes], file: Path, started: float) -> list[tuple[float, bytes]]:
    """Each version of `file` while the process lives, with its time."""
    history: list[tuple[float, bytes]] = []
    while process.poll() is None:
        time.sleep(WATCH_SECONDS)
        try:
            data = file.read_bytes()
        except FileNotFoundError:
            continue
        if not history or data != history[-1][1]:
            history.append((time.monotonic() - started, data))
    return history


def measure(case: Case, reducer: Reducer, conditions: Conditions) -> Outcome:
    with tempfile.TemporaryDirectory() as root:
        work, shims, scratch, calls, log = (Path(root, n) for n in ("work", "shims", "tmp", "calls", "log"))
        case.copy_to(work)
        scratch.mkdir()
        calls.touch()
        if conditions.counts_calls:
            install_shim(case, shims, calls)
        launch = reducer.prepare(case, work, conditions.jobs)
        paths = {"PATH": f"{shims}:{os.environ['PATH']}", "TMPDIR": str(scratch)}
        command = ["timeout", "-s", "INT", "-k", "10", str(conditions.cap), *launch.command]
        started = time.monotonic()
        with log.open("w") as output:
            process = subprocess.Popen(command, cwd=work, env=os.environ | paths | launch.environment,
                                       stdin=subprocess.DEVNULL, stdout=output, stderr=output)
            history = watch(process, launch.best_so_far, started) if conditions.watch else []
            status = process.wait()
        seconds = time.monotonic() - started
        verdict, tokens = judge(case, launch.result)
        if status:
            verdict += ",capped" if seconds >= conditions.cap else f",exit-{status}"
        if conditions.keep:
            conditions.keep.mkdir(parents=True, exist_ok=True)
            kept = f"{conditions.keep / case.name}.{reducer.name}"
            shutil.copy(log, f"{kept}.log")
            if tokens and case.is_spirv:
                shutil.copy(launch.result, kept + launch.result.suffix)
            elif tokens:
                Path(kept + case.suffix).write_text(canonical_text(case, launch.result.read_bytes()) or "")
        return Outcome(verdict, tokens, calls.stat().st_size, seconds, history)


def count_and_time(case: Case, reducer: Reducer, conditions: Conditions) -> Outcome:
    """The shim is a script, which slows each call and cannot be forked, so a second run gives the time."""
    counted = measure(case, reducer, replace(conditions, counts_calls=True))
    if counted.seconds > LONGEST_REPEAT_SECONDS:
        return counted
    return replace(measure(case, reducer, conditions), calls=counted.calls)
