"""The common ways for a result to fail in the right words and still convince nobody."""
from __future__ import annotations

import re
import subprocess
from pathlib import Path

from .cases import Case

SLOPPY = ["implicit-int", "implicit-function-declaration", "return-type", "uninitialized", "int-conversion"]


def function_bodies(text: str) -> list[str]:
    return re.findall(r"^define [^\n]*\{\n(.*?)^\}", text, re.DOTALL | re.MULTILINE)


def has_unreachable_block(text: str) -> bool:
    for body in function_bodies(text):
        pieces = re.split(r'^("[^"]*"|[-\w.$]+):', body, flags=re.MULTILINE)
        blocks = dict(zip(pieces[1::2], pieces[2::2]))
        if pieces[0].strip():
            blocks = {"": pieces[0]} | blocks
        pending, seen = [next(iter(blocks))], set()
        while pending:
            if (label := pending.pop()) not in seen:
                seen.add(label)
                pending += re.findall(r'label %("[^"]*"|[-\w.$]+)', blocks.get(label, ""))
        if blocks.keys() - seen:
            return True
    return False


def has_wild_access(text: str) -> bool:
    """Whether memory is reached through null, undef or poison, directly or by way of casts and offsets."""
    for body in function_bodies(text):
        wild = ["null", "undef", "poison"]
        for line in body.splitlines() * 2:  # Twice: a definition may be printed after its use.
            pointer = rf"(?:\*|ptr|\)) (?:{'|'.join(map(re.escape, wild))})(?![-\w.$])"
            derived = rf"(?:getelementptr|bitcast|addrspacecast) .*{pointer}"
            address = rf"{pointer}(?: syncscope\S+)?(?: \w+)?|, [^,]*{derived}.*\)"
            access = rf"\b(?:load|store) .*(?:{address}), align"
            if re.search(rf"{access}|\b(?:atomicrmw|cmpxchg) [^,]*{pointer},", line):
                return True
            if definition := re.match(rf'\s*(%"[^"]*"|%\S+) = {derived}', line.split(" ptrtoint (")[0]):
                wild.append(definition[1])
    return False


def is_sloppy(case: Case, folder: Path) -> bool:
    """Whether the source in `folder` leans on this machine's files, or on clang's leniency."""
    if re.search(rb'include\s*["<]/|diagnostic\s+ignored', (folder / case["INPUT"]).read_bytes()):
        return True
    errors = [f"-Werror={warning}" for warning in SLOPPY]
    command = [*case.clang, "-fsyntax-only", "-Wsystem-headers", *errors, case["INPUT"]]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode != 0
