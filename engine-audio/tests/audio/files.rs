use engine_audio::{MAX_SOUND_FRAMES, OfflineAudio};
use engine_core::audio::SoundInfo;
use engine_core::prelude::*;
use engine_core::testing::FakeAssets;

use crate::signal::*;

fn info(file: &[u8]) -> SoundInfo {
    let mut audio = offline();
    let sound = audio.add_sound("file", file).unwrap();
    audio.sound_info(sound).unwrap()
}

/// The error, which must be the same for a sound and for music.
fn refusal(file: &[u8]) -> String {
    let mut audio = offline();
    let message = audio.add_sound("効果音/a b.ogg", file).unwrap_err().to_string();
    assert_eq!(audio.add_music("効果音/a b.ogg", file).unwrap_err().to_string(), message);
    message.strip_prefix("効果音/a b.ogg: ").expect("the file is named").into()
}

fn each_format() -> Vec<Vec<u8>> {
    let wav = float_wav(TONE_RATE, sine(440.0, TONE_RATE, 2000));
    TONES.iter().map(|(_, file)| file.to_vec()).chain([wav]).collect()
}

#[test]
fn compressed_sounds_have_their_exact_length_pitch_and_level() {
    for (name, file) in TONES {
        assert_eq!(
            info(file),
            SoundInfo { rate: TONE_RATE, channels: 2, frames: TONE_FRAMES as u32 },
            "{name}"
        );
        let mut audio = offline();
        let sound = audio.add_sound(name, file).unwrap();
        audio.play(sound);
        for (channel, expected) in mix_frames(&mut audio, 9600).iter().zip([440.0, 880.0]) {
            assert_near(hertz(&channel[2400..]), expected, 0.1);
            assert_near(rms(&channel[2400..]), 0.5 * 0.5f32.sqrt(), 0.005);
        }
    }
}

#[test]
fn wav_of_any_depth_has_the_same_level() {
    let half_scale: [(u32, &[u8]); 5] =
        [(1, &[192]), (1, &[0, 64]), (1, &[0, 0, 64]), (1, &[0, 0, 0, 64]), (3, &0.5f64.to_le_bytes())];
    for (format, sample) in half_scale {
        let mut audio = offline();
        let file = wav(format, 8 * sample.len() as u32, 1, RATE, &sample.repeat(1000));
        let sound = audio.add_sound("file", &file).unwrap();
        audio.play(sound);
        assert_eq!(level_after(&mut audio, 0.01), 0.5);
    }
}

#[test]
fn wav_with_wrong_sizes_in_its_header_plays_whole() {
    let good = wav(1, 16, 1, 44_100, &[1; 8820]);
    let sized = |whole: u32, data: u32| {
        [&good[..4], &whole.to_le_bytes(), &good[8..40], &data.to_le_bytes(), &good[44..]].concat()
    };
    let with_chunk = |chunk: &[u8]| [&good[..36], chunk, &good[36..]].concat();
    let long_sizes = [b"ds64\x10\0\0\0".as_slice(), &[0; 8], &8820u64.to_le_bytes()].concat();
    let files = [
        ("piped", sized(u32::MAX, u32::MAX)),
        ("piped by sox", sized(0x7FFF_F024, 0x7FFF_F000)),
        ("never finished", sized(36, 0)),
        ("two bytes long", sized(8858, 8822)),
        ("counts the header", sized(8864, 8864)),
        ("outer size too small", sized(100, 8820)),
        ("padded chunk", with_chunk(b"junk\x03\0\0\0abc\0")),
        ("unpadded chunk", with_chunk(b"junk\x03\0\0\0abc")),
        ("format last", [&good[..12], &good[36..], &good[12..36]].concat()),
        ("tag at the end", [&good[..], b"TAG", &[b' '; 125]].concat()),
        (
            "RF64",
            [b"RF64\xff\xff\xff\xffWAVE", &long_sizes[..], &sized(0, u32::MAX)[12..], b"LIST\0\0\0\0"]
                .concat(),
        ),
    ];
    files.iter().for_each(|(name, file)| assert_eq!(info(file).frames, 4410, "{name}"));
}

#[test]
fn mp3_that_states_no_length_is_decoded_to_its_end() {
    // Two seconds, and the encoder's padding, which such a file does not declare.
    let frames = info(include_bytes!("files/no-length.mp3")).frames;
    assert!((88_200..88_200 + 2304).contains(&frames), "{frames} frames");
}

#[test]
fn mp3_tags_are_not_taken_for_sound() {
    let (_, mp3) = TONES[1];
    // Two megabytes, which start with what look like MPEG frames.
    let mut cover = include_bytes!("files/no-length.mp3").to_vec();
    cover.resize(1 << 21, 0);
    assert_eq!(info(&[b"ID3\x03\0\0\x01\0\0\0", &cover[..], mp3, b"TAG", &[b' '; 125]].concat()), info(mp3));
}

#[test]
fn loading_a_path_again_reads_nothing_and_gives_the_same_id() {
    let (mut audio, no_files, (path, file)) = (offline(), FakeAssets::default(), TONES[0]);
    let audio = game(&mut audio);
    assert!(audio.load_sound(&no_files, path).unwrap_err().to_string().contains(path));
    let sound = audio.add_sound(path, file).unwrap();
    assert_eq!(audio.load_sound(&no_files, path).unwrap(), sound);

    assert!(audio.load_music(&no_files, path).unwrap_err().to_string().contains(path));
    let music = audio.add_music(path, file).unwrap();
    assert_eq!(audio.load_music(&no_files, path).unwrap(), music);
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    assert_eq!(refusal(&[]), "the file is empty");
    assert_eq!(refusal(b"\x89PNG\r\n\x1a\n and so on"), "not a WAV, Ogg Vorbis, MP3 or FLAC file");
    assert_eq!(refusal(&float_wav(RATE, [])), "the file holds no sound");
    assert_eq!(refusal(&wav(1, 8, 6, RATE, &[0; 60])), "it has 6 channels, but must be mono or stereo");
    assert_eq!(refusal(&float_wav(1, [0.0])), "its rate is 1 Hz, but must be 1000 to 384000");
}

#[test]
fn files_cut_short_are_refused() {
    for file in each_format() {
        assert_eq!(refusal(&file[..file.len() * 2 / 3]), "the file is cut short");
        for length in [1, 4, 30, 100] {
            assert!(!refusal(&file[..length]).contains("panic"));
        }
    }
}

#[test]
fn sound_past_the_limit_is_refused_but_loads_as_music() {
    let file = wav(1, 8, 1, RATE, &vec![128; MAX_SOUND_FRAMES as usize + 2]);
    let mut audio = offline();
    let error = audio.add_sound("long.wav", &file).unwrap_err();
    assert_eq!(error.to_string(), "long.wav: a sound may have 8388608 frames at most; load it as music");
    audio.add_music("long.wav", &file).unwrap();
}

#[test]
fn samples_that_are_not_numbers_play_as_silence() {
    let mut audio = offline();
    let sound =
        audio.add_sound("file", &float_wav(RATE, [0.5, f32::NAN, f32::INFINITY, f32::MAX, 0.25])).unwrap();
    audio.play(sound);
    assert_eq!(mix(&mut audio, 0.01)[LATENCY..][..5], [0.5, 0.0, 0.0, 0.0, 0.25]);
}

/// Gives each Ogg page its right checksum, so that damage gets past the container to the decoder.
fn mend_ogg_checksums(file: &mut [u8]) {
    let starts: Vec<_> = (0..file.len() - 27).filter(|&at| file[at..].starts_with(b"OggS")).collect();
    for (&start, &end) in starts.iter().zip(starts.iter().skip(1).chain([&file.len()])) {
        file[start + 22..start + 26].fill(0);
        let shift = |sum: u32, _| sum << 1 ^ ((sum >> 31) * 0x04c1_1db7);
        let sum =
            file[start..end].iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
        file[start + 22..start + 26].copy_from_slice(&sum.to_le_bytes());
    }
}

#[test]
fn damaged_files_play_or_are_refused_in_one_line() {
    let mut random = Random::new(1);
    let (mut played, mut refused) = (0, 0);
    for whole in each_format() {
        for round in 0..100 {
            let mut file = whole.clone();
            // Headers matter most.
            let reach = if round % 2 == 0 { 100 } else { file.len() as u32 };
            for _ in 0..=random.below(3) {
                file[random.below(reach) as usize] = random.below(256) as u8;
            }
            mend_ogg_checksums(&mut file);

            let mut audio = OfflineAudio::new(8000, Volumes::default());
            let sound = audio.add_sound("file", &file).map(|sound| _ = audio.play(sound));
            let music = audio.add_music("file", &file).map(|music| audio.play_music(music, 0.0));
            for error in [sound, music].into_iter().filter_map(|loaded| loaded.inspect(|_| played += 1).err())
            {
                let message = error.to_string();
                assert!(message.starts_with("file: ") && !message.contains('\n'), "{message}");
                assert!(!message.contains("panic"), "{message}");
                refused += 1;
            }
            assert!(mix_frames(&mut audio, 2200).concat().iter().all(|sample| sample.is_finite()));
        }
    }
    assert!(played > 100 && refused > 100, "{played} played and {refused} were refused");
}
