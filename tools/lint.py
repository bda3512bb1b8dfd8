#!/usr/bin/env python3
"""Runs clang-tidy on sources, and checks that headers stand alone. `./dev lint` calls it from the checkout's root.

    tools/lint.py BUILD_FOLDER JOBS [--whole-targets] FILE...

Most of the time for one source goes into its headers, so those of a target are linted as one batch.
"""

import argparse
import functools
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
INCLUDE_FOLDERS = [ROOT / name for name in ("include", "src", "tests", "apps", "bench", "examples", ".")]
INCLUDE_FOLDERS += [ROOT / "bindings/godot/src", ROOT / ".env-godot/interface"]
LIBRARIES = f"-idirafter{(ROOT / '.env/include').resolve()}"
BULLET = f"{LIBRARIES}/bullet"  # Its headers include each other from their own folder.
CLANG = ["clang", "-std=c++20", "-w", LIBRARIES, BULLET, *(f"-I{folder}" for folder in INCLUDE_FOLDERS)]
# A header is checked on top of the first of these whose every entry it includes anyway, which can hide nothing.
PRELUDES = [
    ["gtest/gtest.h", "sunder/core/result.h"],
    ["sunder/world/world.h"],
    ["sunder/core/math.h", "sunder/core/result.h", "span", "vector"],
    ["sunder/core/math.h"],
]


def find_header(name, beside=ROOT):
    """The path of one of the project's headers, or the name of any other."""
    paths = (folder / name for folder in (beside, *INCLUDE_FOLDERS))
    return next((path for path in paths if path.suffix == ".h" and path.is_file()), name)


@functools.cache
def included_by(file):
    names = re.findall(r'^#include ["<](.+)[">]', file.read_text(), re.MULTILINE)
    headers = {find_header(name, file.parent) for name in names}
    return headers.union(*(included_by(header) for header in headers if isinstance(header, Path)))


def read_targets(build):
    """Maps each compile command, less its files, to the sources of one target that it compiles."""
    targets = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.is_relative_to(build) or source.is_relative_to(ROOT / "tests/kept/released"):
            continue
        words = shlex.split(entry["command"])
        # Highway's files include themselves, so they cannot be in a batch.
        alone = "hwy/foreach_target.h" in included_by(source)
        target = source if alone else entry["output"].split(".dir/")[0]
        key = (target, *words[1 : words.index("-o")])
        targets[key].append(source)
    return targets


def choose_batches(targets, files, whole_targets):
    batches = {}
    for key, sources in targets.items():
        if chosen := [source for source in sources if source in files]:
            batches[key] = sources if whole_targets else chosen
    # clang-tidy sees a header only through a source.
    for header in files:
        if not any(header in included_by(source) for sources in batches.values() for source in sources):
            users = ((key, source) for key in targets for source in targets[key] if header in included_by(source))
            if user := next(users, None):
                batches[user[0]] = [*batches.get(user[0], []), user[1]]
    return batches


def tidy_commands(build, batches):
    largest_first = sorted(batches.items(), key=lambda batch: -len(batch[1]))
    for number, ((_, *flags), sources) in enumerate(largest_first):
        batch = sources[0]
        if len(sources) > 1:
            batch = build / f"batch_{number}.cpp"
            lines = (f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in sources)
            batch.write_text("".join(lines))
        yield ["clang-tidy", "--quiet", batch, "--", *flags, "-w", LIBRARIES]


@functools.cache
def precompile(build, number):
    prelude = build / f"prelude_{number}.h"
    prelude.write_text("".join(f"#include <{name}>\n" for name in PRELUDES[number]))
    output = prelude.with_suffix(".pch")
    subprocess.run([*CLANG, "-fpch-instantiate-templates", "-c", "-xc++-header", prelude, "-o", output], check=True)
    return ["-include-pch", output]


def header_commands(build, files):
    for header in sorted(file for file in files if file.suffix == ".h"):
        fitting = (n for n, names in enumerate(PRELUDES) if set(map(find_header, names)) <= included_by(header))
        number = next(fitting, None)
        prelude = [] if number is None else precompile(build, number)
        yield [*CLANG, *prelude, "-fsyntax-only", "-xc++", header]


def passes(command):
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a CMake folder that was configured with SUNDER_UNITY=OFF")
    parser.add_argument("jobs", type=int)
    parser.add_argument("--whole-targets", action="store_true", help="lint all sources of the targets of the files")
    parser.add_argument("files", type=Path, nargs="*")
    arguments = parser.parse_intermixed_args()
    build = arguments.build.resolve()
    files = {file.resolve() for file in arguments.files}

    batches = choose_batches(read_targets(build), files, arguments.whole_targets)
    commands = [*tidy_commands(build, batches), *header_commands(build, files)]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failed = list(pool.map(passes, commands)).count(False)
    print(f"Batches of sources: {len(batches)}. Headers: {len(commands) - len(batches)}. Failed: {failed}.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
