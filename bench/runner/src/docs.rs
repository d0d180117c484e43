//! Keeps the table and the plots in docs/ up to date.

use anyhow::{Context, Result};

use crate::cargo::root;
use crate::plot::Plot;
use crate::row::{HEADINGS, Row};

/// Replaces the lines of the rows that were measured, and keeps the others.
pub fn update(rows: &[Row], plots: &[Plot]) -> Result<()> {
    let docs = root().join("docs");
    for plot in plots {
        std::fs::write(docs.join(format!("{}.svg", plot.name)), plot.svg())?;
    }

    let path = docs.join("performance.md");
    let page = std::fs::read_to_string(&path)?;
    let mut lines: Vec<_> = page.lines().map(String::from).collect();
    let heading = table_line(&HEADINGS.join(" | "));
    let top =
        lines.iter().position(|line| *line == heading).context("performance.md has no table of results")?;
    for row in rows {
        let table = top..top + lines[top..].iter().take_while(|line| line.starts_with('|')).count();
        let line = table_line(&row.cells().join(" | "));
        match lines[table.clone()].iter_mut().find(|line| line.starts_with(&table_line(&row.name))) {
            Some(old) => *old = line,
            None => lines.insert(table.end, line),
        }
    }
    Ok(std::fs::write(path, lines.join("\n") + "\n")?)
}

fn table_line(cells: &str) -> String {
    format!("| {cells} |")
}
