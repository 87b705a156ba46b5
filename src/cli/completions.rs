//! `paintscript completions SHELL`: prints a completion script.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, CommandResult, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'eval \"$(paintscript completions bash)\"' >> ~/.bashrc")]
pub(super) struct Arguments {
    shell: Shell,
}

impl Arguments {
    pub fn execute(self) -> CommandResult {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "paintscript", &mut script);
        super::print(script).map(|()| Status::Success)
    }
}
