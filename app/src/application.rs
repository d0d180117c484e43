use engine_core::{
    Config, Engine, Flow, GameLogic, Observer, Phase, Program, Result, Subsystems, catch_panic,
};

/// A game, the engine that it runs on, and the order in which the two take turns.
pub struct Application<G> {
    // The game starts last, so it is dropped first.
    pub(crate) game: G,
    pub(crate) engine: Engine,
    tools: Box<dyn Observer>,
}

impl<G: GameLogic> Application<G> {
    /// Starts the subsystems, then the game. The clock starts with the first frame.
    pub async fn start(config: Config, subsystems: Subsystems, mut tools: Box<dyn Observer>) -> Result<Self> {
        let mut engine = Engine::start(config, subsystems, tools.saves()).await?;
        tools.start(&mut engine);
        let game = catch_panic(|| {
            let game = G::new(&mut engine.fixed_context().0)?;
            engine.warm_up().map(|()| game)
        });
        match game {
            Ok(game) => Ok(Self { game, engine, tools }),
            Err(error) => Err(tools.fail(error, &mut engine, None)),
        }
    }
}

impl<G: GameLogic> Program for Application<G> {
    fn frame(&mut self) -> Result<Flow> {
        let Self { game, engine, tools } = self;
        // Runs one phase in a profiler scope, then lets the tools look.
        macro_rules! phase {
            ($name:ident: $($work:expr),+) => {{
                profiling::scope!(stringify!($name));
                $($work;)+
                tools.after(Phase::$name, engine, game)?;
            }};
        }

        phase!(Window: engine.update_window());
        phase!(Input: engine.update_time(), engine.update_input());
        phase!(FrameUpdate: game.frame_update(&mut engine.frame_context())?);
        while engine.begin_step() {
            phase!(Step: step(engine, game)?, engine.end_step());
        }
        phase!(Draw: engine.draw(game));
        phase!(Render: engine.render()?);
        phase!(Wait: engine.wait());

        profiling::finish_frame!();
        Ok(if engine.is_quitting() { Flow::Quit } else { Flow::Continue })
    }

    fn shutdown(mut self: Box<Self>, outcome: Result) -> Result {
        match outcome {
            Ok(()) => self.tools.finish(&mut self.engine, &self.game),
            Err(error) => Err(self.tools.fail(error, &mut self.engine, Some(&self.game))),
        }
    }
}

/// One fixed step. Rewind runs the same three calls again.
pub(crate) fn step(engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
    game.before_physics_update(&mut engine.fixed_context().0)?;
    engine.step_physics();
    let (mut context, contacts) = engine.fixed_context();
    game.after_physics_update(&mut context, contacts)
}
