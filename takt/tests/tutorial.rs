//! The tutorial's code is the example `catch`, which is compiled and played with the other tests.

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const FINISHED: &str = include_str!("../examples/catch.rs");
/// What a later section replaces or changes, and what the text describes in words.
const PASSING_LINES: [&str; 2] = ["Ok(Self {})", "Ok(Self { basket })"];
const DESCRIBED_LINES: [&str; 1] = ["best: u32,"];

fn lines(code: &'static str) -> impl Iterator<Item = &'static str> {
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//!"))
}

#[test]
fn the_tutorial_shows_exactly_the_lines_of_the_finished_game() {
    let blocks = TUTORIAL.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let mut shown: Vec<_> = blocks.flat_map(lines).chain(DESCRIBED_LINES).collect();
    let mut finished: Vec<_> = lines(FINISHED).chain(PASSING_LINES).collect();
    shown.sort_unstable();
    finished.sort_unstable();
    assert_eq!(shown, finished);
}

#[path = "../examples/catch.rs"]
#[expect(dead_code, reason = "only its test is run here, and not its `main`")]
mod catch;
