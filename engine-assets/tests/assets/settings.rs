use std::fs;

use engine_core::prelude::*;
use engine_core::saves::{PlayerData, Settings};

use crate::saves::data_in;

fn defaults() -> Settings {
    let bindings = Bindings::new().action("jump", Key::Space).action("open map", (Key::M, PadButton::Select));
    Settings::of(&Config { bindings, ..Config::default() })
}

fn load(file: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), defaults());
    fs::write(folder.path().join("settings.toml"), file).unwrap();
    let mistakes = data_in(folder.path()).load_settings(&mut settings);
    (settings, mistakes)
}

fn all_changed() -> Settings {
    let mut bindings =
        Bindings::new().action("jump", (Key::W, MouseButton::Left)).action("open map", Key::Tab);
    bindings.dead_zone = 0.3;
    let volumes = Volumes { master: 0.7, music: 0.1, effects: 0.0 };
    Settings {
        size: uvec2(800, 600),
        fullscreen: true,
        vsync: false,
        frame_cap: FrameCap::Fixed(59.94),
        volumes,
        bindings,
    }
}

const FIRST_FORMAT: &str = r#"[window]
size = [800, 600]
fullscreen = true
vsync = false
fps = 59.94

[volume]
master = 0.7
music = 0.1
effects = 0.0

[pads]
dead_zone = 0.3

[bindings]
jump = ["KeyW", "MouseLeft"]
"open map" = ["Tab"]
"#;

#[test]
fn every_setting_is_stored_readably_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    data_in(folder.path()).store_settings(&defaults(), &all_changed()).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), FIRST_FORMAT);
    assert_eq!(load(FIRST_FORMAT), (all_changed(), vec![]));
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let typed = FIRST_FORMAT.replace("0.0", "0").replace("KeyW", "keyw").replace("[\"Tab\"]", "'tab'");
    let typed = typed.replace("[window]", "[Window]").replace("vsync", "VSync").replace("jump", "Jump");
    assert_eq!(load(format!("\u{feff}{}", typed.replace('\n', "\r\n"))), (all_changed(), vec![]));
    let utf16: Vec<_> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(utf16), (all_changed(), vec![]));
}

#[test]
fn the_first_run_leaves_a_file_that_shows_every_default_and_sets_none() {
    let folder = tempfile::tempdir().unwrap();
    data_in(folder.path()).load_settings(&mut all_changed());
    let template = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(load(&template), (defaults(), vec![]));
    assert_eq!(load(template.replace("\n# ", "\n")), (all_changed(), vec![]));
}

#[test]
fn the_listed_defaults_can_still_be_switched_on_after_a_write() {
    let folder = tempfile::tempdir().unwrap();
    data_in(folder.path()).load_settings(&mut defaults());
    let now = Settings { vsync: false, ..defaults() };
    data_in(folder.path()).store_settings(&defaults(), &now).unwrap();
    let file = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    let lines =
        file.lines().map(|line| if line.contains(" = ") { line.trim_start_matches("# ") } else { line });
    assert_eq!(load(lines.collect::<Vec<_>>().join("\n")), (now, vec![]));
}

#[test]
fn a_mistake_names_its_line_and_costs_only_that_line() {
    for (line, cause) in [
        ("[volume]\nmusic = 3", "must be 0 to 1"),
        ("[volume]\nmusik = 1", "no such setting"),
        ("[bindings]\njump = ['Spcae']", "\"Spcae\" is not a key"),
        ("[bindings]\nfly = ['KeyF']", "no such action"),
        ("vsync = false\nfps = 0", "must be 1 to"),
        ("vsync = false\nsize = [0, 0]", "0x0"),
        ("vsync = false\nsize = [30000, 30000]", "at most 8192"),
    ] {
        let (settings, mistakes) = load(format!("[window]\nfullscreen = true\n{line}\n"));
        assert!(
            matches!(&mistakes[..], [one] if one.contains("line 4") && one.contains(cause)),
            "{mistakes:?}"
        );
        assert_eq!(Settings { vsync: true, ..settings }, Settings { fullscreen: true, ..defaults() });
    }
    let (settings, mistakes) = load("[window]\n\nfps = = 3");
    assert!(mistakes[0].contains("settings.toml, line 3"), "{mistakes:?}");
    assert_eq!(settings, defaults());
}

#[test]
fn a_syntax_error_costs_only_its_line_and_a_write_keeps_the_rest() {
    let expected =
        Settings { volumes: Volumes { music: 0.0, ..Volumes::default() }, fullscreen: true, ..defaults() };
    for typo in [
        "fps = uncapped",
        "fps = \"display",
        "fps 30",
        "fps = 59,94",
        "fullscreen = false",
        "fps = = 3",
        "size = [800, 600",
        "\u{1}",
    ] {
        let file = format!("[window]\nfullscreen = true\n{typo}\n\n[volume]\nmusic = 0.0\n");
        let (settings, mistakes) = load(&file);
        assert!(matches!(&mistakes[..], [one] if one.contains("line 3")), "{typo}: {mistakes:?}");
        assert_eq!(settings, expected, "{typo}");

        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), file).unwrap();
        data_in(folder.path()).store_settings(&defaults(), &Settings { vsync: false, ..defaults() }).unwrap();
        assert_eq!(
            load(fs::read(folder.path().join("settings.toml")).unwrap()),
            (Settings { vsync: false, ..expected.clone() }, vec![])
        );
    }
}

#[test]
fn a_write_that_cannot_go_ahead_does_not_hold_up_its_caller() {
    let folder = tempfile::tempdir().unwrap();
    let (data, lock) = (data_in(folder.path()), fs::File::create(folder.path().join(".lock")).unwrap());
    lock.lock().unwrap();
    data.store_settings(&defaults(), &Settings { vsync: false, ..defaults() }).unwrap();
    data.store_settings(&Settings { vsync: false, ..defaults() }, &all_changed()).unwrap();
    drop((lock, data));
    assert_eq!(load(fs::read(folder.path().join("settings.toml")).unwrap()), (all_changed(), vec![]));
}

#[test]
fn a_write_keeps_comments_and_all_that_did_not_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let file = "# mine\n[Window]\nFPS = 30 # laptop\nvsync = false\n[later]\nnew = 1\n";
    fs::write(&path, file).unwrap();
    let now = Settings { frame_cap: FrameCap::Uncapped, ..defaults() };
    data_in(folder.path()).store_settings(&defaults(), &now).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), file.replace("30", "\"uncapped\""));
}

#[test]
fn a_file_that_is_not_toml_is_kept_aside_before_a_write() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "[window").unwrap();
    data_in(folder.path()).store_settings(&defaults(), &all_changed()).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml-1.kept")).unwrap(), "[window");
}

#[test]
fn mutated_files_never_give_settings_that_cannot_run() {
    let mut random = Random::new(5);
    for _ in 0..500 {
        let mut file = FIRST_FORMAT.as_bytes().to_vec();
        for _ in 0..=random.below(3) {
            let [to, from] = [(); 2].map(|()| random.below(file.len() as u32) as usize);
            file[to] = if random.chance(0.8) { file[from] } else { random.below(256) as u8 };
        }
        let mut config = Config::default();
        load(file).0.apply(&mut config);
        config.check().unwrap();
    }
}
