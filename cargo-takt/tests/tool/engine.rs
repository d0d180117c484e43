//! The tool with the real engine, which each test has to build. `scripts/test-project` runs these.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::Signal;

use crate::ship::unzip;
use crate::workshop::{Running, Workshop, edit, tool};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// All projects share the repository's, so that the libraries are built once.
fn target_dir() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.env("CARGO_TARGET_DIR", target_dir()).stderr(std::io::stderr()).output().unwrap();
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

/// The folder of a new game, on the committed engine and the same libraries.
fn new_game(workshop: &Workshop) -> PathBuf {
    succeed(tool(&workshop.path(""), "new hop --engine").arg(format!("file://{}", repository().display())));
    std::fs::copy(repository().join("Cargo.lock"), workshop.path("hop/Cargo.lock")).unwrap();
    workshop.path("hop")
}

fn test_and_ship(workshop: &Workshop) {
    let game = workshop.path("hop");
    assert!(succeed(&mut cargo(&game, "test")).contains("1 passed"));
    succeed(&mut tool(&game, "ship"));
    let files = unzip(&std::fs::read(game.join("dist/hop-linux.zip")).unwrap());
    let (notice, (mode, program)) = (str::from_utf8(&files["LICENSES.txt"].1).unwrap(), &files["hop"]);
    assert!(
        notice.contains("rapier2d") && notice.contains("UBUNTU FONT LICENCE") && !notice.contains("\negui ")
    );

    // As a player has it: alone.
    std::fs::remove_dir_all(game).unwrap();
    let shipped = workshop.path("shipped");
    std::fs::write(&shipped, program).unwrap();
    std::fs::set_permissions(&shipped, PermissionsExt::from_mode(*mode)).unwrap();
    let report = succeed(Command::new(shipped).args(["--headless", "--frames=60", "--report=-"]));
    assert!(report.contains(r#""steps": 120"#), "{report}");
}

#[test]
#[ignore = "builds the engine"]
fn a_game_from_a_git_url_passes_its_test_and_ships() {
    let workshop = Workshop::empty();
    new_game(&workshop);
    test_and_ship(&workshop);
}

#[test]
#[ignore = "builds the engine"]
fn a_game_from_packages_passes_its_test_and_ships() {
    let workshop = Workshop::empty();
    let game = new_game(&workshop);
    succeed(&mut cargo(repository(), "package --workspace --locked --no-verify --allow-dirty"));
    let mut patches = String::from("[patch.crates-io]\n");
    let ending = concat!("-", env!("CARGO_PKG_VERSION"), ".crate");
    for package in target_dir().join("package").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let Some(name) = package.file_name().unwrap().to_str().unwrap().strip_suffix(ending) else {
            continue;
        };
        succeed(Command::new("tar").arg("-xmf").arg(&package).current_dir(workshop.path("")));
        if !["cargo-takt", "game"].contains(&name) {
            patches += &format!("{name}.path = '../{name}-{}'\n", env!("CARGO_PKG_VERSION"));
        }
    }
    let manifest = game.join("Cargo.toml");
    edit(&manifest, &format!(r#"git = "file://{}""#, repository().display()), "version = '0.2'");
    edit(&manifest, "[workspace]", &format!("[workspace]\n{patches}"));
    test_and_ship(&workshop);
}

/// Edits the new game so that it says, in the first frame of each process, where the hero is and what else it has.
const TELLING: &str = r#"fn frame_update(&mut self, ctx: &mut Context) -> Result {
        static FIRST: std::sync::Once = std::sync::Once::new();
        let (level, x) = (&self.level, ctx.physics.position(self.level.hero.body).unwrap().x);
        FIRST.call_once(|| eprintln!("found {x} {} {}", level.hero.settings.run_speed, level.score));
        if ctx.time.steps() == 240 { eprintln!("rests at {x}"); }
        Ok(())
    }

    fn draw("#;

#[test]
#[ignore = "builds the engine"]
fn under_dev_the_hero_stays_through_a_constant_a_field_a_broken_build_and_a_panic() {
    let workshop = Workshop::empty();
    let game = new_game(&workshop);
    let source = game.join("src/main.rs");
    edit(&source, "fn draw(", TELLING);
    workshop.write("hop/keys.txt", "0.1 down ArrowRight\n1 up ArrowRight");
    let mut dev = Running::start(
        tool(&game, "dev -- --headless --script keys.txt").env("CARGO_TARGET_DIR", target_dir()),
    );
    assert_eq!(dev.after("found "), "32 110 0");
    let x = dev.after("rests at ");
    assert!(x.parse::<f32>().unwrap() > 100.0);

    edit(&source, "f32 = 110.0", "f32 = 150.0");
    assert_eq!(dev.after("found "), format!("{x} 150 1"));

    let text = workshop.read("hop/src/main.rs").replace("    score: u32,", "    score: u32, lives: u8,");
    let text = text
        .replace("score: 0 }", "score: 0, lives: 3 }")
        .replace(r#"{} {}", level"#, r#"{} {} {}", level.lives, level"#);
    workshop.write("hop/src/main.rs", &text);
    assert_eq!(dev.after("found "), format!("{x} 3 150 1"));

    edit(&source, "fn main", "fn mane");
    dev.after("the old code plays on");
    edit(&source, "fn mane", "fn main");
    assert_eq!(dev.after("found "), format!("{x} 3 150 1"));

    // It strikes in the middle of a step, which must leave no trace.
    let fault = "level.lives = 0; assert!(level.score == 0, \"a fault\");";
    edit(&source, "let input =", &format!("if ctx.time.steps() % 1000 == 0 {{ {fault} }} let input ="));
    dev.after("the game will go on");
    edit(&source, fault, "");
    assert_eq!(dev.after("found "), format!("{x} 3 150 1"));
    assert!(!dev.printed.contains("replaying the input"), "{}", dev.printed);

    // The score that play has made is no `bool`, so the input is played again.
    let text = workshop
        .read("hop/src/main.rs")
        .replace("score: u32", "score: bool")
        .replace("score: 0", "score: false");
    workshop.write("hop/src/main.rs", &text.replace("score +=", "score |=").replace("as u32;", "> 0;"));
    dev.after("replaying the input");
    assert!(dev.after("rests at ").parse::<f32>().unwrap() > x.parse().unwrap(), "it runs faster now");
    dev.signal(Signal::INT);
    assert_eq!(dev.status(), Some(130));
}
