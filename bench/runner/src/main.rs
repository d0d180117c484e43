//! Builds the contenders, runs them in turn, and prints how they compare.

mod bench;
mod cargo;
mod constant;
mod desktop;
mod docs;
mod perf;
mod plot;
mod row;
mod rows;
mod samples;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use bench::{Bench, TAKT};
use row::Row;
use rows::{GROUPS, Group, OFF_SCREEN};

/// Times Takt beside its peers. In every row, less is better.
#[derive(Parser)]
#[command(name = "bench/run", bin_name = "bench/run")]
pub struct Options {
    /// Groups of rows. The default is all but `off-screen`. Half of that time is `first-build` and `size`, which make four clean builds
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.iter().map(|group| group.name)))]
    names: Vec<String>,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
    /// Update the table and the plots in docs/
    #[arg(long, conflicts_with = "peers")]
    docs: bool,
    /// How often each contender runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Leave out all peers but these, such as `ggez,macroquad` or `none`
    #[arg(long, value_delimiter = ',')]
    peers: Option<Vec<String>>,
    /// Build what the rows need, and stop
    #[arg(long, conflicts_with = "no_build")]
    build_only: bool,
    /// Use what was built before
    #[arg(long)]
    no_build: bool,
}

impl Options {
    fn includes(&self, contender: &str) -> bool {
        contender == TAKT
            || self.peers.as_ref().is_none_or(|peers| peers.iter().any(|peer| peer == contender))
    }

    fn groups(&self) -> impl Iterator<Item = &'static Group> {
        GROUPS.iter().filter(|group| match &self.names[..] {
            [] => group.name != OFF_SCREEN,
            names => names.iter().any(|name| name == group.name),
        })
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.no_build {
        let mut programs: Vec<_> = options.groups().flat_map(|group| group.programs).collect();
        programs.sort();
        programs.dedup();
        programs.into_iter().filter(|name| options.includes(name)).try_for_each(|name| cargo::build(name))?;
    }
    if options.build_only {
        return Ok(());
    }

    let mut bench = Bench::new(&options)?;
    let (mut rows, mut failed) = (Vec::new(), Vec::new());
    for group in options.groups() {
        eprintln!("measuring {}", group.name);
        match (group.measure)(&mut bench, group.name) {
            Ok(measured) => rows.extend(measured),
            Err(error) => {
                eprintln!("{}: {error:#}", group.name);
                failed.push(group.name);
            }
        }
    }

    if options.json {
        println!("{:#}", serde_json::Value::from_iter(rows.iter().map(Row::json)));
    } else {
        print!("{}", row::aligned_table(&rows));
    }
    if options.docs {
        docs::update(&rows, &bench.plots)?;
    }
    ensure!(failed.is_empty(), "could not measure {}", failed.join(", "));
    Ok(())
}
