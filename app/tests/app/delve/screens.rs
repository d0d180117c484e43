//! Each screen, by each device.

use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

use super::Harness;
use super::example::{Item, Kind};
use crate::kit::ui::{Pointer, shows, tap, type_in};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Pad,
    Pointer(Pointer),
}

struct Player {
    game: Harness,
    device: Device,
}

impl Player {
    fn start(device: Device, change: impl FnOnce(&mut Config)) -> Self {
        let mut game = Harness::with(change).unwrap();
        game.advance(2).unwrap();
        Self { game, device }
    }

    /// In the window's pixels.
    fn place(&self, text: &str) -> Vec2 {
        let screens = &self.game.game().screens;
        let found = screens.menu.find(text).or(screens.huds[0].0.find(text));
        found.unwrap_or_else(|| panic!("{:?}: {text:?} is not shown", self.device)).center() * 3.0
    }

    /// A pad gets there by `way`.
    fn choose(&mut self, text: &str, way: &[PadButton]) {
        let place = self.place(text);
        match self.device {
            Device::Pad => tap(&mut self.game, way.iter().copied().chain([PadButton::South])),
            Device::Pointer(pointer) => pointer.trace(&mut self.game, &[place]),
        }
        self.game.advance(2).unwrap();
    }

    /// Who points with the mouse has the other hand on the keys.
    fn press(&mut self, action: &str) {
        let controls = self.game.view().input.bindings().controls(action).to_vec();
        match self.device {
            Device::Pad => tap(&mut self.game, [controls[1]]),
            Device::Pointer(Pointer::Mouse) => tap(&mut self.game, [controls[0]]),
            Device::Pointer(finger) => {
                let pixel = self.game.view().input.touch_pixel(action).unwrap();
                finger.trace(&mut self.game, &[pixel]);
            }
        }
    }

    fn enter_name(&mut self) {
        let field = self.place("Name").midpoint(self.place("Descend"));
        match self.device {
            Device::Pad => tap(&mut self.game, [PadButton::South]),
            Device::Pointer(pointer) => pointer.trace(&mut self.game, &[field]),
        }
        if self.device == Device::Pointer(Pointer::Mouse) {
            return type_in(&mut self.game, "B");
        }
        self.choose("B", &[PadButton::Right]);
        self.choose("OK", &[PadButton::Up, PadButton::Left]);
    }

    /// From the title to free play, with a bomb.
    fn begin(&mut self) {
        self.enter_name();
        self.choose("Descend", &[PadButton::Down]);
        for words in ["Come closer, B.", "smell this one.", "Take one.", "full stop key."] {
            self.game.advance(130).unwrap();
            if !shows(&mut self.game, words) {
                self.choose("The hermit", &[]);
            }
            assert!(shows(&mut self.game, words), "{:?}: {words}", self.device);
            match words {
                "Take one." => self.choose("The bomb. Obviously.", &[PadButton::Down]),
                _ => self.choose("The hermit", &[]),
            }
        }
    }

    fn bag(&self) -> [Option<Item>; 2] {
        let bag = self.game.game().world.heroes[0].as_ref().unwrap().bag;
        [bag[0], bag[1]]
    }
}

#[test]
fn every_screen_answers_to_the_mouse_a_pad_and_a_finger() {
    for device in [Device::Pointer(Pointer::Mouse), Device::Pad, Device::Pointer(Pointer::Finger)] {
        let mut player = Player::start(device, |_| {});
        player.begin();
        assert_eq!(player.bag(), [Some(Item::Bomb), None], "{device:?}");

        player.press("bag");
        let bomb = "Bomb: breaks foes and walls";
        match (device, player.place(bomb)) {
            (Device::Pointer(pointer), from) => {
                let width = player.game.game().screens.huds[0].0.find(bomb).unwrap().size().x * 3.0;
                pointer
                    .trace(&mut player.game, &[from, from + vec2(width, 0.0), from + vec2(1.2 * width, 0.0)]);
            }
            _ => tap(&mut player.game, [PadButton::South, PadButton::Right, PadButton::South]),
        }
        assert_eq!(player.bag(), [None, Some(Item::Bomb)], "{device:?}");
        player.choose(bomb, &[]);
        player.choose(bomb, &[]);
        assert_eq!((player.bag(), player.game.game().world.count(Kind::Fuse)), ([None; 2], 1), "{device:?}");
        player.press("bag");

        player.press("pause");
        assert!(player.game.view().time.is_paused(), "{device:?}");
        player.choose("English", &[PadButton::Down]);
        player.choose("Reprendre", &[PadButton::Up]);
        assert!(!player.game.view().time.is_paused() && shows(&mut player.game, "3 braseros"), "{device:?}");

        player.game.parts_mut().1.world.is_won = true;
        player.game.advance(2).unwrap();
        assert!(shows(&mut player.game, "0 pièce et aucune chute"));
        player.choose("Redescendre", &[]);
        player.choose("Quitter", &[PadButton::Up]);
        assert!(player.game.has_quit(), "{device:?}");
    }
}

#[test]
fn a_closed_game_continues_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let start = |seed| {
        Player::start(Device::Pad, |config| {
            (config.data_dir, config.seed) = (Some(folder.path().into()), Some(seed))
        })
    };
    let mut first = start(1);
    first.begin();
    first.game.press(Key::W);
    first.press("use");
    first.game.advance(90).unwrap();
    first.game.send(WindowEvent::CloseRequested);
    first.game.advance(1).unwrap();

    let mut next = start(2);
    next.game.parts_mut().0.time_mut().set_scale(0.0);
    next.choose("Continue", &[]);
    assert_eq!(
        (next.game.state_hash(), next.game.game().world.count(Kind::Fuse)),
        (first.game.state_hash(), 1)
    );
}

#[test]
fn a_bomb_opens_the_wall_for_feet_and_for_light() {
    let mut player = Player::start(Device::Pad, |_| {});
    player.begin();
    player.game.press(Key::W);
    player.game.advance(240).unwrap();
    player.game.release(Key::W);
    let feet = player.game.game().world.heroes[0].as_ref().unwrap().at.get();
    let is_open = |game: &Harness| {
        let (world, beyond) = (&game.game().world, feet - vec2(0.0, 14.0));
        [world.nav.is_clear(feet, beyond, 10.0), !world.shadows.blocks(feet, beyond)]
    };
    assert_eq!(is_open(&player.game), [false; 2]);
    player.press("use");
    player.game.advance(200).unwrap();
    assert_eq!(is_open(&player.game), [true; 2]);
}

#[test]
fn a_friend_joins_at_the_same_keyboard_and_plays_on_while_the_first_is_in_their_bag() {
    let mut player = Player::start(Device::Pointer(Pointer::Mouse), |_| {});
    player.begin();
    tap(&mut player.game, [Key::Period, Key::E]);
    [Key::D, Key::ArrowUp].into_iter().for_each(|key| player.game.send(InputEvent::Key(key, true)));
    player.game.advance(30).unwrap();
    let world = &player.game.game().world;
    let walked = world.heroes.each_ref().map(|hero| (hero.as_ref().unwrap().at.get() - world.hearth).round());
    assert_eq!(walked, [Vec2::ZERO, vec2(0.0, -20.0)]);
}
