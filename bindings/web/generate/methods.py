"""Makes a method of each C function, on the class of the handle that is its first parameter."""
from __future__ import annotations

import re

from headers import Declaration, Variable
from values import Values, camel, jsdoc

NOT_REPEATABLE = {"world_shoot", "wreck_take_contacts"}  # So they cannot be called again with more room.
RENAMED = {"solid_prepare": "prepare", "solid_prepare_piece": "prepare_piece", "asset_shatter": "shatter_asset"}
MAY_BE_NULL = {"physics": ["point"], "characters": ["below"], "cables": ["fraction"],
               "CableSolver": ["fraction"], "Rig": ["root"]}  # Besides defs, which always may.
RESERVED = {"b", "in", "new", "default", "function"}  # `b` is the bridge.


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Method:
    def __init__(self, function: Declaration, values: Values) -> None:
        self.function, self.values = function, values
        self.owner = function.variables[0].type
        self.part = ""  # `panes` in `world.panes.hit()`.
        name = RENAMED.get(function.name, function.name)
        if self.owner == "World" and not name.startswith("world_"):
            self.part, _, name = name.partition("_")
        name = name.removeprefix(snake(self.owner) + "_")
        self.name = camel("create_" + name.removesuffix("_create") if name.endswith("_create") else name)

        self.inputs: list[tuple[Variable, bool]] = []  # Each with whether it is a list.
        self.output: tuple[Variable, str] | None = None  # With how it is given.
        rest = function.variables[1:]
        while rest:
            rest = rest[self.take(rest[0], rest[1].name if len(rest) > 1 else ""):]

    def take(self, param: Variable, following: str) -> int:
        """Says how many of the C parameters this one stands for."""
        counted = following == param.name + "_count"
        if param.const or not param.stars:
            self.values.use(param.type, self.values.taken)
            self.inputs.append((param, counted))
            return 1 + counted
        if self.output:
            raise SystemExit(f"sunder_{self.function.name} has two results, and a method can give only one")
        how = "list" if following == "capacity" else "changed" if counted else "one"
        how = "mesh" if param.type == "MeshBuffer" else how
        self.output = param, how
        if how != "mesh":
            self.values.use(param.type, self.values.given)
        return {"list": 3, "changed": 2}.get(how, 1)

    def is_optional(self, param: Variable, counted: bool) -> bool:
        if counted or not param.stars:
            return False
        return param.name in MAY_BE_NULL.get(self.part or self.owner, ()) or self.is_def(param)

    def is_def(self, param: Variable) -> bool:
        return param.type != "Mesh" and bool(self.values.api.function_for("_init", param.type))

    def result(self) -> tuple[str, str]:
        """The expression that reads it, and its type."""
        if not self.output:
            return "b.returnsNothing", "void"
        param, how = self.output
        if how == "mesh":
            return "b.returnsMesh", "b.MeshData"
        if how == "one":
            form = self.values.form(param.type)
            return f"b.returns({form.codec})", form.given
        items = self.values.items(param.type)
        if how == "changed":
            return f"b.returnsChanged({items.codec}, {camel(param.name)}, '{camel(param.name)}')", items.given
        return f"b.returnsList({items.codec}{', false' if self.function.name in NOT_REPEATABLE else ''})", items.given

    def text(self) -> str:
        declared, passed, trailing = [], [], not (self.output and self.output[1] == "changed")
        for param, counted in reversed(self.inputs):
            form = self.values.items(param.type) if counted else self.values.single(param)
            name, optional = camel(param.name) + "_" * (param.name in RESERVED), self.is_optional(param, counted)
            trailing = trailing and optional
            declared.insert(0, f"{name}{'?' * trailing}: {form.taken}{' | undefined' * (optional and not trailing)}")
            label = "" if self.is_def(param) else name  # Messages name a def's fields by themselves.
            passed.insert(0, f"['{label}', {f'b.list({form.codec})' if counted else form.codec}, {name}]")
        if self.output and self.output[1] == "changed":
            declared.append(f"{camel(self.output[0].name)}: {self.values.items(self.output[0].type).taken}")
        result, given = self.result()
        call = f"this{'.owner' * bool(self.part)}.call('sunder_{self.function.name}', [{', '.join(passed)}], {result})"
        return (f"{jsdoc(self.function.doc, '  ')}  {self.name}({', '.join(declared)}): {given} {{\n"
                f"    return {call};\n  }}\n")
