"""Judges a result by running the failing command on it, alone in an empty folder."""
from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .cases import Case
from .nonsense import has_unreachable_block, has_wild_access, is_sloppy
from .size import canonical_text, count_tokens, spirv_binary

QUIET_TOOLS = {"LLVM_DISABLE_SYMBOLIZATION": "1"}


def succeeds(script: str, folder: Path) -> bool:
    command = ["timeout", "-s", "KILL", "30", "sh", "-c", script]
    done = subprocess.run(command, cwd=folder, env=os.environ | QUIET_TOOLS, capture_output=True)
    return done.returncode == 0


def place_as_input(case: Case, result: Path, text: str, folder: Path) -> None:
    """Puts the result in `folder`, under the input's name and in its format."""
    is_bitcode = result.read_bytes().startswith(b"BC")
    if case["INPUT"].endswith(".bc") and not is_bitcode:
        subprocess.run([case.llvm("llvm-as"), result, "-o", folder / case["INPUT"]], capture_output=True)
    elif case["INPUT"].endswith(".ll") and is_bitcode:
        (folder / case["INPUT"]).write_text(text)
    else:
        shutil.copy(result, folder / case["INPUT"])


def verdict_on(case: Case, text: str, folder: Path) -> str:
    if not succeeds(case.check(case["INPUT"]), folder):
        return "does-not-fail"
    if case["GUARD"] and not succeeds(case["GUARD"], folder):
        return "other-bug"
    if case.is_spirv:
        return "ok" if succeeds(case["VALID"].replace("@@", "whole.spv"), folder) else "invalid"
    if not case.is_ir:
        return "sloppy" if is_sloppy(case, folder) else "ok"
    if has_unreachable_block(text):
        return "dead-block"
    return "wild-pointer" if has_wild_access(text) else "ok"


def judge_spirv(case: Case, data: bytes) -> tuple[str, int]:
    binary = spirv_binary(case, data)
    if not binary:
        return "invalid", 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "whole.spv").write_bytes(binary)
        if case.suffix == ".spvasm" and data == binary:
            data = subprocess.run(["spirv-dis", "-"], input=binary, capture_output=True).stdout
        Path(folder, case["INPUT"]).write_bytes(data)
        return verdict_on(case, "", Path(folder)), len(binary) // 4


def judge(case: Case, result: Path) -> tuple[str, int]:
    """The verdict on a result, and its size in tokens."""
    if not result.is_file():
        return "no-result", 0
    if case.is_spirv:
        return judge_spirv(case, result.read_bytes())
    text = canonical_text(case, result.read_bytes())
    if text is None:
        return "invalid", 0
    with tempfile.TemporaryDirectory() as folder:
        place_as_input(case, result, text, Path(folder))
        return verdict_on(case, text, Path(folder)), count_tokens(case, text)
