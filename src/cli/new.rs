//! `paintscript new DIR`: makes an assignment to start from.

use std::path::PathBuf;

use super::{CommandResult, Status, print};
use crate::project::unpack;

/// Each file's path, what it is for, and its contents.
const TEMPLATE: [(&str, &str, &str); 8] = [
    ("main.py", "what students start from", include_str!("template/main.py")),
    ("main.grid", "the grid", include_str!("template/main.grid")),
    ("main.long.grid", "a second grid, which a fixed route fails", include_str!("template/main.long.grid")),
    ("paintscript.toml", "what is compared, and the rules", include_str!("template/paintscript.toml")),
    ("test.py", "the validation tests", include_str!("template/test.py")),
    ("solution/main.py", "your solution", include_str!("template/solution/main.py")),
    ("solution/main.out", "its golden output", include_str!("template/solution/main.out")),
    ("solution/main.long.out", "the same on the second grid", include_str!("template/solution/main.long.out")),
];

const NEXT_STEPS: &str = "\
In that folder, try:
  paintscript run solution --show --watch
  paintscript validate --solution solution
  paintscript audit
  paintscript test
";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  paintscript new lesson_1")]
pub(super) struct Arguments {
    /// The folder to make it in. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn execute(self) -> CommandResult {
        unpack(&self.folder, &TEMPLATE.map(|(path, _, contents)| (path, contents.as_bytes())))?;
        let listing = TEMPLATE.map(|(path, purpose, _)| format!("  {path:25}{purpose}\n")).concat();
        print(format!("Made an assignment in {}:\n{listing}\n{NEXT_STEPS}", self.folder.display()))?;
        Ok(Status::Success)
    }
}
