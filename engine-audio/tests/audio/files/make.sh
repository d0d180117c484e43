#!/bin/sh
# Makes the test files here, with sox, oggenc, lame and flac.
# Each holds 0.25 s at 44.1 kHz and half scale: 440 Hz on the left, 880 Hz on the right.
set -e
sox -D -n -r 44100 -b 16 -c 2 tone.wav synth 0.25 sine 440 sine 880 vol 0.5
oggenc --quiet --serial 1 -q 6 -o tone.ogg tone.wav
lame --quiet -V 2 tone.wav tone.mp3
flac --silent --force --best --no-padding -o tone.flac tone.wav
sox -D tone.wav -e ima-adpcm adpcm.wav remix 1
# The same with loop points, in frames and as a time.
oggenc --quiet --serial 1 -q 0 -c LOOPSTART=3001 -c LOOPLENGTH=6000 -o loop.ogg tone.wav
flac --silent --force --best --no-padding -T loop_start=0:00.1 -o loop.flac tone.wav
# Dense noise and then silence, with no length in a header: a guess from the first frames is far too short.
sox -R -D -n -r 44100 -b 16 -c 1 noise.wav synth 0.5 whitenoise vol 0.5 pad 0 1.5
lame --quiet -t -V 6 noise.wav no-length.mp3
rm tone.wav noise.wav
