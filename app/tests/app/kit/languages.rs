use std::fs;

use engine_core::assets::AssetSource;
use engine_core::prelude::*;
use engine_core::testing::HeapUse;
use engine_core::testing::logs::{warnings, with_warnings};
use engine_kit::prelude::*;
use tempfile::TempDir;

const ENGLISH: &str = "
-game = Delve
title = Welcome to { -game }
    .tip = Press { $key }
hello = Hello, { $name }!
letter =
    Dear all,
    goodbye.
coins = { $count ->
    [one] One coin
   *[other] { $count } coins
}
";
const POLISH: &str = "
coins = { $count ->
    [one] { $count } moneta
    [few] { $count } monety
   *[many] { $count } monet
}
";

struct Reader(Languages);

impl GameLogic for Reader {
    fn new(ctx: &mut Context) -> Result<Self> {
        Languages::load(ctx, "text", &["en", "pl-PL"]).map(Self)
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(ctx);
        if ctx.input.pressed(Key::L) {
            self.0.choose_next(ctx);
        }
        Ok(())
    }
}

type Harness = app::Harness<Reader>;

fn files(english: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("text")).unwrap();
    fs::write(folder.path().join("text/en.ftl"), english).unwrap();
    fs::write(folder.path().join("text/pl-PL.ftl"), POLISH).unwrap();
    folder
}

fn start(folder: &TempDir) -> Result<Harness> {
    Harness::with(|config| {
        config.assets = AssetSource::Folder(folder.path().into());
        config.data_dir = Some(folder.path().join("data"));
    })
}

fn switch(game: &mut Harness) {
    game.tap(Key::L);
    game.advance(1).unwrap();
}

fn coins<'a>(game: &Harness, count: impl Into<engine_kit::Argument<'a>>) -> String {
    game.game().0.format("coins", &[("count", count.into())]).to_string()
}

#[test]
fn each_language_has_its_own_plurals() {
    let mut game = start(&files(ENGLISH)).unwrap();
    assert_eq!([1, 22].map(|count| coins(&game, count)), ["One coin", "22 coins"]);
    switch(&mut game);
    assert_eq!([1, 22, 12].map(|count| coins(&game, count)), ["1 moneta", "22 monety", "12 monet"]);
}

#[test]
fn any_number_or_text_is_shown_as_it_is() {
    let game = start(&files(ENGLISH)).unwrap();
    assert_eq!([0.1, f32::NAN].map(|count| coins(&game, count)), ["0.1 coins", "NaN coins"]);
    assert_eq!(coins(&game, -2e19), "-20000000000000000000 coins");
    let words = &game.game().0;
    assert_eq!(&*words.format("hello", &[("name", "{ -game } 007".into())]), "Hello, { -game } 007!");
    assert_eq!(&*words.format("title.tip", &[("key", "007".into())]), "Press 007");
}

#[test]
fn a_missing_message_shows_its_key_and_warns_once() {
    let mut game = start(&files(ENGLISH)).unwrap();
    assert_eq!(game.game().0.get("title"), "Welcome to Delve");
    assert_eq!(warnings(|| assert_eq!(game.game().0.get("hello"), "Hello, {$name}!")).len(), 1);
    switch(&mut game);
    let words = &game.game().0;
    let (shown, said) =
        with_warnings(|| [words.get("title"), words.get("title"), &words.format("title", &[])].join(" "));
    assert_eq!(
        (&*shown, said),
        ("title title title", vec!["text/pl-PL.ftl has no message \"title\"".into()])
    );
}

#[test]
fn the_choice_outlasts_the_run() {
    let folder = files(ENGLISH);
    let mut game = start(&folder).unwrap();
    switch(&mut game);
    game.finish().unwrap();
    assert_eq!(start(&folder).unwrap().game().0.current(), "pl-PL");
}

#[test]
fn a_saved_file_is_read_again_unless_it_is_broken() {
    let folder = files(ENGLISH);
    let mut game = start(&folder).unwrap();
    assert_eq!(coins(&game, 1), "One coin");
    let mut save = |text: &str| {
        fs::write(folder.path().join("text/en.ftl"), text).unwrap();
        let said = warnings(|| game.advance(60).unwrap());
        (coins(&game, 1), said.len())
    };
    assert_eq!(save("coins = Gold: { $count }"), ("Gold: 1".into(), 0));
    assert_eq!(save("coins = { $count"), ("Gold: 1".into(), 1));
}

#[test]
fn a_file_from_a_windows_editor_reads_the_same() {
    let text = format!("\u{feff}{}", ENGLISH.trim_start().replace('\n', "\r\n"));
    for file in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let game = start(&files(file)).unwrap();
        let read = ["title", "letter"].map(|key| game.game().0.get(key));
        assert_eq!(read, ["Welcome to Delve", "Dear all,\ngoodbye."]);
    }
}

#[test]
fn a_bad_file_is_one_error_that_names_it() {
    let nested = |depth| format!("a = {}1{}", "{".repeat(depth), "}".repeat(depth)).into_bytes();
    for (file, cause) in [
        ("a = あ\n\nb あ".into(), "line 3"),
        ("a = 1\na = 2".into(), "\"a\""),
        (b"a = caf\xe9".to_vec(), "not UTF-8"),
        (nested(1_000_000), "over 200"),
    ] {
        let error = start(&files(file)).err().unwrap().to_string();
        assert!(error.contains("text/en.ftl") && error.contains(cause), "{error}");
    }
    start(&files(nested(200))).unwrap();
}

#[test]
fn steady_use_allocates_nothing() {
    let game = start(&files(ENGLISH)).unwrap();
    let words = &game.game().0;
    let read = || {
        let length = words.get("title").len() + words.get("absent").len();
        (length + words.format("coins", &[("count", 3.into())]).len(), HeapUse::so_far().allocations)
    };
    assert_eq!(read(), read());
}
