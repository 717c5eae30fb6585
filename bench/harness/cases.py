"""The cases of the corpus."""
from __future__ import annotations

import re
import shlex
import shutil
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "bench" / "corpus"


@dataclass(frozen=True)
class Case:
    folder: Path
    settings: dict[str, str]

    @staticmethod
    def load(folder: Path) -> Case:
        words = shlex.split((folder / "case.env").read_text())
        return Case(folder, dict(word.split("=", 1) for word in words))

    def __getitem__(self, key: str) -> str:
        return self.settings.get(key, "")

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_ir(self) -> bool:
        return self["INPUT"].endswith((".ll", ".bc"))

    @property
    def is_spirv(self) -> bool:
        return self["INPUT"].endswith((".spv", ".spvasm"))

    @property
    def suffix(self) -> str:
        return ".ll" if self.is_ir else Path(self["INPUT"]).suffix

    @property
    def tools(self) -> list[str]:
        return [stage.split()[0] for stage in re.split(r" (?:&&|\|) ", self["COMMAND"])]

    @property
    def counted_tool(self) -> str:
        return next(tool for tool in self.tools if not tool.startswith(("llvm-as", "spirv-as")))

    def llvm(self, tool: str) -> str:
        return f"{tool}-{self['LLVM']}"

    @property
    def clang(self) -> list[str]:
        """The case's own clang, with the flags that decide what its source means."""
        flags = [word for word in shlex.split(self["COMMAND"]) if word.startswith(("-D", "-I", "-cl-std"))]
        target = ["amdgcn-amd-amdhsa", "-nogpulib"] if "amdgcn" in self["COMMAND"] else ["spir64"]
        return [self.llvm("clang"), "-target", *target, *flags]

    def copy_to(self, folder: Path) -> None:
        answers = shutil.ignore_patterns("floor.*", "case.env", "output.txt")
        shutil.copytree(self.folder, folder, ignore=answers)

    def check(self, file: str) -> str:
        """Shell text that exits 0 when `file` fails as this case does; the output goes to ./log."""
        command = self["COMMAND"].replace("@@", file)
        if self["TIMEOUT"]:
            return f"timeout {self['TIMEOUT']} {command} >log 2>&1; [ $? = 124 ]"
        verdict = f"grep -aqE {shlex.quote(self['MATCH'])} log"
        if self["SIGNAL"]:
            verdict = f"[ $status = {128 + signal.Signals['SIG' + self['SIGNAL']]} ]"
        return f"ulimit -c 0; {{ {command}; }} >log 2>&1; status=$?; [ $status != 0 ] && {verdict}"


def select_cases(patterns: list[str], allow_skips: bool) -> list[Case]:
    """The cases in the given folders, or whose names fit the patterns. Exits if there is none to run."""
    cases = []
    for pattern in patterns or ["*"]:
        is_folder = Path(pattern, "case.env").exists()
        folders = [Path(pattern).resolve()] if is_folder else sorted(CORPUS.glob(pattern))
        for case in (Case.load(folder) for folder in folders if (folder / "case.env").exists()):
            assembler = "spirv-as" if case.is_spirv else case.llvm("llvm-as")
            missing = " ".join(tool for tool in [*case.tools, assembler] if not shutil.which(tool))
            if missing and not allow_skips:
                sys.exit(f"{case.name}: not on PATH: {missing} (--allow-skips goes on without it)")
            if missing:
                print(f"{case.name}: skipped, not on PATH: {missing}", file=sys.stderr)
            else:
                cases.append(case)
    if not cases:
        sys.exit("no case to run")
    return cases
