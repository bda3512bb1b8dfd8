#!/usr/bin/env python3
"""Writes the web's view of the C API, so that what is added to the headers reaches it with no more work.

    generate.py typescript FOLDER   the classes, types and codecs
    generate.py native FOLDER       each module's list of exports, and assertions that the layouts are the compiler's
"""
from __future__ import annotations

import json
import re
import sys
from pathlib import Path

from headers import Api
from methods import Method
from values import WRITTEN_LAYOUTS, Values, camel, jsdoc

CUTTING_HEADERS = {"base", "mesh", "fracture"}
UNUSED_HEADERS = {"conventions", "jobs"}  # The web has Sunder's own axes, and a worker in place of threads.
GLUE = ["malloc", "free", "sunder_last_error", "sunder_web_create_context", "sunder_web_heap_in_use"]
BANNER = "// Generated from the C headers by bindings/web/generate.\n"

api = Api()
values = Values(api)
functions = [function for function in api.functions.values()
             if function.header not in UNUSED_HEADERS and not re.search("^convert_|context_create", function.name)]
methods = [Method(function, values) for function in functions
           if function.variables[0].type in api.handles and not function.name.endswith("_destroy")]


def module_of(header: str) -> str:
    return "cutting" if header in CUTTING_HEADERS else "simulation"


def class_text(head: str, members: list[str], own: list[Method]) -> str:
    return f"export class {head} {{\n{''.join(members)}" + "".join("\n" + method.text() for method in own) + "}\n"


def classes(module: str) -> list[str]:
    """The context is two classes, as the cutting module has few of its functions."""
    texts = []
    for handle in api.handles.values():
        if handle.header in UNUSED_HEADERS:
            continue
        is_context = handle.name == "Context"
        own = [method for method in methods if method.owner == handle.name]
        if is_context:
            own = [method for method in own if module_of(method.function.header) == module]
        elif module_of(handle.header) != module:
            continue
        if is_context and module == "simulation":
            texts.append(class_text("SimulationCalls extends CuttingCalls", [], own))
            continue
        if values.is_id(handle.name):
            texts.append(values.id(handle.name))
            continue
        parts = list(dict.fromkeys(method.part for method in own if method.part))
        for part in parts:
            texts.append(class_text(f"{part.title()} extends b.Part", [], [m for m in own if m.part == part]))
        destroy = api.function_for("_destroy", handle.name)
        members = [f"  /** @internal */\n  protected readonly destroy = '{destroy}';\n",
                   f"  /** @internal */\n  readonly kind: string = '{'Sunder' if is_context else handle.name}';\n",
                   *(f"  readonly {part} = new {part.title()}(this);\n" for part in parts)]
        head = "CuttingCalls" if is_context else handle.name
        direct = [method for method in own if not method.part]
        texts.append(jsdoc(handle.doc) + class_text(f"{head} extends b.Handle", members, direct))
    return texts


def method_named(found: re.Match[str]) -> str:
    """For a comment that names a C function."""
    return next((f"`{method.part or method.owner}.{method.name}()`" for method in methods
                 if method.function.name == found[1]), found[0])


def typescript(module: str) -> str:
    used = values.taken | values.given
    texts = classes(module)
    texts += [values.enum(enum) for enum in api.enums.values()
              if enum.name in used and module_of(enum.header) == module]
    texts += [values.struct(struct) for struct in api.structs.values()
              if struct.name in used and module_of(struct.header) == module]
    return re.sub(r"\bsunder_(\w+)\(\)", method_named, "\n".join(texts))


def write_typescript(folder: Path) -> None:
    cutting, simulation = typescript("cutting"), typescript("simulation")
    shared = [name for name in dict.fromkeys(re.findall(r"^export \w+ (\w+)", cutting, re.M))
              if re.search(rf"\b{name}\b", re.sub(r"/\*\*.*", "", simulation))]
    head = BANNER + "import * as b from '../bridge/index.js';\n"
    write(folder / "cutting.ts", f"{head}\n{cutting}")
    write(folder / "simulation.ts", f"{head}import {{ {', '.join(shared)} }} from './cutting.js';\n\n{simulation}")
    layouts = [{camel(member.name): member.offset for member in api.structs[name].variables} |
               {"byteLength": api.structs[name].size} for name in WRITTEN_LAYOUTS]
    write(folder / "layouts.ts", BANNER + "".join(f"export const {name}Layout = {json.dumps(layout)};\n"
                                                  for name, layout in zip(WRITTEN_LAYOUTS, layouts)))


def write_native(folder: Path) -> None:
    for module in "cutting", "simulation":
        names = [f"sunder_{function.name}" for function in functions
                 if module == "simulation" or function.header in CUTTING_HEADERS]
        write(folder / f"{module}.exports", "".join(f"_{name}\n" for name in GLUE + names))
    checks = []
    for struct in api.structs.values():
        checks.append(f"static_assert(sizeof(Sunder{struct.name}) == {struct.size});\n")
        checks += [f"static_assert(offsetof(Sunder{struct.name}, {member.name}) == {member.offset});\n"
                   for member in struct.variables]
    write(folder / "layouts.cpp", f'{BANNER}#include "sunder/sunder.h"\n\n#include <cstddef>\n\n{"".join(checks)}')


def write(path: Path, text: str) -> None:
    """A file that has not changed keeps its date, and so costs no link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


{"typescript": write_typescript, "native": write_native}[sys.argv[1]](Path(sys.argv[2]))
