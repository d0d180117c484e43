use engine_core::{Config, Engine, Flow, GameLogic, Program, Result, Subsystems, catch_panic};
use engine_tools::{Director, Phase, Tools};

/// A game, the engine that it runs on, and the order in which the two take turns.
pub struct Application<G> {
    // The game starts last, so it is dropped first.
    pub(crate) game: G,
    pub(crate) engine: Engine,
    tools: Tools,
}

impl<G: GameLogic> Application<G> {
    /// Starts the subsystems, then the game. The clock starts with the first frame.
    pub async fn start(config: Config, subsystems: Subsystems, mut tools: Tools) -> Result<Self> {
        let mut engine = Engine::start(config, subsystems, tools.saves.clone()).await?;
        tools.director.start(&mut engine);
        tools.observers.start(&tools.director, &mut engine);
        let game = catch_panic(|| {
            let mut game = G::new(&mut engine.fixed_context().0)?;
            Director::check_state(&mut game)?;
            engine.warm_up().map(|()| game)
        });
        match game {
            Ok(mut game) => {
                let Tools { director, overlay, observers, reload, .. } = &mut tools;
                reload.arrive(director, overlay, observers, &mut engine, &mut game)?;
                Ok(Self { game, engine, tools })
            }
            Err(error) => Err(tools.observers.fail(error, &tools.director, &mut engine, None)),
        }
    }
}

impl<G: GameLogic> Program for Application<G> {
    fn frame(&mut self) -> Result<Flow> {
        let Self { game, engine, tools: Tools { director, overlay, observers, reload, .. } } = self;
        // Runs one phase, timed for a profiler and for the overlay.
        macro_rules! phase {
            ($name:ident: $($work:expr),+) => {{
                profiling::scope!(stringify!($name));
                $($work;)+
                overlay.note_end_of(Phase::$name);
            }};
        }

        phase!(Window: engine.update_window(), overlay.take_input(director, engine), director.begin_frame(engine, game)?);
        phase!(Time: engine.update_time());
        phase!(Input: engine.update_input());
        phase!(Net: director.update_match(engine)?, observers.note_input(director, engine));
        phase!(FrameUpdate: game.frame_update(&mut engine.frame_context())?, overlay.read_keys(director, engine));
        director.after_frame_update(engine, game)?;
        while director.begin_step(engine, game)? {
            phase!(Step: step(engine, game)?, director.end_step(engine, game)?);
        }
        phase!(Upkeep: engine.update_audio(), engine.reload_assets());
        phase!(Draw: engine.draw(game), overlay.draw(director, engine, game));
        phase!(Render: engine.render()?);
        phase!(Wait: director.end_frame(engine, game)?, observers.end_frame(director, engine, game),
            reload.end_frame(director, engine, game), engine.wait());

        profiling::finish_frame!();
        Ok(if engine.is_quitting() { Flow::Quit } else { Flow::Continue })
    }

    fn shutdown(mut self: Box<Self>, outcome: Result) -> Result {
        let Self { game, engine, tools: Tools { director, overlay, observers, reload, .. } } = &mut *self;
        let outcome = match outcome {
            Ok(()) => observers.finish(director, engine, game),
            Err(error) => Err(observers.fail(error, director, engine, Some(game))),
        };
        reload.leave(director, overlay, observers, engine, game);
        outcome
    }
}

/// One fixed step, be it live or run again.
fn step(engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    game.before_physics_update(&mut engine.fixed_context().0)?;
    if engine.is_step_undone() {
        return Ok(());
    }
    engine.step_physics();
    let (mut context, contacts) = engine.fixed_context();
    game.after_physics_update(&mut context, contacts)
}
