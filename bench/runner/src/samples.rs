//! What a contender measured.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

/// Values by name, from all of one contender's rounds.
#[derive(Clone, Default)]
pub struct Samples {
    pub who: &'static str,
    values: BTreeMap<String, Vec<f64>>,
}

impl Samples {
    /// Picks out what `scenes::report` printed.
    pub fn parse(who: &'static str, output: &str) -> Result<Self> {
        let mut samples = Self { who, ..Self::default() };
        for line in output.lines().filter_map(|line| line.strip_prefix("measured ")) {
            let mut words = line.split(' ');
            let name = words.next().unwrap_or_default();
            samples.add(name, words.map(str::parse).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(samples)
    }

    pub fn add(&mut self, name: &str, values: impl IntoIterator<Item = f64>) {
        self.values.entry(name.into()).or_default().extend(values);
    }

    pub fn append(&mut self, round: Self) {
        self.who = round.who;
        round.values.into_iter().for_each(|(name, values)| self.add(&name, values));
    }

    pub fn all(&self, name: &str) -> Result<&[f64]> {
        let values = self.values.get(name).filter(|values| !values.is_empty());
        Ok(values.with_context(|| format!("{} reported no {name}", self.who))?)
    }

    pub fn median(&self, name: &str) -> Result<f64> {
        Ok(quantile(self.all(name)?, 0.5))
    }
}

/// The least value that `share` of `values` do not exceed.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).max(1) - 1]
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
