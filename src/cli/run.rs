//! `paintscript run [PROGRAM]`: runs one program.

use std::path::PathBuf;

use super::drawing::DrawingOptions;
use super::options::ProjectOptions;
use super::watch::watch;
use super::{Colours, CommandResult};
use crate::classroom::illustrated;
use crate::memory::glibc::suit_one_run;
use crate::project::MAIN_FILE;
use crate::run::{Input, Output, Run};

const EXAMPLES: &str = "\
Examples:
  paintscript run
  paintscript run solution --show --watch
  paintscript run main.py --grid maze.grid --show
  paintscript run main.py --picture result.png --replay steps.html
  paintscript run lesson/ --size 8 --lib ~/helpers
  paintscript run lesson.level --solution answer.py
  echo 'print(6 * 7)' | paintscript run -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A Python file, a folder or zip with main.py, a .level file, or - for stdin
    #[arg(default_value = MAIN_FILE)]
    program: PathBuf,
    /// Run again each time that a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    drawing: DrawingOptions,
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        if self.watch {
            return watch(self.project.sources().chain([&self.program]));
        }
        suit_one_run();
        let (project, grid) = self.project.open(&self.program, colours)?;
        let inputs = self.project.files().chain([&self.program]).map(PathBuf::as_path).chain(project.home());
        self.drawing.spare(&inputs.collect::<Vec<_>>())?;
        let run = Run {
            grid,
            stdin: Input::Live,
            seed: self.project.run.seed,
            limits: self.project.run.limits(),
            output: Output::Live { shows_signals: !self.drawing.uses_terminal(), colour: colours.stderr },
            keeps_scene: self.drawing.needs_scene(),
            keeps_trace: self.drawing.needs_trace(),
            ..Run::new(project)
        };
        let outcome = run.execute();
        let drawn = self.drawing.draw(&run, &outcome, colours);
        illustrated(&outcome.ending).inspect(|diagnostic| diagnostic.report(colours.stderr));
        drawn.map(|()| (&outcome.ending).into())
    }
}
