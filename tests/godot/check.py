#!/usr/bin/env python3
"""Tests the Godot add-on in a new project that has only its zip unpacked. `./dev godot test` runs it.

    tests/godot/check.py ZIP FOLDER [WORD...]

GODOT names the program. A word chooses stages by name, and tests within those that have many.
"""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

GODOT = Path(os.environ["GODOT"])
DEBIAN_ROOT = GODOT.parent / "root"  # Where tools/godot has unpacked one, if that is the Godot in use.
SETTINGS = """config_version=5
[application]
run/main_scene="res://tests/game/main.tscn"
[display]
window/size/viewport_width=128
window/size/viewport_height=128
[editor_plugins]
enabled=PackedStringArray("res://addons/check/plugin.cfg")
[physics]
3d/physics_engine="{engine}"
[rendering]
renderer/rendering_method="gl_compatibility"
"""
EXPORT = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="{template}"
"""
# What a machine with no sound card or graphics card makes Godot say.
OF_THE_MACHINE = re.compile("V-Sync|ALSA|audio driver|dummy driver|XIM|fontconfig|as `root`", re.IGNORECASE)


class Project:
    def __init__(self, archive, folder):
        self.folder = folder
        shutil.rmtree(folder, ignore_errors=True)
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(folder)
        tests = Path(__file__).parent
        shutil.copytree(tests, folder / "tests", ignore=shutil.ignore_patterns("editor", "*.py"))
        shutil.copytree(tests / "editor", folder / "addons/check")
        shutil.copy(tests.parent / "kept/version_1/wall.sunder", folder / "model.sunder")
        # The editor writes this when it first opens a project.
        (folder / ".godot").mkdir()
        (folder / ".godot/extension_list.cfg").write_text("res://addons/sunder/sunder.gdextension\n")

    def run(self, *arguments, engine="GodotPhysics3D", program=(), environment=None):
        """Fails on any error or leak that Godot prints, but for those that tests/run.gd judges itself."""
        (self.folder / "project.godot").write_text(SETTINGS.format(engine=engine))
        home = {f"XDG_{kind}_HOME": str(self.folder / ".godot/home") for kind in ("DATA", "CONFIG", "CACHE")}
        done = subprocess.run(
            [*(program or [GODOT, "--path", self.folder]), *arguments],
            env={**os.environ, **home, **(environment or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        unjudged = re.split(r"^\d+ of \d+ failed", done.stdout, flags=re.MULTILINE)[-1].splitlines()
        complaints = [line for line in unjudged if re.search("ERROR|WARNING", line) and not OF_THE_MACHINE.search(line)]
        if done.returncode != 0 or complaints:
            sys.exit(f"{done.stdout}\nGodot ended with {done.returncode}, and complained of {complaints}")
        for verdict in re.findall(r"^(?:\d+ of \d+ failed.*|.*: ok)$", done.stdout, re.MULTILINE):
            print(verdict, flush=True)


def lint(project, _words):
    project.run("--headless", "--script", "tests/lint.gd")


def nodes(project, words):
    for engine in ("GodotPhysics3D", "Jolt Physics"):
        project.run("--headless", "--fixed-fps", "60", "--script", "tests/run.gd", "--", *words, engine=engine)


def drawing(project, words):
    in_a_window = ["xvfb-run", "--auto-servernum", GODOT, "--path", project.folder, "--audio-driver", "Dummy"]
    project.run("--fixed-fps", "60", "--script", "tests/run.gd", "--", *words, program=in_a_window)


def editor(project, _words):
    project.run("--headless", "--import")  # Godot shows an extension's help only once it has cached its own.
    project.run("--headless", "--editor", "--", "--check")


def export(project, _words):
    template = DEBIAN_ROOT / "usr/bin/godot-template-release"
    (project.folder / "export_presets.cfg").write_text(EXPORT.format(template=template if template.exists() else ""))
    game = project.folder.with_name("game") / "game.x86_64"
    shutil.rmtree(game.parent, ignore_errors=True)
    game.parent.mkdir()
    project.run("--headless", "--export-release", "Linux", game)
    if not template.exists():
        project.run("--headless", "--fixed-fps", "60", program=[game])
        return
    # It runs through Debian's loader, and looks for its pack by the name of that.
    loader = shutil.copy(DEBIAN_ROOT / "usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2", game.with_suffix(""))
    through = {"GODOT_LOADER": str(loader), "GODOT_PROGRAM": str(game)}
    project.run("--headless", "--fixed-fps", "60", program=[GODOT], environment=through)


def main():
    archive, folder, *words = sys.argv[1:]
    project = Project(archive, Path(folder).resolve())
    stages = {stage.__name__: stage for stage in (lint, nodes, drawing, editor, export)}
    chosen = [word for word in words if word in stages] or (["nodes"] if words else stages)
    for name in chosen:
        print(f"Godot: {name}", flush=True)
        stages[name](project, [word for word in words if word not in stages])


if __name__ == "__main__":
    main()
