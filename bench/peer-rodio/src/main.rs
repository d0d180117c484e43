//! rodio, which mixes for Bevy and ggez: `voices COUNT`.

use rodio::Source;
use rodio::buffer::SamplesBuffer;
use scenes::voices::*;

fn main() {
    let stereo = 2.try_into().expect("above 0");
    let [file_rate, output_rate] = [FILE_RATE, OUTPUT_RATE].map(|rate| rate.try_into().expect("above 0"));
    let sound = SamplesBuffer::new(stereo, file_rate, samples());
    measure(|| {
        let (mixer, mut mixed) = rodio::mixer::mixer(stereo, output_rate);
        speeds(scenes::argument(2)).for_each(|speed| mixer.add(sound.clone().speed(speed).amplify(VOLUME)));
        move |buffer| buffer.as_flattened_mut().fill_with(|| mixed.next().unwrap_or_default())
    });
}
