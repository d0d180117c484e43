//! Games that break the rules of the simulation, and what they are told.

use std::collections::HashSet;

use engine_core::prelude::*;
use engine_core::testing::logs::warnings;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Enemy {
    health: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Level {
    clock: u64,
    enemies: [Enemy; 4],
    met: HashSet<u32>,
    first_met: Vec<u32>,
}

/// Makes the mistake that its argument names.
struct Careless {
    level: Level,
    undeclared: u32,
    ball: BodyId,
}

impl GameLogic for Careless {
    fn new(ctx: &mut Context) -> Result<Self> {
        let ball = ctx.physics.add(Body::dynamic(Shape::circle(4.0)).gravity_scale(0.0))?;
        Ok(Self { level: Level::default(), undeclared: 0, ball })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.config.args[0] == "force" {
            ctx.physics.apply_force(self.ball, vec2(10.0, 0.0));
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.level.clock += 1;
        if self.level.clock < 70 {
            return Ok(());
        }
        self.undeclared += 1;
        match ctx.config.args[0].as_str() {
            "field" => self.level.enemies[3].health = self.undeclared,
            "body" => ctx.physics.set_velocity(self.ball, vec2(self.undeclared as f32, 0.0)),
            "order" => {
                self.level.met = (0..100).collect();
                self.level.first_met = self.level.met.iter().copied().take(8).collect();
            }
            _ => self.level.met = (0..100).collect(),
        }
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, _: &[Contact]) -> Result {
        if ctx.config.args[0] == "none" {
            ctx.physics.apply_force(self.ball, vec2(10.0, 0.0));
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("level", &mut self.level);
    }
}

fn start(mistake: &str, change: impl FnOnce(&mut Config)) -> app::Harness<Careless> {
    app::Harness::with(|config| {
        (config.args, config.check_rewinds) = (vec![mistake.into()], true);
        change(config);
    })
    .unwrap()
}

/// Plays for `steps`, and then rewinds twice.
fn told_by_rewinding(mistake: &str, steps: u64, back: u32) -> Vec<String> {
    let mut game = start(mistake, |_| {});
    let play = || {
        game.advance(steps).unwrap();
        for back in [back, 5] {
            game.parts_mut().0.frame_context().timeline.rewind(back);
            game.advance(1).unwrap();
        }
    };
    warnings(play)
}

fn sync_test(mistake: &str) -> String {
    start(mistake, |config| config.sync_test = true).advance(100).unwrap_err().to_string()
}

#[test]
fn a_rewind_that_gives_another_past_is_reported_once_with_the_step_and_the_field() {
    let said = told_by_rewinding("field", 110, 10);
    let expected = "step 70 came out otherwise when it was run again: `level.enemies[3].health`: 1, but 42 when run again.";
    assert!(matches!(&said[..], [one] if one.starts_with(expected)), "{said:?}");
}

#[test]
fn a_long_rewind_names_the_field_without_its_values() {
    let said = told_by_rewinding("field", 1000, 900);
    assert!(
        matches!(&said[..], [one] if one.contains("step 70") && one.contains("`level.enemies[3].health` differs")),
        "{said:?}"
    );
}

#[test]
fn the_sync_test_ends_at_the_first_step_that_differs() {
    let error = sync_test("field");
    assert!(
        error.starts_with("step 70 ") && error.contains("`level.enemies[3].health`: 1, but 2 when"),
        "{error}"
    );
    let error = sync_test("body");
    assert!(error.starts_with("step 70 ") && error.contains("`physics.bodies"), "{error}");
}

#[test]
fn relying_on_the_order_of_a_hash_set_is_told_what_to_use() {
    let error = sync_test("order");
    assert!(
        error.contains("`level.met` has the same items in another order (for a HashSet, use a BTreeSet)"),
        "{error}"
    );
}

#[test]
fn a_replay_names_the_field_that_a_hash_set_made_differ() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = start("order", |config| config.record = Some(file.path().into()));
    game.advance(200).unwrap();
    game.finish().unwrap();
    let error = start("order", |config| config.replay = Some(file.path().into())).advance(200).unwrap_err();
    // One time in 256 the field's byte of the hash is the same, and a later field is named.
    assert!(error.to_string().contains("diverged at step 91: `"), "{error}");
}

#[test]
fn a_force_from_frame_update_is_pointed_out_once() {
    let said = told_by_rewinding("force", 20, 2);
    assert!(matches!(&said[..], [one] if one.contains("in `frame_update`")), "{said:?}");
}

#[test]
fn a_game_without_a_mistake_is_told_nothing() {
    assert_eq!(told_by_rewinding("none", 200, 30), [""; 0]);
    start("none", |config| config.sync_test = true).advance(200).unwrap();
}

/// Declares one value, twice if it has an argument.
struct Declares<T>(T, bool);

impl<T: Clone + Default + Serialize + serde::de::DeserializeOwned + 'static> GameLogic for Declares<T> {
    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self(T::default(), !ctx.config.args.is_empty()))
    }

    fn state(&mut self, state: &mut State) {
        (0..=u8::from(self.1)).for_each(|_| state.rewound("level", &mut self.0));
    }
}

#[test]
fn a_state_that_cannot_be_saved_is_refused_at_start_up_by_its_field() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Holder<T> {
        hero: [T; 1],
    }
    #[derive(Clone, Default, Serialize, Deserialize)]
    enum Unwritten {
        #[default]
        #[serde(skip)]
        Secret,
    }
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Unread {
        #[serde(skip_serializing)]
        _lives: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Altered(Option<()>);
    impl Default for Altered {
        fn default() -> Self {
            Self(Some(()))
        }
    }
    fn refusal<G: GameLogic>(args: &[&str]) -> String {
        app::Harness::<G>::with(|config| config.args = args.iter().map(|arg| (*arg).into()).collect())
            .err()
            .unwrap()
            .to_string()
    }

    for (error, cause) in [
        (refusal::<Declares<Holder<Unwritten>>>(&[]), "`level.hero[0]`: the enum variant Unwritten::Secret"),
        (refusal::<Declares<Holder<Unread>>>(&[]), "`level.hero[0]`: missing field `_lives`"),
        (refusal::<Declares<Holder<Altered>>>(&[]), "`level.hero` comes back as another value"),
        (refusal::<Declares<u8>>(&["twice"]), "two parts named `level`"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
}
