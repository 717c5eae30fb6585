"""How each reducer is set to work on a case."""
from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from .cases import ROOT, Case
from .judge import QUIET_TOOLS
from .size import canonical_text, spirv_binary


@dataclass(frozen=True)
class Launch:
    command: list[str]
    result: Path
    best_so_far: Path
    environment: dict[str, str] = field(default_factory=dict)


class Reducer(Protocol):
    name: str

    def prepare(self, case: Case, work: Path, jobs: int) -> Launch:
        """Readies `work`, which holds a copy of the case."""


@dataclass
class Reduce:
    launcher: Path = ROOT / "reduce"
    with_oracle: bool = False
    name = "reduce"

    def build(self) -> None:
        """The launcher builds and makes its class archive on first use, which is not to be timed."""
        subprocess.run([self.launcher, "--version"], stdout=subprocess.DEVNULL, check=True,
                       env=os.environ | {"REDUCE_TRAINING": "now"})

    def prepare(self, case: Case, work: Path, jobs: int) -> Launch:
        result = work / f"result{case.suffix}"
        # The peers leave the command line alone, so the comparison does too.
        command = [str(self.launcher), case["INPUT"], "--command", case["COMMAND"], "--keep-command",
                   "-j", str(jobs), "-o", str(result), "--out-dir", "bundle"]
        if case["MATCH"] and self.with_oracle:
            command += ["--oracle", case["MATCH"]]
        if case["TIMEOUT"]:
            command += ["--timeout", case["TIMEOUT"]]
        return Launch(command, result, work / "bundle" / f"reduced{case.suffix}")


class LlvmReduce:
    """llvm-reduce of the case's own LLVM version, with every flag that makes it faster."""
    name = "llvm-reduce"

    def prepare(self, case: Case, work: Path, jobs: int) -> Launch:
        tool = case.llvm("llvm-reduce")
        offered = subprocess.run([tool, "--help-hidden"], capture_output=True, text=True).stdout
        wanted = ["--skip-verify-interesting-after-counting-chunks", "--max-pass-iterations=5"]
        if case["INPUT"].endswith(".bc"):
            wanted.append("--write-tmp-files-as-bitcode")
        flags = [flag for flag in wanted if flag.split("=")[0] in offered]
        gets_bitcode = "--write-tmp-files-as-bitcode" in flags
        test = write_test(case, work, 'f=$1; case $f in /*) ;; *) f=$PWD/$f;; esac\n'
                                      'mkdir -p "$TMPDIR/$$"; cd "$TMPDIR/$$" || exit 1\n'
                                      + (case.check("$f") if gets_bitcode else check_text(case)))
        command = [tool, f"--test={test}", "-j", str(jobs), *flags, case["INPUT"], "-o", "result.ll"]
        return Launch(command, work / "result.ll", work / "result.ll", QUIET_TOOLS)


class CVise:
    """C-Vise, on one file of text: source with its headers inlined, or disassembled IR."""
    name = "C-Vise"

    def prepare(self, case: Case, work: Path, jobs: int) -> Launch:
        text = work / f"input{case.suffix}"
        if case.is_ir:
            text.write_text(canonical_text(case, (work / case["INPUT"]).read_bytes()) or "")
        elif len(list(work.iterdir())) > 1:
            preprocess = [*case.clang, "-E", "-P", "-cl-no-stdinc", case["INPUT"]]
            text.write_bytes(subprocess.check_output(preprocess, cwd=work))
        test = write_test(case, work, f"f={text.name}\n{check_text(case)}")
        flags = ["--not-c"] if case.is_ir else []
        command = ["cvise", "-n", str(jobs), "--tidy", *flags, str(test), text.name]
        return Launch(command, text, text, QUIET_TOOLS)


class SpirvReduce:
    """spirv-reduce, which takes valid binaries only, and has one job."""
    name = "spirv-reduce"

    def prepare(self, case: Case, work: Path, jobs: int) -> Launch:
        (work / "start.spv").write_bytes(spirv_binary(case, (work / case["INPUT"]).read_bytes()))
        as_input = 'cp "$1" c.spv' if case.suffix == ".spv" else 'spirv-dis "$1" -o c.spvasm'
        guard = f" && {case['GUARD']}" if case["GUARD"] else ""
        keep = 'cp "$1" result.spv'  # It writes no result if it crashes or is stopped.
        test = write_test(case, work, f"{as_input}\n{case.check('c' + case.suffix)}{guard} && {keep}")
        command = ["spirv-reduce-2026", "--step-limit=100000", "start.spv", "-o", "end.spv", "--", str(test)]
        return Launch(command, work / "result.spv", work / "result.spv", QUIET_TOOLS)


def best_peer(case: Case) -> Reducer:
    if case.is_spirv:
        return SpirvReduce()
    if case.is_ir:
        return LlvmReduce()
    return CVise()


def check_text(case: Case) -> str:
    """The case's check of the text in `$f`, which is assembled first if the tool reads bitcode."""
    if not case["INPUT"].endswith(".bc"):
        return case.check("$f")
    assemble = f'grep -v uselistorder "$f" | {case.llvm("llvm-as")} -o c.bc || exit 1'
    return f'{assemble}\n{case.check("c.bc")}'


def write_test(case: Case, work: Path, body: str) -> Path:
    limit = "ulimit -t 3\n" if "clspv" in case["COMMAND"] else ""  # clspv often loops for ever.
    test = work / "test.sh"
    test.write_text(f"#!/bin/sh\n{limit}{body}\n")
    test.chmod(0o755)
    return test
