"""Gives the schema of scenes to a validator. `./dev docs` runs it, as its tools include one."""
from __future__ import annotations

import json
import re
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))
BOX = {"name": "a", "type": "body", "shape": {"box": [1, 1, 1]}}


def faults(scene: object) -> list[str]:
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(scene)]


def read_scene(path: Path) -> object:
    """Scenes may have comments."""
    string_or_comment = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    return json.loads(re.sub(string_or_comment, r"\1", path.read_text(encoding="utf-8"), flags=re.DOTALL))


class SceneSchema(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        Draft7Validator.check_schema(SCHEMA)

    def test_passes_the_examples(self) -> None:
        scenes = [*ROOT.glob("examples/scenes/*.json"), *ROOT.glob("tests/scene/**/*.json")]
        self.assertGreater(len(scenes), 20)
        for path in scenes:
            self.assertEqual(faults(read_scene(path)), [], path)

    def test_passes_the_names_that_a_scene_defines(self) -> None:
        body = {**BOX, "material": "plaster", "channel": "radar", "responses": {"radar": "ignore"}}
        cable = {"name": "b", "type": "cable", "segments": 40, "pins": [{"index": 30}]}
        scene = {"$schema": "x", "materials": {"plaster": {"density": 900}}, "channels": ["radar"]}
        self.assertEqual(faults({**scene, "objects": [body, cable]}), [])

    def test_fails_each_mistake(self) -> None:
        shot = {"at": 1, "do": "shoot", "from": [0, 0, 0]}
        self.assertEqual(faults({"objects": [BOX], "events": [shot]}), [])
        in_objects = [{"rotaton": [0, 0, 0]}, {"rays": 5}, {"shape": {"bx": 1}}, {"mass": "heavy"}, {"mass": 0},
                      {"position": [1, 2]}, {"motion": "still"}, {"type": "bodie"}, {"profile": "pwan"},
                      {"responses": {"radar": "bounce"}}, {"iterations": 1.5}, {"shape": [{"capsule": {"radius": 1}}]}]
        in_events = [{"sped": 1}, {"speed": "fast"}, {"do": "shot"}, {"do": "push"}, {"at": -1}]
        scenes = [{"duraton": 1}, {"rate": 0}, {"materials": {"plaster": {"densty": 1}}}, {"objects": [{"name": "a"}]},
                  *({"objects": [{**BOX, **keys}]} for keys in in_objects),
                  *({"events": [{**shot, **keys}]} for keys in in_events)]
        for scene in scenes:
            self.assertNotEqual(faults(scene), [], scene)


if __name__ == "__main__":
    unittest.main()
