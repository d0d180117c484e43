use crate::audio::{AudioSystem, Music, Sound, SoundInfo, VoiceId, Voices, Volumes};

/// Checks what a game can observe of any [`AudioSystem`]. `start` makes one with the given volumes.
pub fn audio(start: impl Fn(Volumes) -> Box<dyn AudioSystem>) {
    let volumes = Volumes { master: 0.5, music: 0.25, effects: 1.0 };
    for promise in [loads_by_name, refuses_bad_files, keeps_valid_volumes, ignores_changes_while_muted] {
        let mut audio = start(volumes);
        assert_eq!(audio.volumes(), volumes, "volumes start as configured");
        promise(&mut *audio);
        audio.update();
        audio.shutdown();
    }
}

/// A mono 8-bit WAV of 100 frames at 8 kHz.
fn wav() -> Vec<u8> {
    let format = [16, 1 | 1 << 16, 8000, 8000, 1 | 8 << 16].map(u32::to_le_bytes);
    let parts: [&[u8]; 4] =
        [b"RIFF\x88\0\0\0WAVEfmt ", format.as_flattened(), b"data\x64\0\0\0", &[128; 100]];
    parts.concat()
}

fn loads_by_name(audio: &mut dyn AudioSystem) {
    let (sound, music) = (Sound::named("a.wav"), Music::named("a.wav"));
    assert!(audio.sound_info(sound).is_none() && !audio.has_music(music), "nothing starts loaded");
    // What names nothing is harmless.
    audio.play(sound);
    audio.play_music(music, 0.0);
    audio.stop_voices(Voices::One(VoiceId::default()), 0.0);

    assert_eq!(audio.add_sound("a.wav", &wav()).expect("a WAV loads as a sound"), sound);
    assert_eq!(audio.sound_info(sound), Some(SoundInfo { rate: 8000, channels: 1, frames: 100 }));
    assert_eq!(audio.add_music("a.wav", &wav()).expect("a WAV loads as music"), music);
    assert!(audio.has_music(music), "music that was added is there");
}

fn refuses_bad_files(audio: &mut dyn AudioSystem) {
    for file in [&[], b"no sound at all".as_slice(), &wav()[..80]] {
        let as_sound = audio.add_sound("bad.wav", file).expect_err("a bad sound is refused");
        let as_music = audio.add_music("bad.wav", file).expect_err("bad music is refused");
        for message in [as_sound.to_string(), as_music.to_string()] {
            assert!(
                message.contains("bad.wav") && !message.contains('\n'),
                "one line names the file: {message}"
            );
        }
    }
    assert!(audio.sound_info(Sound::named("bad.wav")).is_none(), "a refused sound is not kept");
    assert!(!audio.has_music(Music::named("bad.wav")), "refused music is not kept");
}

fn keeps_valid_volumes(audio: &mut dyn AudioSystem) {
    let valid = Volumes { master: 1.0, music: 0.0, effects: 0.75 };
    audio.set_volumes(valid);
    audio.set_volumes(Volumes { music: f32::NAN, ..Volumes::default() });
    assert_eq!(audio.volumes(), valid, "a NaN volume is refused");
    audio.set_volumes(Volumes { master: 1.01, music: -0.01, effects: 0.5 });
    assert_eq!(
        audio.volumes(),
        Volumes { effects: 0.5, ..valid },
        "a slider that overshoots stops at the end"
    );
}

fn ignores_changes_while_muted(audio: &mut dyn AudioSystem) {
    let before = audio.volumes();
    audio.set_muted(true);
    audio.set_volumes(Volumes::default());
    assert_eq!(audio.volumes(), before, "volumes stay while muted");
    let sound = audio.add_sound("a.wav", &wav()).expect("loading works while muted");
    audio.set_muted(false);
    assert!(audio.sound_info(sound).is_some(), "what was loaded while muted is kept");
    audio.set_volumes(Volumes::default());
    assert_eq!(audio.volumes(), Volumes::default(), "volumes change again afterwards");
}
