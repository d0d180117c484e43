//! Keeps the table and the plots in docs/ up to date.

use anyhow::{Context, Result};

use crate::cargo::root;
use crate::plot::Plot;
use crate::row::{HEADINGS, Row};

/// Replaces the lines of the rows that were measured, and keeps the others. A new row joins the last table.
pub fn update(rows: &[Row], plots: &[Plot]) -> Result<()> {
    let docs = root().join("docs");
    for plot in plots {
        std::fs::write(docs.join(format!("{}.svg", plot.name)), plot.svg())?;
    }

    let path = docs.join("performance.md");
    let page = std::fs::read_to_string(&path)?;
    let mut lines: Vec<_> = page.lines().map(String::from).collect();
    let heading = table_line(&HEADINGS.join(" | "));
    let tops = |lines: &[String]| Vec::from_iter((0..lines.len()).filter(|index| lines[*index] == heading));
    for row in rows {
        let end = |top: usize| top + lines[top..].iter().take_while(|line| line.starts_with('|')).count();
        let tables: Vec<_> = tops(&lines).into_iter().map(|top| top..end(top)).collect();
        let last = tables.last().context("performance.md has no table of results")?.end;
        let line = table_line(&row.cells().join(" | "));
        match tables.into_iter().flatten().find(|index| lines[*index].starts_with(&table_line(&row.name))) {
            Some(index) => lines[index] = line,
            None => lines.insert(last, line),
        }
    }
    Ok(std::fs::write(path, lines.join("\n") + "\n")?)
}

fn table_line(cells: &str) -> String {
    format!("| {cells} |")
}
