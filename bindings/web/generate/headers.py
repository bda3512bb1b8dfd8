"""Reads the declarations of the C API, and lays its structs out as 32-bit WebAssembly does."""
from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[3] / "include/sunder/capi"
SIZES = {"char": 1, "uint8_t": 1, "uint16_t": 2, "uint64_t": 8, "double": 8}  # Other plain types have four bytes.

DECLARATION = re.compile(r"""(?P<comment>(?:^///.*\n)*)^(?:
    typedef\ struct\ Sunder(?P<struct>\w+)\ \{(?P<fields>[\s\S]*?)\n\}
  | typedef\ uint32_t\ Sunder(?P<enum>\w+);\nenum\ \{(?P<members>[^}]*)\}
  | SUNDER_HANDLE\(Sunder(?P<handle>\w+)\)
  | SUNDER_API\ SunderStatus\s+sunder_(?P<function>\w+)\((?P<params>[^)]*)\))""", re.M | re.X)
FIELD = re.compile(r"^(?P<above>(?: +///[^<].*\n)*) +(?P<type>(?:const )?\w+(?:\* const)?\**)\s+(?P<names>.+?);"
                   r"(?P<beside>.*(?:\n +///<.*)*)", re.M)


@dataclass
class Variable:
    """A field or a parameter. `type` has no `Sunder`, `const` or stars."""
    name: str
    type: str
    stars: int
    const: bool
    length: int = 0  # Of a fixed array.
    doc: str = ""
    offset: int = 0


@dataclass
class Declaration:
    name: str
    header: str
    doc: str
    variables: list[Variable] = field(default_factory=list)  # Of a struct or function.
    members: list[str] = field(default_factory=list)  # Of an enum.
    size: int = 0
    alignment: int = 1


def prose(comment: str) -> str:
    return " ".join(re.findall(r"///<? (.*)", comment))


def variable(c_type: str, declarator: str, doc: str = "") -> Variable:
    name, _, length = declarator.rstrip("]").partition("[")
    plain = re.sub(r"const|Sunder|[* ]", "", c_type)
    return Variable(name, plain, c_type.count("*"), c_type.startswith("const"), int(length or 0), doc)


class Api:
    """Each table is in an order in which C could declare it."""

    def __init__(self) -> None:
        self.structs: dict[str, Declaration] = {}
        self.enums: dict[str, Declaration] = {}
        self.handles: dict[str, Declaration] = {}
        self.functions: dict[str, Declaration] = {}
        self.headers: list[str] = []
        for path in sorted(FOLDER.glob("*.h")):
            self.read(path.stem)

    def read(self, header: str) -> None:
        if header in self.headers:
            return
        self.headers.append(header)
        text = (FOLDER / f"{header}.h").read_text(encoding="utf-8")
        for included in re.findall(r'#include "sunder/capi/(\w+)\.h"', text):
            self.read(included)
        for found in DECLARATION.finditer(text):
            name = found["struct"] or found["enum"] or found["handle"] or found["function"]
            declared = Declaration(name, header, prose(found["comment"]))
            if found["struct"]:
                self.structs[name] = self.lay_out(declared, found["fields"])
            elif found["enum"]:
                members = re.findall(r"SUNDER_\w+", re.sub(r"///.*", "", found["members"]))
                prefix = os.path.commonprefix(members).rpartition("_")[0]
                declared.members = [member[len(prefix) + 1:].lower() for member in members]
                self.enums[name] = declared
            elif found["handle"]:
                declared.size = declared.alignment = 8
                self.handles[name] = declared
            else:
                declared.variables = [variable(*part.strip().rsplit(None, 1)) for part in found["params"].split(",")]
                self.functions[name] = declared

    def lay_out(self, struct: Declaration, body: str) -> Declaration:
        for line in FIELD.finditer(body):
            for declarator in line["names"].split(", "):
                member = variable(line["type"], declarator, prose(line["above"] + line["beside"]))
                inner = None if member.stars else self.structs.get(member.type) or self.handles.get(member.type)
                size = inner.size if inner else 4 if member.stars else SIZES.get(member.type, 4)
                alignment = inner.alignment if inner else size
                member.offset = struct.size + -struct.size % alignment
                struct.size = member.offset + size * (member.length or 1)
                struct.alignment = max(struct.alignment, alignment)
                struct.variables.append(member)
        struct.size += -struct.size % struct.alignment
        return struct

    def function_for(self, suffix: str, type_name: str) -> str | None:
        """The `_init` of a def, or the `_destroy` of a handle."""
        return next((f"sunder_{name}" for name, function in self.functions.items()
                     if name.endswith(suffix) and function.variables[0].type == type_name), None)
