"""Sizes in tokens. IR is counted in llvm-dis's own printing, so that no reducer's layout matters."""
from __future__ import annotations

import re
import subprocess

from .cases import Case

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


def count_tokens(case: Case, text: str) -> int:
    pattern, comments = (IR_TOKEN, (";",)) if case.is_ir else (C_TOKEN, ("//", "/*"))
    return sum(not token.startswith(comments) for token in pattern.findall(text))


def tokens_in(case: Case, data: bytes) -> int:
    """The size of a file; 0 for IR that does not verify."""
    return count_tokens(case, canonical_text(case, data) or "")


def floor_tokens(case: Case) -> int:
    floor = case.folder / f"floor{case.suffix}"
    return tokens_in(case, floor.read_bytes()) if floor.exists() else 0
