//! Runs a file of programs, each with what its diagnostic must contain.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use super::{Scratch, repository};

#[derive(Deserialize)]
struct Case {
    source: String,
    exit: Option<Vec<i32>>,
    line: Option<usize>,
    #[serde(default)]
    says: Vec<String>,
    stdout: Option<String>,
}

/// `{{TEXT*N}}` stands for `TEXT`, `N` times.
fn expand(source: &str) -> String {
    let mut parts = source.split("{{");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |expanded, part| {
        let (repeat, rest) = part.split_once("}}").unwrap();
        let (text, count) = repeat.rsplit_once('*').unwrap();
        expanded + &text.repeat(count.parse().unwrap()) + rest
    })
}

pub fn check_diagnostics(file: &str) {
    let cases: BTreeMap<String, Case> = toml::from_str(&fs::read_to_string(repository(file)).unwrap()).unwrap();
    for (name, case) in cases {
        let scratch = Scratch::new().file("outside.txt", "private").file("project/main.py", expand(&case.source));
        // Lower than the defaults, so that an unoptimised build reaches them soon.
        let limits = ["--max-steps", "2000000", "--max-output", "1", "--timeout", "0"];
        let ran = scratch.run(&[&["run", "project/main.py", "--size", "8"], &limits[..]].concat());
        assert!(case.exit.unwrap_or(vec![1]).contains(&ran.code), "{name}: {}", ran.stderr);
        assert!(case.stdout.is_none_or(|stdout| stdout == ran.stdout), "{name} printed {}", ran.stdout);
        let is_source =
            |line: &&str| line.trim_start().split_once(" │").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
        let prose = ran.stderr.lines().filter(|line| !is_source(line)).flat_map(|line| line.split([' ', '│']));
        let prose = prose.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase();
        for words in case.says.into_iter().chain(case.line.map(|line| format!("main.py:{line}"))) {
            assert!(prose.contains(&words.to_lowercase()), "{name} does not say {words:?}:\n{}", ran.stderr);
        }
    }
}
