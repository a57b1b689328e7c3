#!/usr/bin/env bash
# Usage: window_test.sh TRICYCLE MUSIC_GAME.tap
#
# Drives the real window with real key events. F2 saves a state, which a headless run then checks.
set -euo pipefail

if [[ -z ${INSIDE_XVFB:-} ]]; then
  INSIDE_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' "$0" "$@"
fi
tricycle=$1
tape=$2
folder=$(mktemp -d)
cd "$folder"
window_process=
clean_up() {
  [[ -z $window_process ]] || kill -KILL "$window_process" || true
  rm -r "$folder"
}
trap clean_up EXIT
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export XDG_DATA_HOME=$folder XDG_CONFIG_HOME=$folder
# SDL would use the desktop's bus, or have libdbus try to start one, which leaks when it fails.
export DBUS_SESSION_BUS_ADDRESS=disabled:

open_window() {
  "$tricycle" --firmware free "$@" &
  window_process=$!
  xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name Tricycle)"
  sleep 1
}

close_window() {
  kill -TERM "$window_process"
  wait "$window_process" # SDL turns the signal into a request to quit, so the status is 0.
  window_process=
}

# Waits until a command of the script language succeeds on the machine in the window.
eventually() {
  for _ in {1..200}; do
    xdotool key F2
    sleep 0.5
    for state in *.tristate; do
      [[ -e $state ]] || continue
      "$tricycle" "$state" --headless --do "$1" 2>last-failure && rm ./*.tristate && return
      rm "$state"
    done
  done
  cat last-failure >&2
  exit 1
}

click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.2; }

echo "A tape is opened from the start page's dialogue, and played."
open_window
xdotool key F3 sleep 1 type --delay 50 "$tape"
xdotool sleep 1 key Return
eventually 'expect text "LEVEL 1"'
xdotool key --delay 400 p p q
eventually 'expect peek(0x7F00) == 18 && peek(0x7F01) == 9'
close_window

echo "Keys go by character, and fast typing loses nothing."
open_window --machine zx48 --do 'wait 2s'
xdotool type 'print "Hello, [all]x'
xdotool key BackSpace type '!";6*7'
xdotool key Return
eventually 'expect text "Hello, [all]!42"'
close_window

# The demo starts with instructions at $8000, $8001, $8004, $8007 and $800A.
echo "The debugger stops at a breakpoint, steps, and steps back."
open_window --demo --debug --do 'wait until pc == 0x8000'
eventually 'expect pc == 0x8000'
click 17 195 # the gutter of the fourth row
eventually 'expect pc == 0x8000'
xdotool key F5
eventually 'expect pc == 0x8007 && hl == 0xFD00'
xdotool key F11
eventually 'expect pc == 0x800A && de == 0xFD01'
xdotool key ctrl+F11
eventually 'expect pc == 0x8007 && de != 0xFD01'
click 187 37 # the arrow left of "Step"
eventually 'expect pc == 0x8004'
xdotool mousemove 1267 59 sleep 0.2 mousedown 1 sleep 0.2 mousemove 640 59 # the timeline, to half
eventually 'expect frame > 500 && frame < 700'
xdotool mouseup 1
click 824 103 # the Frame tab
eventually 'expect frame > 500'
close_window
grep -qx 'front 4 frame' tricycle/debugger.txt
