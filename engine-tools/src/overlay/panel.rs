use std::fmt::Display;

use engine_core::Engine;
use engine_core::physics::draw_outlines;
use engine_core::prelude::*;

use super::timings::{FRAMES, FrameTiming, PHASES, Timings};
use super::{BACKDROP, FPS_SIZE, KEY_HELP, MARGIN, TEXT_SIZE};
use crate::Director;

const WIDTH: f32 = 2.0 * FRAMES as f32;
const GRAPH_HEIGHT: f32 = 64.0;
/// The rows whose place the graph takes.
const GRAPH_ROWS: usize = 4;
const ROW_HEIGHT: f32 = 17.0;
/// Those of the engine's own, and the help.
const NET_ROWS: usize = 3;
const FIXED_ROWS: usize = PHASES + 9;
const DIM: Color = Color::hex(0xa9b1c6);
/// In the order of `Phase`.
const PHASE_LOOKS: [(&str, Color); PHASES] = [
    ("window", Color::hex(0xb48ead)),
    ("time", Color::hex(0x5e81ac)),
    ("input", Color::hex(0x88c0d0)),
    ("network", Color::hex(0x8fbcbb)),
    ("frame update", Color::hex(0xebcb8b)),
    ("steps", Color::hex(0xf07178)),
    ("audio, reloading", Color::hex(0xd08770)),
    ("draw", Color::hex(0xa3e08c)),
    ("render", Color::hex(0x6ea8fe)),
    ("wait", Color::hex(0x7b8499)),
];

pub fn draw(timings: &Timings, director: &Director, engine: &mut Engine, game: &dyn GameLogic) {
    let (watches, run, drawn) = (engine.watches(game), engine.time().run_stats(), engine.renderer().stats());
    let step_seconds = 1.0 / engine.config().physics_hz as f32;
    let period_ms = engine.tick().period.as_secs_f32() * 1000.0;
    let online = director.online.rollbacks.filter(|_| director.online.has_the_steps);
    let (canvas, view) = engine.canvas();

    match canvas.main_camera() {
        Some(camera) => canvas.set_camera(camera),
        None => canvas.screen_space(),
    }
    canvas.set_layer(i32::MAX);
    canvas.set_blend(Blend::Alpha);
    draw_outlines(canvas, &view);

    canvas.overlay(|canvas| {
        let rows = GRAPH_ROWS + FIXED_ROWS + online.map_or(0, |_| NET_ROWS) + watches.iter().count();
        let screen = canvas.screen().size();
        let grid_at = |top_left: Vec2| Grid::new(rows, screen - top_left - 2.0 * MARGIN);
        let mut top_left = Vec2::splat(2.0 * MARGIN);
        if top_left.x + grid_at(top_left).size().x > screen.x - FPS_SIZE.x - 2.0 * MARGIN {
            top_left.y += FPS_SIZE.y + MARGIN;
        }
        let grid = grid_at(top_left);
        let backdrop_layer = canvas.layer();
        canvas.set_layer(backdrop_layer + 1);
        let graph = vec2(WIDTH, GRAPH_HEIGHT) * grid.scale;
        draw_graph(canvas, timings, Rect { min: top_left, max: top_left + graph }, period_ms);

        let (mut place, size) = (GRAPH_ROWS, TEXT_SIZE * grid.scale);
        let mut row = |name: &str, color: Color, value: &dyn Display| {
            let pen = top_left + grid.corner(place);
            canvas.text(name, pen).size(size).color(color);
            canvas.text(value, pen + vec2(graph.x, 0.0)).size(size).pivot(Vec2::X);
            place += 1;
        };
        // The sum of no frames is -0.
        let mean = |value: &dyn Fn(&FrameTiming) -> f32| timings.mean(value).abs();
        for (phase, (name, color)) in PHASE_LOOKS.into_iter().enumerate() {
            row(name, color, &format_args!("{:.2} ms", mean(&|frame| frame.milliseconds[phase])));
        }
        let paused = if view.time.is_paused() { "paused, " } else { "" };
        row("step", DIM, &view.time.steps());
        row("speed", DIM, &format_args!("{paused}{}×", view.time.scale()));
        row("steps a frame", DIM, &format_args!("{:.2}", mean(&|frame| frame.steps as f32)));
        row("dropped time", DIM, &format_args!("{:.2} s", run.dropped_steps as f32 * step_seconds));
        match director.remembered_steps() {
            Some(steps) => row("rewind", DIM, &format_args!("{:.1} s", steps as f32 * step_seconds)),
            None => row("rewind", DIM, &if online.is_some() { "not online" } else { "no state declared" }),
        }
        if let Some(rollbacks) = online {
            let delay = view.net.status.delay_steps;
            row("ping", DIM, &format_args!("{} ms", director.online.ping_ms.unwrap_or(0)));
            row("rollbacks", DIM, &format_args!("{}, longest {} steps", rollbacks.count, rollbacks.longest));
            row(
                "input delay",
                DIM,
                &format_args!("{delay} steps, {:.0} ms", delay as f32 * step_seconds * 1000.0),
            );
        }
        row("draw calls", DIM, &drawn.draw_calls);
        row("sprites", DIM, &drawn.sprites);
        row("bodies", DIM, &view.physics.body_count());
        for (name, value) in watches.iter() {
            row(name, Color::WHITE, value);
        }
        row(KEY_HELP, DIM, &"");

        canvas.set_layer(backdrop_layer);
        canvas
            .rect(Rect { min: top_left - MARGIN, max: top_left + grid.size() + MARGIN }, BACKDROP)
            .rounded(5.0);
    });
}

/// Rows in as few columns as fit the window, made smaller where no number of columns does.
struct Grid {
    rows_per_column: usize,
    columns: usize,
    scale: f32,
}

impl Grid {
    const CELL: Vec2 = vec2(WIDTH + 2.0 * MARGIN, ROW_HEIGHT);

    fn new(rows: usize, room: Vec2) -> Self {
        let in_columns = |columns| {
            let whole = Self { rows_per_column: rows.div_ceil(columns), columns, scale: 1.0 };
            Self { scale: (room / whole.size()).min_element().clamp(0.1, 1.0), ..whole }
        };
        let choices = (2..=rows / GRAPH_ROWS).map(in_columns);
        choices.fold(in_columns(1), |best, next| if next.scale > best.scale { next } else { best })
    }

    fn corner(&self, row: usize) -> Vec2 {
        vec2((row / self.rows_per_column) as f32, (row % self.rows_per_column) as f32)
            * Self::CELL
            * self.scale
    }

    fn size(&self) -> Vec2 {
        (vec2(self.columns as f32, self.rows_per_column as f32) * Self::CELL - vec2(2.0 * MARGIN, 0.0))
            * self.scale
    }
}

/// A bar for each frame, stacked by phase. The line halfway up is the period that is aimed at.
fn draw_graph(canvas: &mut Canvas, timings: &Timings, area: Rect, period_ms: f32) {
    let bar_width = area.size().x / FRAMES as f32;
    let height_per_ms = area.size().y / (2.0 * period_ms.max(0.1));
    for (column, frame) in timings.frames.iter().enumerate() {
        let (left, mut bottom) = (area.min.x + column as f32 * bar_width, area.max.y);
        for (milliseconds, (_, color)) in frame.milliseconds.into_iter().zip(PHASE_LOOKS) {
            let top = (bottom - milliseconds * height_per_ms).max(area.min.y);
            canvas.rect(Rect::new(left, top, bar_width, bottom - top), color);
            bottom = top;
        }
    }
    canvas.rect(Rect::new(area.min.x, area.center().y, area.size().x, 1.0), Color::WHITE.with_alpha(0.6));
}
