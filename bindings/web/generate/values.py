"""The TypeScript form of each C type: its codec, the type that is taken, and the type that is given."""
from __future__ import annotations

import re
from typing import NamedTuple

from headers import Api, Declaration, Variable


class Form(NamedTuple):
    codec: str
    taken: str
    given: str
    scalar: str = ""  # If it holds nothing but numbers of one kind, their codec.


ARRAYS = {"f32": "Float32Array", "f64": "Float64Array", "u8": "Uint8Array", "u16": "Uint16Array", "u32": "Uint32Array",
          "i32": "Int32Array"}
NUMBERS = {"float": "f32", "double": "f64", "uint8_t": "u8", "uint16_t": "u16", "uint32_t": "u32", "int32_t": "i32"}

# Those whose codecs are in src/bridge.
WRITTEN = {name: Form(f"b.{codec}", "number", "number", codec) for name, codec in NUMBERS.items()} | {
    "uint64_t": Form("b.u64", "number | bigint", "bigint"),
    "Flag": Form("b.flag", "boolean", "boolean"),
    "char": Form("b.text", "string", "string"),
    "ItemId": Form("b.itemId", "number", "number"),
    "Vec2": Form("b.vec2", "b.Vec2Like", "b.Vec2", "f32"),
    "Vec3": Form("b.vec3", "b.Vec3Like", "b.Vec3", "f32"),
    "Vec4": Form("b.vec4", "b.Vec4Like", "b.Vec4", "f32"),
    "Quat": Form("b.vec4", "b.QuatLike", "b.Quat", "f32"),
    "DVec2": Form("b.dvec2", "b.Vec2Like", "b.Vec2", "f64"),
    "DVec3": Form("b.dvec3", "b.Vec3Like", "b.Vec3", "f64"),
    "Mat3": Form("b.tuple(b.f32, 9)", "ArrayLike<number>", "number[]", "f32"),
    "Mat4": Form("b.tuple(b.f32, 16)", "ArrayLike<number>", "number[]", "f32"),
    "Mesh": Form("b.mesh", "b.MeshDataLike", "b.MeshData"),
}
WRITTEN_LISTS = {
    "InstanceMove": Form("b.moves", "never", "b.Moves"),
    "BoneWeights": Form("b.boneWeights", "b.BoneWeightsLike", "b.BoneWeights"),
}
WRITTEN_LAYOUTS = ["Mesh", "MeshBuffer", "Shape", *WRITTEN_LISTS]

FLAT_STRUCTS = {"Pose", "Transform", "Line"}
RENAMED = {"Event": "WorldEvent", "Piece": "PieceInfo"}
NAMED = {"Material": "sunder_built_in_material", "CollisionProfile": "sunder_built_in_profile"}
DEFAULTS = {"Attachment": "{ part: 0xffffffff }", "Bone": "{ parent: 0xffffffff }", "Material": "'stone'",
            "Ray": "{ distance: 1000 }", "Transform": "{ scale: [1, 1, 1] }"}


def camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


def jsdoc(doc: str, indent: str = "") -> str:
    doc = re.sub(r"`(\w+)`", lambda found: f"`{camel(found[1])}`", doc).replace("SUNDER_NO_INDEX", "`NO_INDEX`")
    return f"{indent}/** {doc.replace('*/', '* /')} */\n" if doc else ""


class Values:
    """Notes which way each struct is used. One that goes both ways has a looser type, `...Like`, for input."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.taken: set[str] = set()
        self.given: set[str] = set()

    def use(self, name: str, way: set[str]) -> None:
        if name not in way and name not in WRITTEN and name not in WRITTEN_LISTS:
            way.add(name)
            for member in self.api.structs[name].variables if name in self.api.structs else []:
                self.use(member.type, way)

    def is_id(self, name: str) -> bool:
        return name in self.api.handles and not self.api.function_for("_destroy", name)

    def form(self, c_name: str) -> Form:
        name = RENAMED.get(c_name, c_name)
        if c_name in WRITTEN:
            return WRITTEN[c_name]
        if self.is_id(c_name):
            return Form("b.id", name, name)
        if c_name in self.api.handles:
            return Form(f"b.handle({name}, '{name}')", name, name)
        if c_name in self.api.enums:
            return Form(name, name, name)
        taken = name + "Like" if c_name in self.given or c_name in NAMED else name
        return Form(name, taken, name, "f32" if c_name in FLAT_STRUCTS else "")

    def items(self, c_name: str) -> Form:
        if c_name in WRITTEN_LISTS:
            return WRITTEN_LISTS[c_name]
        item = self.form(c_name)
        if not item.scalar:
            return Form(f"b.objects({item.codec})", f"readonly ({item.taken})[]", f"{item.given}[]")
        other = " | ArrayBuffer" if item.scalar == "u8" else "" if c_name in NUMBERS else f" | readonly {item.taken}[]"
        return Form(f"b.numbers({item.codec}, b.{item.scalar})", "ArrayLike<number>" + other, ARRAYS[item.scalar])

    def single(self, value: Variable) -> Form:
        """Of a variable that has no count beside it."""
        form = self.form(value.type)
        if value.type == "char":
            return form._replace(codec=f"b.shortText({value.length})") if value.length else form
        if value.length:
            return Form(f"b.tuple({form.codec}, {value.length})", "ArrayLike<number>", "number[]")
        return Form(f"b.pointer({form.codec})", form.taken, form.given + " | undefined") if value.stars else form

    def fields(self, struct: Declaration) -> list[tuple[Variable, Form]]:
        """Counts and `has_` flags become part of the field that they are for."""
        offsets = {member.name: member.offset for member in struct.variables}
        hidden, fields = {"struct_size"}, []
        for member in struct.variables:
            count, flag = member.name + "_count", "has_" + member.name
            if (struct.name, member.name) == ("Shape", "heights"):
                form = self.items("float")._replace(codec="b.heights")
            elif member.stars and (count in offsets or member.name == "indices"):
                form = self.items(member.type)
                if count not in offsets:
                    count, form = "triangle_count", form._replace(codec="b.triangles")
                form = form._replace(codec=f"b.list({form.codec}, {offsets[count] - member.offset})")
                hidden.add(count)
            else:
                form = self.single(member)
            if flag in offsets:
                codec = f"b.flagged({form.codec}, {offsets[flag] - member.offset})"
                form = Form(codec, form.taken, form.given + " | undefined")
                hidden.add(flag)
            fields.append((member, form))
        return [(member, form) for member, form in fields if member.name not in hidden]

    def struct(self, struct: Declaration) -> str:
        own, fields, text = self.form(struct.name), self.fields(struct), ""
        if struct.name in self.given or struct.name in NAMED:
            lines = [f"{jsdoc(member.doc, '  ')}  {camel(member.name)}: {form.given};\n" for member, form in fields]
            text += f"{jsdoc(struct.doc)}export interface {own.given} {{\n{''.join(lines)}}}\n"
        if struct.name in self.taken:
            lines = [f"{jsdoc(member.doc, '  ')}  {camel(member.name)}?: {form.taken};\n" for member, form in fields]
            named = struct.name in NAMED
            head = f"type {own.taken} = {self.names_of(struct.name)} |" if named else f"interface {own.taken}"
            text += f"{jsdoc(struct.doc)}export {head} {{\n{''.join(lines)}}}\n"
        layout = "".join(f"  {camel(member.name)}: [{member.offset}, {form.codec}],\n" for member, form in fields)
        init = self.api.function_for("_init", struct.name)
        options = {"init": init and repr(init), "defaults": DEFAULTS.get(struct.name),
                   "named": struct.name in NAMED and repr(NAMED[struct.name])}
        chosen = ", ".join(f"{key}: {value}" for key, value in options.items() if value)
        return (f"{text}/** @internal */\n"
                f"export const {own.codec} = b.struct<{own.given}>({struct.size}, {{\n{layout}}}, {{ {chosen} }});\n")

    def names_of(self, struct: str) -> str:
        """The built-in ones, which the comment of their function lists."""
        doc = self.api.functions[NAMED[struct].removeprefix("sunder_")].doc
        return " | ".join(map(repr, re.findall(r'"(\w+)"', doc)))

    def enum(self, enum: Declaration) -> str:
        names = [repr(member) for member in enum.members]
        custom = ["number"] if enum.name == "Channel" else []
        return (f"{jsdoc(enum.doc)}export type {enum.name} = {' | '.join(names + custom)};\n"
                f"/** @internal */\nexport const {enum.name} = b.enumeration([{', '.join(names)}]);\n")

    def id(self, name: str) -> str:
        brand = "" if name == "ObjectId" else f" & {{ readonly kind?: '{name}' }}"
        return f"/** It names one thing in one world. `0n` names nothing. */\nexport type {name} = bigint{brand};\n"
