//! One comparison, and how it is printed.

use anyhow::Result;
use serde_json::{Value, json};

use crate::samples::Samples;

pub const HEADINGS: [&str; 8] = ["Name", "Unit", "Ours", "Peer", "Which peer", "Ratio", "Target", "Met"];

/// Less is better, and the ratio is ours over the peer's.
pub struct Row {
    pub name: String,
    unit: &'static str,
    ours: f64,
    peer: Option<(&'static str, f64)>,
    most_ratio: Option<f64>,
    most_value: Option<f64>,
}

impl Row {
    pub fn new(name: impl Into<String>, unit: &'static str, ours: f64) -> Self {
        Self { name: name.into(), unit, ours, peer: None, most_ratio: None, most_value: None }
    }

    /// The first of `results` against the best of the rest, each reduced to a number by `value`.
    pub fn compare(
        name: impl Into<String>,
        unit: &'static str,
        results: &[Samples],
        value: impl Fn(&Samples) -> Result<f64>,
    ) -> Result<Self> {
        let row = Self::new(name, unit, value(&results[0])?);
        results[1..].iter().try_fold(row, |row, peer| Ok(row.against(peer.who, value(peer)?)))
    }

    /// Sets the peer, unless it has a better one.
    pub fn against(mut self, peer: &'static str, value: f64) -> Self {
        if self.peer.is_none_or(|(_, best)| value < best) {
            self.peer = Some((peer, value));
        }
        self
    }

    /// A target for the ratio.
    pub fn ratio_at_most(self, ratio: f64) -> Self {
        Self { most_ratio: Some(ratio), ..self }
    }

    /// A target for our own figure. A row with both targets has to meet either.
    pub fn at_most(self, value: f64) -> Self {
        Self { most_value: Some(value), ..self }
    }

    fn ratio(&self) -> Option<f64> {
        self.peer.map(|(_, peer)| self.ours / peer).filter(|ratio| ratio.is_finite())
    }

    fn met(&self) -> Option<bool> {
        let by_ratio = self.ratio().zip(self.most_ratio).map(|(ratio, most)| ratio <= most);
        by_ratio.max(self.most_value.map(|most| self.ours <= most))
    }

    fn target(&self) -> Option<String> {
        let ratio = self.most_ratio.map(|most| format!("ratio ≤ {}", figure(most)));
        let value = self.most_value.map(|most| format!("ours ≤ {}", figure(most)));
        ratio.into_iter().chain(value).reduce(|ratio, value| format!("{ratio} or {value}"))
    }

    pub fn json(&self) -> Value {
        let (peer_name, peer) = self.peer.unzip();
        json!({
            "name": self.name, "unit": self.unit, "ours": self.ours, "peer": peer, "peer_name": peer_name,
            "ratio": self.ratio(), "target": self.target(), "met": self.met(),
        })
    }

    /// In the order of [`HEADINGS`].
    pub fn cells(&self) -> [String; 8] {
        let (peer_name, peer) = self.peer.unzip();
        [
            Some(self.name.clone()),
            Some(self.unit.into()),
            Some(figure(self.ours)),
            peer.map(figure),
            peer_name.map(String::from),
            self.ratio().map(figure),
            self.target(),
            self.met().map(|met| if met { "yes" } else { "NO" }.into()),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".into()))
    }
}

/// To three significant digits.
pub fn figure(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

pub fn aligned_table(rows: &[Row]) -> String {
    let lines: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(Row::cells)).collect();
    let width = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
    let line = |cells: &[String; 8]| {
        let padded = cells.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    lines.iter().map(line).collect()
}
