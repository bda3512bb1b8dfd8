#!/usr/bin/env python3
"""Fails if a library leaves arithmetic to an inline function that a game may compile too, with other flags.

usage: shared_arithmetic.py OBJDUMP LIBRARY...    for optimised x86-64 ELF libraries
"""
import re
import subprocess
import sys
from pathlib import Path

ARITHMETIC = re.compile(r"\tv?(add|sub|mul|div|min|max|sqrt|u?comi)[sp][sd] ")
WEAK_FUNCTION = re.compile(r"\w+  w +F \S+\s+\w+ (?:\.hidden )?(.*)")
HEADERS = "\n".join(path.read_text() for path in (Path(__file__).parents[2] / "include").rglob("*.h"))


def objdump(*arguments: str) -> list[str]:
    command = [sys.argv[1], "--demangle", *arguments, *sys.argv[2:]]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def is_public(function: str) -> bool:
    name = re.sub(r"^[^(]* (?=glm::|sunder::)", "", re.sub(r"\(glm::qualifier\)", "", function).split("(")[0])
    if "operator==" in name or not name.startswith("sunder::"):
        return name.startswith("glm::")
    *owners, last = re.sub(r"<.*", "", name).split("::")[1:]
    if owners:
        return len(owners) == 1 and re.search(rf"(struct|class) {owners[0]}\b[^;]*{{", HEADERS) is not None
    return re.search(rf"^\w.* {re.escape(last)}\(.*{{$", HEADERS, re.MULTILINE) is not None


def main() -> None:
    weak = {match[1] for line in objdump("--syms") if (match := WEAK_FUNCTION.match(line))}
    function = ""
    with_arithmetic = set()
    for line in objdump("--disassemble", "--no-show-raw-insn"):
        if line.endswith(">:"):
            function = line[line.index("<") + 1 : -2]
        elif function in weak and ARITHMETIC.search(line):
            with_arithmetic.add(function)
    if not with_arithmetic:
        sys.exit("No weak function has any arithmetic, so the output of objdump was not understood.")
    if shared := sorted(filter(is_public, with_arithmetic)):
        sys.exit("Mark these SUNDER_INLINE, or move them out of the header:\n" + "\n".join(shared))


main()
