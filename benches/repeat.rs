//! Runs a lesson ten thousand times through the Rust API, and prints the process's memory on the way. Linux only.

use paintscript::{Ending, Program};

/// Each kind of value that can be part of a cycle is in one, so that freeing them is measured too.
const CYCLES: &str = "
class Knot:
    @property
    def again(self):
        return self.held and self.held.again
knot, items, table, members = Knot(), [], {}, set()
knot.held = None
knot.again
knot.held = knot
items.append((items, lambda: items))
table['self'] = table.values()
members.add(Knot)
Knot.members = members
error = ValueError()
error.args = (error,)
";

fn resident() -> String {
    let status = std::fs::read_to_string("/proc/self/status").expect("this benchmark reads /proc");
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default().trim().to_owned()
}

fn main() {
    let program = Program::new(&[include_str!("painter/lesson.py"), CYCLES].concat());
    for run in 1..=10_000 {
        let outcome = program.run();
        assert_eq!(outcome.ending, Ending::Finished, "{}", outcome.error.unwrap());
        if matches!(run, 100 | 1000 | 10_000) {
            println!("After {run} runs: {} resident", resident());
        }
    }
}
