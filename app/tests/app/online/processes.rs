//! The example `duel`, as a process for each machine.

use std::fmt::Write;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{ChildStderr, Command, Stdio};

use engine_core::Random;
use engine_core::testing::{Process, wait_for};
use serde_json::Value;

use crate::process::{example, report, write};

fn random_script(random: &mut Random, steps: u64) -> String {
    let (mut script, mut time) = (String::new(), 0.0);
    while time < steps as f32 / 120.0 {
        let edge = ["down", "up", "tap"][random.below(3) as usize];
        writeln!(
            script,
            "{time} {edge} {}",
            ["ArrowLeft", "ArrowRight", "ArrowDown", "Space"][random.below(4) as usize]
        )
        .unwrap();
        time += random.range(0.0..0.3);
    }
    script
}

pub struct Machine {
    pub process: Process,
    log: BufReader<ChildStderr>,
}

impl Machine {
    pub fn start(command: &mut Command) -> Self {
        command
            .args(["--headless", "--code", "test", "--report", "-"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { log: BufReader::new(child.stderr.take().unwrap()), process: Process(child) }
    }

    fn await_line(&mut self, start: &str) -> String {
        let mut lines = (&mut self.log).lines().map(Result::unwrap);
        lines
            .find_map(|line| Some(line.strip_prefix(start)?.to_owned()))
            .unwrap_or_else(|| panic!("no line began {start:?}"))
    }

    pub fn address(&mut self) -> String {
        self.await_line("info: hosting at ").split(',').next().unwrap().into()
    }

    /// Its exit status, its report and the rest of its log.
    pub fn finish(mut self) -> (Option<i32>, Value, String) {
        let (mut report, mut log) = (String::new(), String::new());
        self.process.0.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        self.log.read_to_string(&mut log).unwrap();
        (self.process.0.wait().unwrap().code(), serde_json::from_str(&report).unwrap_or_default(), log)
    }
}

fn play(folder: &Path, seed: u64, machines: usize, steps: u64) {
    let mut random = Random::new(seed);
    let mut start = |number: usize, role: &[&str]| {
        let mut command = example("duel");
        command.args(role).args(["--net-lag", "150", "--net-loss", "10", "--steps", &steps.to_string()]);
        command.args(["--seed", &random.below(1000).to_string(), "--fps", ["60", "144", "30", "75"][number]]);
        command.arg("--script").arg(write(
            folder,
            &format!("{number}.txt"),
            &random_script(&mut random, steps),
        ));
        Machine::start(command.arg("--record").arg(folder.join(format!("{number}.takt"))))
    };
    let mut all = vec![start(0, &["--host", "127.0.0.1:0", "--players", &machines.to_string()])];
    let address = all[0].address();
    all.extend((1..machines).map(|number| start(number, &["--join", &address])));

    let ends: Vec<_> = all.into_iter().map(Machine::finish).collect();
    for (number, (status, run, log)) in ends.iter().enumerate() {
        assert!(*status == Some(0) && !log.contains("warn"), "seed {seed}, machine {number}: {log}");
        assert_eq!(
            (&run["steps"], &run["state_hash"]),
            (&steps.into(), &ends[0].1["state_hash"]),
            "seed {seed}"
        );
        assert!(
            run["watches"]["players"] == machines && run["net"]["rollbacks"].as_u64() > Some(10),
            "{run}"
        );
        assert!(run["net"]["ping_ms"].as_f64() > Some(120.0), "{run}");
        let replayed = report(example("duel").arg("--replay").arg(folder.join(format!("{number}.takt"))));
        assert_eq!(
            (&replayed["state_hash"], &replayed["net"]["bytes_sent"]),
            (&run["state_hash"], &0.into())
        );
    }
}

#[test]
fn two_and_four_machines_on_a_bad_network_end_on_one_hash_and_each_replays_to_it() {
    for machines in [2, 4] {
        play(tempfile::tempdir().unwrap().path(), 0, machines, 1200);
    }
}

#[test]
#[ignore = "takes about ten minutes"]
fn five_minutes_of_play_end_on_one_hash_for_many_seeds() {
    std::thread::scope(|scope| {
        for (seed, machines) in (1..).zip([2, 2, 2, 2, 4, 4]) {
            scope.spawn(move || play(tempfile::tempdir().unwrap().path(), seed, machines, 36_000));
        }
    });
}

#[test]
fn killing_either_side_ends_the_other_with_one_line() {
    for host_dies in [true, false] {
        let mut host = Machine::start(example("duel").args(["--host", "127.0.0.1:0"]));
        let mut guest = Machine::start(
            example("duel").args(["--join", &host.address()]).env("RUST_LOG", "warn,engine_net=debug"),
        );
        guest.await_line("debug: play begins");
        let (killed, mut other) = if host_dies { (host, guest) } else { (guest, host) };
        drop(killed);
        wait_for("the other side to end", || other.process.0.try_wait().unwrap());
        let (status, _, log) = other.finish();
        assert!(status == Some(1) && log.ends_with("error: the connection was lost\n"), "{log}");
    }
}
