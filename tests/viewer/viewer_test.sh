#!/usr/bin/env bash
# usage: viewer_test.sh SUNDER CASE [ARG]
# Runs one case in an empty folder, on an X server of its own, with real mouse and key events. 77 means skipped.
set -euo pipefail

sunder=$(realpath "$1")
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
folder=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$folder"' EXIT
cd "$folder"
unset DISPLAY WAYLAND_DISPLAY XDG_SESSION_TYPE
export XDG_RUNTIME_DIR=$folder

fail() {
    echo "FAILED: $*"
    cat log 2>/dev/null
    exit 1
}

expect() { grep -qE -- "$2" "$1" || fail "$1 has no $2"; }

await() {
    for _ in $(seq 600); do
        grep -qE -- "$2" "$1" 2>/dev/null && return
        sleep 0.1
    done
    fail "$1 never had $2"
}

start_display() {
    for program in Xvfb xdotool; do
        command -v $program >/dev/null || { echo "SKIPPED: $program is not installed" && exit 77; }
    done
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 800x600x24 3>display 2>/dev/null &
    await display '[0-9]'
    DISPLAY=:$(<display)
    export DISPLAY
}

open_viewer() { open_unsaved "$@" --save saved.json --report seen.json; }

open_unsaved() {
    [ -n "${DISPLAY-}" ] || start_display
    "$sunder" view "$@" --plain --threads 1 2>log &
    viewer=$!
    window=$(timeout 60 xdotool search --sync --name '^Sunder: ') || fail "no window opened"
}

point_at() { xdotool mousemove --window "$window" "$1" "$2"; }

click_at() { point_at "$1" "$2" && xdotool click 1; }

drag() { point_at "$1" "$2" && xdotool mousedown 1 && point_at "$3" "$4" && xdotool mouseup 1; }

# A key that does nothing takes a frame to go down, and another to come up.
let_frames_pass() { xdotool key --repeat $(($1 / 2)) F1; }

# Ctrl is held until a later key, as it would not count if it were released in the frame that sees this one.
press_with_ctrl() { xdotool keydown ctrl key "$1" key F1 keyup ctrl; }

# The viewer takes input in order, so all that came before this has been done when it has gone.
close_viewer() {
    # Ctrl stays down: released in the frame that sees Q, it would not count.
    xdotool keydown ctrl key q
    wait "$viewer" || fail "the viewer ended with status $?"
}

expect_same_replay() {
    "$sunder" run saved.json --report replayed.json >/dev/null
    expect seen.json '"hash": "[0-9a-f]{16}"'
    [ "$(grep '"hash"' seen.json)" = "$(grep '"hash"' replayed.json)" ] || fail "the saved scene has another hash"
}

no_display() {
    "$sunder" view 2>log && fail "it opened"
    expect log 'no display.*sunder run --picture'
}

click_breaks_a_pane() {
    "$sunder" run "$here/range.json" --report untouched.json >/dev/null
    ! grep -q '"type":"break"' untouched.json || fail "it breaks with no click"
    open_viewer "$here/range.json" --size 400,300 --bare
    click_at 200 150
    close_viewer
    expect seen.json '"type":"break","object":"pane"'
    expect_same_replay
}

every_tool_replays() {
    open_viewer "$here/range.json" --size 400,300 --bare
    point_at 200 20
    xdotool key 5 && drag 330 225 330 150 # Grab the crate.
    xdotool key 4 && drag 30 180 120 170  # Slice the block,
    drag 300 60 360 60                    # and cut the rope.
    xdotool key 2 && click_at 200 150     # A ball through the pane.
    xdotool key 3 && click_at 70 220      # A blast at the foot of the block.
    close_viewer
    for verb in hold let_go slice cut throw explode; do expect saved.json "\"do\": \"$verb\""; done
    for object in block rope pane; do expect seen.json "\"type\":\"break\",\"object\":\"$object\""; done
    expect_same_replay
}

panel_edits_a_setting() {
    open_viewer "$here/range.json" --size 640,400 --select block --paused
    click_at 550 171
    xdotool type 77 && xdotool key Return
    close_viewer
    expect saved.json '"pieces": 77'
    expect_same_replay
}

panel_chooses_a_preset_and_material() {
    open_viewer "$here/range.json" --size 640,400 --select block --paused
    click_at 550 99 && let_frames_pass 4 && click_at 550 123 && let_frames_pass 4
    click_at 550 123 && let_frames_pass 4 && click_at 550 182
    close_viewer
    expect saved.json '"preset": "masonry"'
    expect saved.json '"material": "brick"'
    expect_same_replay
}

marks_are_placed_and_undone() {
    open_viewer "$here/range.json" --size 400,300 --bare --paused
    point_at 200 20
    xdotool key 7 && click_at 80 210 && click_at 80 150 # Two anchors,
    click_at 80 150                                     # of which a second click takes one away.
    xdotool key 8 && click_at 80 175                    # The impact point,
    xdotool key 1 && click_at 200 150                   # and a shot.
    press_with_ctrl z && press_with_ctrl z && press_with_ctrl y
    close_viewer
    [ "$(grep -c '"min"' saved.json)" = 1 ] || fail "there is not one anchor"
    expect saved.json '"impact": \[-?0\.[0-9]+, -?0\.[0-9]+, 0\.3'
    ! grep -q shoot saved.json || fail "the shot was not undone"
    expect_same_replay
}

time_is_scrubbed() {
    open_viewer "$here/range.json" --size 800,600 --at 0.9 --paused
    click_at 138 357 # The middle of the timeline.
    xdotool key comma
    let_frames_pass 40
    click_at 400 300
    close_viewer
    expect saved.json '"at": 0\.4[6-9]'
}

unsaved_work_is_asked_about() {
    cp "$here/range.json" scene.json
    open_unsaved scene.json --size 400,300 --bare --paused
    click_at 200 150
    press_with_ctrl q
    await log 'Save your changes before quitting'
    xdotool key Escape
    echo >>scene.json
    await log 'Save your changes before reloading'
    xdotool key Escape key F1
    press_with_ctrl q
    until [ "$(grep -c 'before quitting' log)" = 2 ]; do sleep 0.1; done
    xdotool key Return
    wait "$viewer" || fail "the viewer ended with status $?"
    expect scene_saved.json '"do": "shoot"'

    rm scene_saved.json
    open_unsaved scene.json --size 400,300 --bare --paused
    click_at 200 150
    press_with_ctrl q
    await log 'Save your changes before quitting'
    xdotool key d
    wait "$viewer" || fail "the viewer ended with status $?"
    [ ! -e scene_saved.json ] || fail "discarded work was saved"
}

reloads_and_survives_a_bad_file() {
    cp "$here/range.json" scene.json
    open_viewer scene.json --size 200,150 --bare --paused
    sed 's/"crate"/"chest"/' "$here/range.json" >next.json && mv next.json scene.json
    await log 'Reloaded'
    echo '{"version": 1, "gravty": 1}' >next.json && mv next.json scene.json
    await log 'did you mean "gravity"'
    point_at 100 20
    close_viewer
    expect saved.json '"chest"'
}

bad_file_fails_a_counted_run() {
    start_display
    echo '{' >bad.json
    status=0
    "$sunder" view bad.json --size 200,150 --plain --frames 1 --picture shown.png 2>log || status=$?
    [ $status = 2 ] || fail "the status is $status"
    expect log 'bad.json.*line'
    expect shown.png PNG
}

opens_a_model() {
    start_display
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >'a "model".obj'
    mkdir elsewhere
    "$sunder" view 'a "model".obj' --size 200,150 --plain --frames 2 --explode 0.5 --save elsewhere/saved.json -o baked.glb
    expect baked.glb glTF
    "$sunder" run elsewhere/saved.json >/dev/null
}

# Past its first events, with every overlay, and with no warning.
example() {
    start_display
    "$sunder" view "$1" --size 240,160 --plain --at 1.5 --frames 2 --picture shown.png 2>log \
        --show={collision,sleep,bonds,stress,anchors,joints} || fail "it did not run"
    [ ! -s log ] || fail "it complained"
    expect shown.png PNG
}

"${@:2}"
