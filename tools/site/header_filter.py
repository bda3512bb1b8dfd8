#!/usr/bin/env python3
"""Prints a header as Doxygen must see it. The headers' comments are plain text, and stay so."""
from __future__ import annotations

import re
import sys
import textwrap
from itertools import groupby
from pathlib import Path


def escaped(prose: str) -> str:
    """Outside backticks, nothing is a command or a tag."""
    spans = prose.split("`")
    spans[::2] = [re.sub(r'[\\@<>&#%"]|--', r"\\\g<0>", span) for span in spans[::2]]
    return "`".join(spans)


def is_example(line: str) -> bool:
    return line.startswith("    ")


def opening(lines: list[str]) -> list[str]:
    """The comment that opens a file describes it. Indented lines are examples, and aligned ones keep their columns."""
    out = []
    for blank, group in groupby((line[3:] for line in lines), lambda line: not line):
        paragraph = list(group)
        if blank:
            out.append("")
        elif is_example(paragraph[0]):
            out += ["@code", *textwrap.dedent("\n".join(paragraph)).split("\n"), "@endcode"]
        elif re.match(r"\w+  ", paragraph[0]):
            out += ["@verbatim", *paragraph, "@endverbatim"]
        else:
            out += map(escaped, paragraph)
    return ["/** @file", *out, "*/"]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def with_sections(lines: list[str]) -> list[str]:
    """A plain comment heads a section. With a blank line after it, that runs to the next such comment or to the end of
    the scope. With none, it runs to the next blank line."""
    out: list[str] = []
    depth, is_short = -1, False
    for is_heading, group in groupby(lines, lambda line: re.match(r"\s*// ", line) is not None):
        block = list(group)
        if is_heading:
            title, _, rest = " ".join(line.strip()[3:] for line in block).partition(". ")
            heading = f"/** @name {escaped(title.rstrip('.'))}\n{escaped(rest)} */\n///@{{"
            out += ["///@}"] * (depth >= 0) + [heading]
            depth = indent_of(block[0])
            continue
        is_short = bool(block[0].strip())
        for line in block:
            leaves_scope = indent_of(line) < depth or line.startswith("}  // namespace")
            if depth >= 0 and (leaves_scope if line.strip() else is_short):
                out.append("///@}")
                depth = -1
            out.append(line)
    return out + ["///@}"] * (depth >= 0)


def filtered(source: str) -> str:
    # What is marked as Sunder's own is no part of the reference.
    source = re.sub(r"^ +/// For Sunder's own use.*\n( +.+\n)*", "", source, flags=re.MULTILINE)
    lines = source.split("\n")
    start = next(number for number, line in enumerate(lines) if not line.startswith("//"))
    body = [re.sub(r"(///<? )(.*)", lambda found: found[1] + escaped(found[2]), line) for line in lines[start:]]
    text = "\n".join(opening(lines[:start]) + with_sections(body))
    # C's enumerations are a fixed-size typedef with an unnamed list after it.
    text = re.sub(r"typedef uint32_t (\w+);\nenum \{", r"enum \1 : uint32_t {", text)
    return re.sub(r"typedef struct (\w+) (\{.*?\n\}) \1;", r"struct \1 \2;", text, flags=re.DOTALL)


if __name__ == "__main__":
    sys.stdout.buffer.write(filtered(Path(sys.argv[1]).read_text(encoding="utf-8")).encode())
