#!/usr/bin/env python3
"""Writes Generated/*.cs from the C headers. Run it after adding to them; `./dev csharp` fails until you do."""
import os
import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = sorted((HERE / "../../include/sunder/capi").glob("*.h"))
ALL_TEXT = "".join(header.read_text(encoding="utf-8") for header in HEADERS)

PLAIN = {"uint8_t": "byte", "char": "byte", "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint",
         "uint64_t": "ulong"}
HOOKS = set(re.findall(r"\(\*(\w+)\)", ALL_TEXT))
DEFS = dict(re.findall(r"(sunder_\w+_init)\(\s*(\w+)\*", ALL_TEXT))
KEYWORDS = {"object", "in", "out", "ref", "event", "fixed"}
NOT_REPEATABLE = {"sunder_world_shoot"}  # So they cannot be called once to count and again to read.


def pascal(name):
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name):
    return "@" + name if name in KEYWORDS else name[0] + pascal(name)[1:]


def cs_type(c_type):
    base = re.sub(r"const|[* ]", "", c_type)
    return ("IntPtr" if base in HOOKS else PLAIN.get(base, base)) + "*" * c_type.count("*")


def summary(comment):
    words = " ".join(re.findall(r"///<? (.*)", comment))
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return [f"/// <summary>{words}</summary>"] if words else []


def block(head, lines):
    return [head, "{", *("    " + line if line else "" for line in lines), "}"]


def parameters(text):
    return [] if text == "void" else [tuple(part.strip().rsplit(" ", 1)) for part in " ".join(text.split()).split(",")]


def declared(params):
    return ", ".join(f"{cs_type(c_type)} {camel(name)}" for c_type, name in params)


def enum(name, body):
    members = re.findall(r"(SUNDER_\w+)( = \d+)?,?( *///<.*)?", body)
    prefix = os.path.commonprefix([member[0] for member in members]).rpartition("_")[0] + "_"
    lines = []
    for member, value, comment in members:
        lines += summary(comment) + [f"{pascal(member[len(prefix):])}{value},"]
    return block(f"public enum {name} : uint", lines)


def struct(name, body):
    lines, fields = [], []
    for c_type, names, comment in re.findall(r"^ +((?:const )?\w+(?:\* const)?\**)\s+(.+?);(.*)", body, re.M):
        names = names.split(", ")
        fields += names
        if "[" in names[0]:
            kind = "fixed " + PLAIN.get(c_type, "uint")  # An array of enums can only be one of numbers.
        else:
            kind = cs_type(c_type)
        lines += summary(comment) + [f"public {kind} {', '.join(map(pascal, names))};"]
    for item, field in re.findall(r"^ +const (\w+)\* (\w+);", body, re.M):
        if field + "_count" in fields and item != "char":
            span = f"ReadOnlySpan<{cs_type(item)}>"
            member = pascal(field)
            lines.append(f"public {span} {member}Span => new {span}({member}, (int){member}Count);")
    if set(fields) <= set("xyzw"):
        values = ", ".join(f"{kind} {field}" for field in fields)
        lines.append(f"public {name}({values}) {{ {' '.join(f'{pascal(f)} = {f};' for f in fields)} }}")
    for init in (function for function, target in DEFS.items() if target == name):
        fill = f"{name} def; Api.Check(Native.{init}(&def, (uint)sizeof({name}))); return def;"
        lines.append(f"public static {name} Default {{ get {{ {fill} }} }}")
    return block(f"public unsafe struct {name}", lines)


def handle(name):
    lines = ["public ulong Bits;"]
    destroy = re.search(rf"(sunder_\w+_destroy)\({name} ", ALL_TEXT)
    if destroy:
        dispose = f"public void Dispose() => Native.{destroy[1]}(this);"
        return block(f"public struct {name} : IDisposable", lines + [dispose])
    if name != "SunderObjectId":
        for how, target, source in ("implicit", "SunderObjectId", name), ("explicit", name, "SunderObjectId"):
            lines.append(f"public static {how} operator {target}({source} id) => new {target} {{ Bits = id.Bits }};")
    return block(f"public struct {name}", lines)


class Wrapper:
    """The safe form of one function: spans for arrays, nullables for pointers, and its result as the return value."""

    def __init__(self, function, params):
        self.function, self.name = function, pascal(function[len("sunder_"):])
        self.params, self.names, self.setup, self.pins, self.arguments = [], [], [], [], []
        self.result, self.check, self.item = "void", "Check", None
        while params:
            params = params[self.take(*params[0], [name for _, name in params[1:]]):]
        for index in reversed(range(len(self.params))):
            if self.params[index].split("?")[0] not in DEFS.values() or self.params[index].startswith("SunderMesh?"):
                break
            self.params[index] += " = null"

    def take(self, c_type, c_name, following):
        """Adds one parameter, and says how many of the C ones it stands for."""
        name, item, const = camel(c_name), cs_type(c_type).rstrip("*"), c_type.startswith("const")
        pinned = name + "Pinned"
        if "*" not in c_type:
            return self.add(item, name, name)
        if c_type == "const char*":
            self.pins.append(f"fixed (byte* {pinned} = Utf8({name}))")
            return self.add("string", name, pinned)
        if following[:1] in ([c_name + "_count"], ["capacity"]):
            self.pins.append(f"fixed ({item}* {pinned} = {name})")
            self.add(f"{'ReadOnly' if const else ''}Span<{item}>", name, pinned, f"(uint){name}.Length")
            if following[0] != "capacity":
                return 2
            self.result, self.check, self.item = "int", "CheckList", item
            self.setup.append("int answer;")
            self.arguments.append("(uint*)&answer")
            return 3
        if const:
            self.setup.append(f"{item} {name}Value = {name}.GetValueOrDefault();")
            return self.add(item + "?", name, f"{name}.HasValue ? &{name}Value : null")
        if item in DEFS.values():
            self.pins.append(f"fixed ({item}* {pinned} = &{name})")
            return self.add("ref " + item, name, pinned)
        self.result = item
        self.setup.append(f"{item} answer;")
        self.arguments.append("&answer")
        return 1

    def add(self, kind, name, *arguments):
        self.params.append(f"{kind} {name}")
        self.names.append(name)
        self.arguments += arguments
        return 1

    def lines(self, comment):
        call = f"{self.check}(Native.{self.function}({', '.join(self.arguments)}));"
        head = f"public static {self.result} {self.name}({', '.join(self.params)})"
        body = self.setup + [" ".join(self.pins + [call])] + ([] if self.result == "void" else ["return answer;"])
        lines = comment + [f"{head} {{ {' '.join(body)} }}"]
        if self.item and self.function not in NOT_REPEATABLE:
            read = f"{self.name}({', '.join(self.names[:-1])}, "
            body = f"var all = new {self.item}[{read}default)]; {read}all); return all;"
            lines += comment + [f"public static {self.item}[] {self.name}({', '.join(self.params[:-1])}) {{ {body} }}"]
        return lines


DECLARATION = re.compile(r"""(?P<comment>(?:^///.*\n)*)^(?:
    typedef\ struct\ (?P<struct>\w+)\ \{(?P<fields>[\s\S]*?)\n\}
  | typedef\ uint32_t\ (?P<enum>\w+);\nenum\ \{(?P<members>[^}]*)\}
  | SUNDER_HANDLE\((?P<handle>\w+)\)
  | \#define\ SUNDER_(?P<constant>\w+)\ (?P<value>\d\w*)
  | typedef\ (?P<hook_result>\S+)\ \(\*(?P<hook>\w+)\)\((?P<hook_params>[^)]*)\)
  | SUNDER_API\ (?P<result>[\w *]+?)\s(?P<function>sunder_\w+)\((?P<params>[^)]*)\))""", re.M | re.X)


def translate(text):
    types, externs, wrappers = [], [], []
    for found in DECLARATION.finditer(text):
        comment = summary(found["comment"])
        if found["struct"]:
            types += comment + struct(found["struct"], found["fields"])
        elif found["enum"]:
            types += comment + enum(found["enum"], found["members"])
        elif found["handle"]:
            types += comment + handle(found["handle"])
        elif found["constant"]:
            externs += comment + [f"public const uint {pascal(found['constant'])} = {found['value']};"]
        elif found["hook"]:
            types += comment + ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                                f"public unsafe delegate {cs_type(found['hook_result'])} {found['hook']}"
                                f"({declared(parameters(found['hook_params']))});"]
        else:
            function, params = found["function"], parameters(found["params"])
            externs.append("[DllImport(Library, CallingConvention = CallingConvention.Cdecl)] "
                           f"public static extern {cs_type(found['result'])} {function}({declared(params)});")
            if params and not function.endswith(("_init", "_destroy")):
                wrappers += Wrapper(function, params).lines(comment)
    return (types + [""] + block("public static unsafe partial class Native", externs) + [""] +
            block("public static unsafe partial class Api", wrappers))


for source in HEADERS:
    top = [f"// <auto-generated> By generate.py, from sunder/capi/{source.name}. </auto-generated>", "using System;",
           "using System.Runtime.InteropServices;", ""]
    output = top + block("namespace Sunder", translate(source.read_text(encoding="utf-8")))
    (HERE / "Generated" / f"{pascal(source.stem)}.cs").write_text("\n".join(output) + "\n", encoding="utf-8")
