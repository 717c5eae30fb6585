"""Sizes in tokens, or words of SPIR-V. IR is counted in llvm-dis's printing, so that no layout matters."""
from __future__ import annotations

import re
import subprocess

from .cases import Case

SPIRV_MAGIC = b"\x03\x02\x23\x07"
IR_TOKEN = re.compile(r';[^\n]*|[%@!$c]?"[^"]*"|[%@!$#]?[-\w.$]+|\S')
C_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|\d[\w.]*|\w+'
    r"|<<=|>>=|->|::|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^<>=!]=|\S", re.DOTALL)


def canonical_text(case: Case, data: bytes) -> str | None:
    """A file as llvm-dis prints it (source code as it stands); None for IR that does not verify."""
    if not case.is_ir:
        return data.decode(errors="replace")
    for tool in (["llvm-dis"] if data.startswith(b"BC") else []) + ["llvm-as", "llvm-dis"]:
        step = subprocess.run([case.llvm(tool), "-o", "-"], input=data, capture_output=True)
        if step.returncode:
            return None
        data = step.stdout
    return data.decode(errors="replace").replace('source_filename = "<stdin>"\n', "")


def source_tokens(text: str) -> int:
    return sum(not token.startswith(("//", "/*")) for token in C_TOKEN.findall(text))


def count_tokens(case: Case, text: str) -> int:
    if case.is_ir:
        return sum(not token.startswith(";") for token in IR_TOKEN.findall(text))
    return source_tokens(text)


def spirv_binary(case: Case, data: bytes) -> bytes:
    """The file, assembled for the case's own target if it is text; empty if that fails."""
    if data.startswith(SPIRV_MAGIC):
        return data
    target = re.findall(r"^spirv-as (--target-env) (\S+)", case["COMMAND"])
    command = ["spirv-as-2026", *(target[0] if target else []), "-", "-o", "-"]
    return subprocess.run(command, input=data, capture_output=True).stdout


def tokens_in(case: Case, data: bytes) -> int:
    """The size of a file; 0 for IR that does not verify."""
    if case.is_spirv:
        return len(spirv_binary(case, data)) // 4
    return count_tokens(case, canonical_text(case, data) or "")


def floor_tokens(case: Case) -> int:
    floor = case.folder / ("floor.spvasm" if case.is_spirv else f"floor{case.suffix}")
    return tokens_in(case, floor.read_bytes()) if floor.exists() else 0
