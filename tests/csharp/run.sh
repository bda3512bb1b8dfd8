#!/usr/bin/env bash
# Builds and tests the C# binding and its example. `./dev csharp` runs it from the root, with dotnet on the path.
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
out=$PWD/build/csharp
export DOTNET_CLI_HOME=$out

# An empty folder is the only package source, so nothing is downloaded.
mkdir -p "$out/no-packages"
dotnet build tests/csharp --source "$out/no-packages" --artifacts-path "$out" --output "$out/bin" \
    --disable-build-servers --verbosity quiet -warnaserror -maxcpucount:1
cp build/src/capi/libsunder_c.so "$out/bin"

"$out/bin/Tests" "$out/layouts.c"
gcc -std=c11 -Iinclude -fsyntax-only "$out/layouts.c"
cmake -DFIRST=build/bin/example_fracture_cpp -DSECOND="$out/bin/Fracture" -P tests/capi/same_pieces.cmake
echo "The C compiler agrees with every layout, and the C# example gives the pieces of the C++ one."
