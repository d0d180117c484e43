#!/bin/sh
# Synthesises the sounds here, with sox.
set -e
sox -D -r 22050 -n -b 16 blip.wav synth 0.18 triangle 520:1040 fade l 0 0.18 0.16 vol 0.5
# A whole number of cycles of each tone, so that it loops smoothly.
sox -D -r 22050 -n -b 16 hum.wav synth 0.1 triangle 110 synth 0.1 sine mix 220 vol 0.4

tune() {
    file=$1 beat=$2
    shift 2
    for note in "$@"; do
        sox -D -r 22050 -n -b 16 -e signed -t raw - synth "$beat" triangle "$note" fade t 0.01 "$beat" 0.18 vol 0.3
    done | sox -R -r 22050 -b 16 -e signed -c 1 -t raw - -C 2 "$file"
}
tune day.ogg 0.22 C4 E4 G4 C5 G4 E4 F4 A4 C5 A4 G4 B4 D5 B4 G4 D4
tune night.ogg 0.45 A3 C4 E4 C4 F3 A3 E3 G#3
