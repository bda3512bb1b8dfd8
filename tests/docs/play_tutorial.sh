#!/usr/bin/env bash
# usage: play_tutorial.sh PROGRAM
# Plays the tutorial's game on an X server of its own: it looks at the screen, and shoots at each thing. 77 means skipped.
set -euo pipefail

if [ $# -eq 1 ]; then
    for program in xvfb-run xdotool; do
        command -v $program >/dev/null || { echo "SKIPPED: $program is not installed" && exit 77; }
    done
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    unset WAYLAND_DISPLAY XDG_SESSION_TYPE
    xvfb-run --auto-servernum --server-args="-screen 0 960x540x24 -fbdir $folder" "$0" "$1" "$folder"
    exit
fi

log=$2/log
screen=$2/Xvfb_screen0
"$1" >"$log" 2>&1 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

await() {
    for _ in $(seq 600); do
        "$@" && return
        kill -0 $game 2>/dev/null || break
        sleep 0.1
    done
    echo "FAILED: $*" && cat "$log" && exit 1
}

# The screen's file ends with its pixels, as blue, green, red and a spare byte.
is_redder_than_blue() {
    local blue red
    read -r blue _ red < <(od -An -tu1 -N3 -j $(($(stat -c %s "$screen") - 4 * (960 * (540 - $2) - $1))) "$screen")
    [ "$red" -gt $((blue + 40)) ]
}

shows_sky() { ! is_redder_than_blue "$@"; }

# shoot X Y MESSAGE
shoot() {
    xdotool mousemove "$1" "$2" click 1
    await grep -q "$3" "$log"
}

await is_redder_than_blue 480 240
await is_redder_than_blue 771 110
shoot 190 290 'Glass broke'
shoot 480 240 'The wall broke'
await shows_sky 480 240
shoot 771 103 'The rope broke'
xdotool key Escape
wait $game
