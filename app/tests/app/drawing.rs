//! Real files and fonts, through the real renderer.

use std::path::Path;
use std::time::{Duration, Instant};

use engine_core::assets::AssetSource;
use engine_core::prelude::*;
use engine_core::testing::skip;

use crate::process;

const JAPANESE_FONT: &str = "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf";

/// Shows a text and, once a test has loaded one, an image.
#[derive(Default)]
struct Easel {
    text: String,
    style: TextStyle,
    image: Option<ImageId>,
}

impl GameLogic for Easel {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.text(&self.text, Vec2::ZERO).style(self.style);
        if let Some(image) = self.image {
            canvas.sprite(Sprite::new(image, Vec2::ZERO));
        }
    }
}

type Harness = app::Harness<Easel>;

fn start(assets: AssetSource) -> Option<Harness> {
    match Harness::with(|config| {
        (config.offscreen, config.size, config.assets) = (true, uvec2(400, 400), assets)
    }) {
        Err(error) if error.to_string().contains("no usable GPU driver") => {
            skip("a GPU driver");
            None
        }
        started => Some(started.unwrap()),
    }
}

fn next_picture(easel: &mut Harness) -> Image {
    easel.advance(1).unwrap();
    easel.screenshot().unwrap()
}

fn show(easel: &mut Harness, text: &str, size: f32, wrap: Option<f32>) -> Image {
    let game = easel.parts_mut().1;
    (game.text, game.style) = (text.into(), TextStyle { size, wrap, ..TextStyle::default() });
    next_picture(easel)
}

/// The bottom-right corner of all that is not black.
fn ink_end(picture: &Image) -> UVec2 {
    let pixels =
        (0..picture.size.element_product()).map(|at| uvec2(at % picture.size.x, at / picture.size.x));
    pixels.filter(|at| picture.pixel(at.x, at.y) != Color::BLACK).fold(UVec2::ZERO, UVec2::max)
}

#[test]
fn japanese_is_drawn_without_boxes_and_is_the_same_after_thousands_of_kanji() {
    if !Path::new(JAPANESE_FONT).exists() {
        return skip("the package fonts-ipafont-gothic");
    }
    let Some(mut easel) = start(AssetSource::None) else { return };
    let score = show(&mut easel, "Score 得点 ひらがな", 24.0, None);

    // Boxes would all look alike.
    let characters = ["得", "点", "ひ", "ら"].map(|character| show(&mut easel, character, 24.0, None));
    assert!(characters.windows(2).all(|pair| pair[0] != pair[1] && ink_end(&pair[1]).x > 12));

    let wrapped = ink_end(&show(&mut easel, "ひらがなひらがなひらがな", 24.0, Some(100.0)));
    assert!(wrapped.x <= 100 && wrapped.y > 60, "{wrapped}");

    let kanji: Vec<_> = ('一'..).take(3000).collect();
    for page in kanji.chunks(60) {
        let game = easel.parts_mut().1;
        (game.text, game.style.size, game.style.wrap) = (page.iter().collect(), 40.0, Some(400.0));
        easel.advance(1).unwrap();
    }
    assert!(show(&mut easel, "Score 得点 ひらがな", 24.0, None) == score);
    assert_eq!(easel.engine().renderer().stats().draw_calls, 1);
}

#[test]
fn the_old_picture_stays_on_screen_until_a_good_file_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, beside) = (folder.path().join("hero.png"), folder.path().join("hero~.png"));
    let save = |path: &Path, side, Color { r, g, b, a }| {
        image::RgbaImage::from_pixel(side, side, [r, g, b, a].into()).save(path).unwrap();
    };
    let teal = Color::rgb(85, 160, 158);
    save(&path, 4, teal);
    let Some(mut easel) = start(AssetSource::Folder(folder.path().into())) else { return };
    let (engine, game) = easel.parts_mut();
    game.image = Some(engine.frame_context().assets.load_image("hero.png").unwrap());

    let mut shown = teal;
    let mut expect = |wanted: Color, for_at_least: Duration| {
        let began = Instant::now();
        while shown != wanted || began.elapsed() <= for_at_least {
            let found = next_picture(&mut easel).pixel(0, 0);
            assert!(found == shown || found == wanted, "{found:?} came between {shown:?} and {wanted:?}");
            assert!(began.elapsed() < Duration::from_secs(20), "{wanted:?} never came");
            shown = found;
        }
    };
    let (at_once, a_while) = (Duration::ZERO, Duration::from_millis(200));
    expect(teal, a_while);

    save(&beside, 300, Color::RED);
    std::fs::rename(&beside, &path).unwrap();
    expect(Color::RED, at_once);

    std::fs::remove_file(&path).unwrap();
    expect(Color::RED, a_while);
    save(&path, 8, Color::GREEN);
    expect(Color::GREEN, at_once);

    std::fs::write(&path, &std::fs::read(&path).unwrap()[..40]).unwrap();
    expect(Color::GREEN, a_while);
    save(&path, 8, Color::BLUE);
    expect(Color::BLUE, at_once);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_gpu_driver_a_screenshot_says_what_to_install_and_other_headless_runs_work() {
    let folder = tempfile::tempdir().unwrap();
    let driverless = || {
        let mut game = process::game();
        // Linux has no Metal, so this leaves wgpu without a driver.
        game.env("WGPU_BACKEND", "metal").args(["--frames", "1"]);
        game
    };
    assert_eq!(process::report(&mut driverless())["frames"], 1);

    let output =
        driverless().args(["--headless", "--screenshot"]).arg(folder.path().join("a.png")).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    assert!(error.contains("mesa-vulkan-drivers"), "{error}");
}

/// The driver's memory counts too, so this takes a process of its own.
#[test]
#[cfg(target_os = "linux")]
fn memory_stays_flat_while_frames_are_drawn() {
    if start(AssetSource::None).is_none() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let peak_kibibytes = |frames: &str| {
        let mut example = process::example("shaders");
        example.args(["--headless", "--size", "64x36", "--frames", frames, "--screenshot"]);
        let mut child = example.arg(folder.path().join("a.png")).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let value = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
            peak = value.map_or(peak, |digits| digits.parse().unwrap());
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success());
        peak
    };
    // The short run goes first, so it is the one that fills the driver's shader cache.
    let (short, long) = (peak_kibibytes("10"), peak_kibibytes("400"));
    assert!(long < short + 30_000, "{short} KiB after 10 frames, but {long} after 400");
}

#[test]
fn an_image_changes_in_part_in_whole_and_in_size_and_draws_nothing_once_freed() {
    let Some(mut easel) = start(AssetSource::None) else { return };
    let filled = |side, color| Image::from_fn(UVec2::splat(side), move |_| color);
    let image = easel.parts_mut().0.frame_context().assets.add_image(filled(8, Color::BLUE)).unwrap();
    easel.parts_mut().1.image = Some(image);
    let mut after = |change: &dyn Fn(&mut dyn Assets) -> Result| {
        change(easel.parts_mut().0.frame_context().assets).unwrap();
        let picture = next_picture(&mut easel);
        [0, 1, 3, 5].map(|at| picture.pixel(at, at))
    };
    let [red, green, blue, black] = [Color::RED, Color::GREEN, Color::BLUE, Color::BLACK];
    assert_eq!(after(&|_| Ok(())), [blue, blue, blue, black]);
    let two_dots = |assets: &mut dyn Assets| {
        assets.update_image(image, uvec2(5, 5), &filled(1, red))?;
        (0..100).try_for_each(|_| assets.update_image(image, uvec2(7, 7), &filled(1, green)))
    };
    assert_eq!(after(&two_dots), [blue, red, green, black]);
    assert_eq!(after(&|assets| assets.replace_image(image, filled(8, green))), [green, green, green, black]);
    assert_eq!(after(&|assets| assets.replace_image(image, filled(12, red))), [red; 4]);
    let free = |assets: &mut dyn Assets| {
        assets.unload_image(image);
        assets.add_image(filled(12, blue)).map(drop)
    };
    assert_eq!(after(&free), [black; 4]);
}

#[test]
fn an_inline_image_takes_the_room_of_one_character() {
    struct Prompt(ImageId);
    impl GameLogic for Prompt {
        fn new(ctx: &mut Context) -> Result<Self> {
            Ok(Self(ctx.assets.add_image(Image::from_fn(uvec2(4, 2), |_| Color::RED))?))
        }
        fn draw(&self, canvas: &mut Canvas, _: &View) {
            canvas.text("Press ", Vec2::ZERO).image(self.0).span(" now", Color::BLUE).size(20.0);
        }
    }
    let Ok(mut prompt) = app::Harness::<Prompt>::with(|config| config.offscreen = true) else {
        return skip("a GPU driver");
    };
    prompt.advance(1).unwrap();
    let style = TextStyle { size: 20.0, ..TextStyle::default() };
    let room = prompt.view().assets.character_rects("Press \u{fffc} now", &style)[6];
    let picture = prompt.screenshot().unwrap();
    let pixels = (0..200).flat_map(|x| (0..40).map(move |y| uvec2(x, y)));
    let red: Vec<_> = pixels.filter(|at| picture.pixel(at.x, at.y) == Color::RED).collect();
    assert_eq!((room.size().x.round(), red.len()), (20.0, 200));
    assert!(red.iter().all(|at| (at.as_vec2() + 0.5 - room.center()).abs().max_element() < 11.0));
}
