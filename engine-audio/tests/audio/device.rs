//! Runs `KiraAudio` in a child process whose ALSA is set up to write to a named pipe, or has no device.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use engine_audio::KiraAudio;
use engine_core::Startup;
use engine_core::audio::AudioSystem;
use engine_core::prelude::*;

use crate::signal::*;

const MUSIC_LEVEL: f32 = 0.25;
/// So that a fault fails a test instead of hanging it.
const GIVE_UP: Duration = Duration::from_secs(60);

struct StandardError;

impl log::Log for StandardError {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }
    fn log(&self, record: &log::Record) {
        eprintln!("{}", record.args());
    }
    fn flush(&self) {}
}

/// Plays music and one sound, and runs frames until its input closes.
#[test]
#[ignore = "the child process of the other tests here"]
fn child_game() {
    log::set_logger(&StandardError).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut audio = KiraAudio::start(&Startup { config: Config::default(), surface: None }).unwrap();
    let music = audio.add_music("music", &steady(MUSIC_LEVEL)).unwrap();
    let sound = audio.add_sound("sound", &steady(0.5)).unwrap();
    audio.play_music(music, 0.0);
    audio.play(sound);
    let input = std::thread::spawn(|| std::io::stdin().read(&mut [0]));
    let started = Instant::now();
    while !input.is_finished() {
        assert!(started.elapsed() < GIVE_UP);
        audio.update();
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The device exists while the file `device` in `folder` does.
fn start_game(folder: &Path) -> Child {
    let (settings, device) = (folder.join("alsa.conf"), folder.join("device"));
    let load = format!("@hooks [{{ func load files [{device:?}] errors false }}]");
    fs::write(&settings, load).unwrap();
    Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "--exact", "device::child_game"])
        .env("ALSA_CONFIG_PATH", settings)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Returns the pipe that the device writes its samples to.
fn plug_in(folder: &Path) -> PathBuf {
    let pipe = folder.join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("pcm.default {{ type file file {pipe:?} format raw slave.pcm {{ type null }} }}");
    fs::write(folder.join("device"), device).unwrap();
    pipe
}

/// Listens until there is sound, and then leaves, which breaks the device.
fn first_sound(pipe: PathBuf) -> f32 {
    let (heard, answer) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut pipe, mut sample) = (BufReader::new(File::open(pipe).unwrap()), [0; 4]);
        while f32::from_ne_bytes(sample) == 0.0 {
            pipe.read_exact(&mut sample).unwrap();
        }
        heard.send(f32::from_ne_bytes(sample))
    });
    answer.recv_timeout(GIVE_UP).expect("the game makes a sound")
}

/// Ends the game, and checks that it ended well after one line about the device.
fn assert_one_warning(game: Child, mut log: String) {
    let output = game.wait_with_output().unwrap();
    log += &String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    assert!(log.starts_with("no sound device") && log.lines().count() == 1, "{log}");
}

#[test]
fn without_a_device_one_line_is_logged_and_music_starts_when_one_comes() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = start_game(folder.path());
    let mut log = String::new();
    BufReader::new(game.stderr.as_mut().unwrap()).read_line(&mut log).unwrap();
    // The sound that nobody heard is not played late.
    assert_eq!(first_sound(plug_in(folder.path())), MUSIC_LEVEL);
    assert_one_warning(game, log);
}

#[test]
fn music_comes_back_after_the_device_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = plug_in(folder.path());
    let mut game = start_game(folder.path());
    assert!(first_sound(pipe.clone()) >= MUSIC_LEVEL);
    let mut log = String::new();
    BufReader::new(game.stderr.as_mut().unwrap()).read_line(&mut log).unwrap();
    assert!(first_sound(pipe) >= MUSIC_LEVEL);
    assert_one_warning(game, log);
}
