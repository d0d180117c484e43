use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_kit::prelude::*;

/// Escape opens a page with a row of each kind. Its "More" leads to a page too long for the screen.
#[derive(Default)]
struct Options {
    menu: Menu,
    depth: u32,
    on: bool,
    volume: f32,
    size: u32,
    chosen: Vec<u32>,
}

impl GameLogic for Options {
    fn config() -> Config {
        let bindings = Bindings::new().action("jump", (Key::Z, PadButton::South)).action("fire", Key::X);
        let resolution = Resolution::Integer(uvec2(320, 180));
        Config { bindings, resolution, size: uvec2(640, 360), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let menu = &mut self.menu;
        if self.depth == 0 && ctx.input.pressed(Key::Escape) {
            self.depth = 1;
        }
        if self.depth == 1 {
            menu.begin(ctx, "options", "Options");
            menu.note("Note");
            menu.toggle("Toggle", &mut self.on);
            menu.slider("Volume", &mut self.volume);
            menu.list("Size", &mut self.size, &[(1, "Small"), (2, "Medium"), (3, "Large")]);
            menu.rebind(ctx, "Jump", "jump");
            menu.rebind(ctx, "Fire", "fire");
            self.depth = self.depth + u32::from(menu.button("More")) - u32::from(menu.back());
        } else if self.depth == 2 {
            menu.begin(ctx, "more", "More");
            self.chosen.extend((0..30).filter(|number| menu.button(format_args!("Level {number}"))));
            self.depth -= u32::from(menu.back());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.menu.draw(canvas, view);
    }
}

type Game = app::Harness<Options>;

fn open() -> Game {
    let mut game = Game::new().unwrap();
    tap(&mut game, [Key::Escape]);
    game
}

fn tap<C: Into<Control> + Copy>(game: &mut Game, controls: impl IntoIterator<Item = C>) {
    for control in controls {
        game.send(InputEvent::control(control.into(), true));
        game.send(InputEvent::control(control.into(), false));
        game.advance(2).unwrap();
    }
}

/// Where this text is drawn, if it is.
fn place(game: &mut Game, words: &str) -> Option<Vec2> {
    let records = game.parts_mut().0.canvas().0.records();
    records
        .texts
        .iter()
        .find(|text| &records.characters[text.bytes.clone()] == words)
        .map(|text| text.position)
}

fn point(game: &mut Game, at: Vec2) {
    game.send(InputEvent::CursorAt(at * 2.0));
    game.advance(1).unwrap();
}

fn controls(game: &Game) -> [Vec<Control>; 2] {
    ["jump", "fire"].map(|action| game.view().input.bindings().controls(action).to_vec())
}

#[test]
fn keyboard_and_pad_work_every_kind_of_row() {
    let keys = [Key::Enter, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, Key::Escape].map(Control::from);
    let pad =
        [PadButton::South, PadButton::Down, PadButton::Left, PadButton::LeftStickRight, PadButton::East];
    for [confirm, down, left, right, back] in [keys, pad.map(Control::from)] {
        let mut game = open();
        tap(&mut game, [confirm, down, left, right, right, right, left, down]);
        assert_eq!((game.game().on, game.game().volume, game.game().size), (true, 0.1, 0));
        tap(&mut game, [right, left]);
        assert_eq!(game.game().size, 3);
        assert!(place(&mut game, "Large").is_some());
        tap(&mut game, [down, down, down, confirm, down, confirm, back, back]);
        assert_eq!((game.game().depth, &game.game().chosen[..]), (0, &[1][..]));
        assert_eq!(place(&mut game, "Options"), None);
    }
}

#[test]
fn mouse_clicks_rows_and_drags_a_slider_past_its_edges() {
    let mut game = open();
    let [toggle, volume, size] = ["Toggle", "Volume", "-"].map(|words| place(&mut game, words).unwrap());
    for at in [toggle + 2.0, size + vec2(25.0, 0.0), size - vec2(25.0, 0.0), Vec2::ONE] {
        point(&mut game, at);
        tap(&mut game, [MouseButton::Left]);
    }
    assert_eq!((game.game().on, game.game().size), (true, 3));

    game.send(InputEvent::Mouse(MouseButton::Left, true));
    point(&mut game, vec2(size.x, volume.y));
    assert_eq!(game.game().volume, 0.5);
    point(&mut game, vec2(319.0, toggle.y));
    game.send(InputEvent::Mouse(MouseButton::Left, false));
    game.advance(1).unwrap();
    point(&mut game, vec2(size.x, volume.y));
    assert_eq!((game.game().on, game.game().volume), (true, 1.0));

    tap(&mut game, [Key::ArrowUp, Key::Enter]);
    assert!(!game.game().on, "a resting cursor leaves the focus to the keys");
}

#[test]
fn held_direction_repeats_after_a_delay() {
    let mut game = open();
    tap(&mut game, [Key::ArrowDown]);
    game.press(Key::ArrowRight);
    game.advance(45).unwrap();
    assert_eq!(game.game().volume, 0.05);
    game.advance(75).unwrap();
    assert_eq!(game.game().volume, 0.45);
}

#[test]
fn going_back_restores_the_focus_and_reopening_starts_at_the_top() {
    let mut game = open();
    tap(&mut game, [Key::ArrowUp, Key::Enter, Key::Escape, Key::Enter]);
    assert_eq!(game.game().depth, 2);
    tap(&mut game, [Key::Escape, Key::Escape, Key::Escape, Key::Enter]);
    assert_eq!((game.game().depth, game.game().on), (1, true));
}

#[test]
fn long_page_scrolls_by_focus_and_by_wheel() {
    let mut game = open();
    tap(&mut game, [Key::ArrowUp, Key::Enter]);
    assert_eq!(place(&mut game, "Level 29"), None);
    tap(&mut game, [Key::ArrowUp]);
    assert!(place(&mut game, "Level 29").is_some_and(|at| at.y < 175.0));
    tap(&mut game, [Wheel::Up; 25]);
    let first = place(&mut game, "Level 0").unwrap();
    point(&mut game, first);
    tap(&mut game, [MouseButton::Left]);
    assert_eq!(game.game().chosen, [0]);
}

#[test]
fn rebinding_takes_the_next_press_for_its_device_and_swaps_on_a_clash() {
    let (mut game, south) = (open(), Control::from(PadButton::South));
    tap(&mut game, [Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert!(place(&mut game, "Press a button").is_some());
    tap(&mut game, [Key::ArrowDown]);
    assert_eq!(controls(&game), [vec![Key::ArrowDown.into(), south], vec![Key::X.into()]]);
    assert!(place(&mut game, "Down Arrow").is_some());
    tap(&mut game, [Key::Enter, Key::X]);
    assert_eq!(controls(&game), [vec![Key::X.into(), south], vec![Key::ArrowDown.into()]]);
    tap(&mut game, [PadButton::South, PadButton::East]);
    assert_eq!(controls(&game)[0], [Key::X.into(), Control::from(PadButton::East)]);
    assert!(place(&mut game, "Pad East").is_some());
}

#[test]
fn escape_or_waiting_cancels_a_rebinding_and_leaves_the_page_open() {
    let mut game = open();
    let before = controls(&game);
    tap(&mut game, [Key::ArrowUp, Key::ArrowUp, Key::Enter, Key::Escape, Key::Q, Key::Enter]);
    assert!(game.view().input.is_capturing());
    game.advance(601).unwrap();
    tap(&mut game, [Key::Q]);
    assert_eq!((controls(&game), game.game().depth), (before, 1));
}

#[test]
fn a_double_click_or_a_click_elsewhere_cancels_a_rebinding_and_a_later_click_on_the_row_binds() {
    let mut game = open();
    let (before, [row, other]) =
        (controls(&game), ["Jump", "More"].map(|label| place(&mut game, label).unwrap()));
    for (second_click, pause, binds) in [(row, 10, false), (other, 120, false), (row, 120, true)] {
        point(&mut game, row);
        tap(&mut game, [MouseButton::Left]);
        game.advance(pause).unwrap();
        point(&mut game, second_click);
        tap(&mut game, [MouseButton::Left]);
        assert!(!game.view().input.is_capturing() && game.game().depth == 1);
        assert_eq!(controls(&game) != before, binds);
    }
    assert_eq!(controls(&game)[0][0], MouseButton::Left.into());
}
