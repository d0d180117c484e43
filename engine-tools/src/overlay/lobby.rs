//! Tells how a match stands, for a game that flags took online and that may have no word of its own for it.

use std::time::Duration;

use engine_core::net::Stage;
use engine_core::prelude::*;

use super::{BACKDROP, MARGIN};

const TEXT_SIZE: f32 = 18.0;
/// How long news stays up during play.
const NEWS_TIME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Lobby {
    text: String,
    changed_at: Duration,
}

impl Lobby {
    pub fn draw(&mut self, canvas: &mut Canvas, view: &View) {
        let status = &view.net.status;
        let (here, room, ending) = (status.players.len(), status.room_for, status.ending.as_ref());
        let headline = match status.stage {
            Stage::Connecting => format!("Connecting to {}", status.address),
            Stage::Waiting if here < room => {
                format!(
                    "Waiting for players: {here} of {room}\nJoin {} with the code {}",
                    status.address, status.code
                )
            }
            Stage::Waiting => "Starting".into(),
            Stage::Playing | Stage::Offline => String::new(),
        };
        let lines = [
            ending.map(|ending| format!("The match ended: {ending}")).unwrap_or_default(),
            headline,
            status.news.clone(),
        ];
        let text = lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        if text != self.text {
            (self.text, self.changed_at) = (text, view.time.elapsed());
        }
        if self.text.is_empty()
            || (status.stage == Stage::Playing && view.time.elapsed() - self.changed_at > NEWS_TIME)
        {
            return;
        }
        let screen = canvas.screen().size();
        let style = TextStyle { size: TEXT_SIZE, align: Align::Center, ..TextStyle::default() };
        let is_too_wide = view.assets.measure(&self.text, &style).x > screen.x - 6.0 * MARGIN;
        let style = TextStyle { wrap: is_too_wide.then_some(screen.x - 6.0 * MARGIN), ..style };
        let size = view.assets.measure(&self.text, &style) + 3.0 * MARGIN;
        let center = vec2(screen.x / 2.0, 6.0 * MARGIN + size.y / 2.0);
        canvas.rect(Rect::centered(center, size), BACKDROP).rounded(5.0);
        canvas.text(&self.text, center).style(style).pivot(Vec2::splat(0.5));
    }
}
