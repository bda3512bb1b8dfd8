"""Imports GLB files into Blender, and checks that it sees the nodes, materials and volumes that each file states.

    blender --background --python-exit-code 1 --python tools/check-in-blender.py -- FILE.glb...
"""

import json
import struct
import sys

import bmesh
import bpy
import numpy

# The importer of Blender 3.4 uses a name that later NumPy dropped.
numpy.bool = bool


def read_document(path):
    with open(path, "rb") as file:
        (length,) = struct.unpack("<12xI4x", file.read(20))
        return json.loads(file.read(length))


def volume_of(mesh):
    editable = bmesh.new()
    editable.from_mesh(mesh)
    volume = editable.calc_volume(signed=True)
    editable.free()
    return volume


def faults_of(node, document):
    found = bpy.data.objects.get(node["name"])
    if found is None or found.type != "MESH":
        yield "is missing"
        return
    materials = [document["materials"][part["material"]] for part in document["meshes"][node["mesh"]]["primitives"]]
    if len(found.material_slots) != len(materials):
        yield f"has {len(found.material_slots)} materials, not {len(materials)}"
    for slot, material in zip(found.material_slots, materials):
        if not slot.name.startswith(material.get("name", "")[:50]):
            yield f"has the material {slot.name}, not {material['name']}"
        images = [step.image for step in slot.material.node_tree.nodes if step.type == "TEX_IMAGE"]
        if "baseColorTexture" in material["pbrMetallicRoughness"] and not any(image.size[0] for image in images):
            yield f"has lost the texture of {slot.name}"
    stated = node.get("extras", {}).get("volume")
    if stated is not None and abs(volume_of(found.data) - stated) > 1e-3 * stated:
        yield f"has a volume of {volume_of(found.data)}, not {stated}"


def is_sound(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path, loglevel=50)
    document = read_document(path)
    nodes = [node for node in document["nodes"] if "mesh" in node]
    faults = [f"{node['name']} {fault}" for node in nodes for fault in faults_of(node, document)]
    if "animations" in document and not bpy.data.actions:
        faults.append("the animation is missing")
    print(f"{path}: {len(nodes)} meshes, {len(bpy.data.materials)} materials, {len(faults)} faults")
    for fault in faults[:10]:
        print("  " + fault)
    return not faults


if not all([is_sound(path) for path in sys.argv[sys.argv.index("--") + 1 :]]):
    sys.exit(1)
