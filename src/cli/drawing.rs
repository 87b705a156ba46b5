//! The flags of `run` that show what the program did.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::overwrite::spare;
use super::{Colours, print};
use crate::classroom::illustrated;
use crate::draw::{self, Picture};
use crate::interrupt::Deferral;
use crate::project::{has_extension, write_atomically};
use crate::run::{Ending, Outcome, Run};
use crate::source::Diagnostic;
use crate::trace::Trace;
use crate::world::Scene;

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing")]
pub(super) struct DrawingOptions {
    /// Draw the final grid in place of the signal lines
    #[arg(long)]
    show: bool,
    /// Play the run in the terminal, then draw it as --show does
    #[arg(long)]
    animate: bool,
    /// Actions a second, for --animate
    #[arg(long, value_name = "N", default_value = "10", value_parser = speed)]
    speed: f64,
    /// Write the final grid as a .svg or .png picture
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parse)]
    picture: Option<PictureFile>,
    /// Write an .html page that steps through the run
    #[arg(long, value_name = "FILE", value_parser = page_file)]
    replay: Option<PathBuf>,
}

impl DrawingOptions {
    pub fn uses_terminal(&self) -> bool {
        self.show || self.animate
    }

    pub fn needs_scene(&self) -> bool {
        self.uses_terminal() || self.picture.is_some()
    }

    pub fn needs_trace(&self) -> bool {
        self.plays() || self.replay.is_some()
    }

    /// Refuses to write over one of the `inputs`, or over a file that is someone's work.
    pub fn spare(&self, inputs: &[&Path]) -> Result<(), Diagnostic> {
        let mut files = self.picture.iter().map(|file| &file.0).chain(&self.replay);
        files.try_for_each(|file| spare(file, inputs, None))
    }

    fn plays(&self) -> bool {
        self.animate && io::stdout().is_terminal()
    }

    /// The files come first, so that Ctrl-C during an animation does not lose them.
    pub fn draw(&self, run: &Run, outcome: &Outcome, colours: Colours) -> Result<(), Diagnostic> {
        if matches!(outcome.ending, Ending::BadInput(_)) && outcome.scene.is_none() {
            return Ok(());
        }
        let written = [self.write_picture(run, outcome), self.write_replay(run, outcome)];
        if self.uses_terminal() {
            self.draw_in_terminal(run, outcome, colours)?;
        }
        if let Some(notice) = outcome.trace.as_ref().and_then(Trace::cut_notice) {
            Diagnostic::warning(notice).report(colours.stderr);
        }
        written.into_iter().collect()
    }

    fn write_picture(&self, run: &Run, outcome: &Outcome) -> Result<(), Diagnostic> {
        let Some(file) = &self.picture else { return Ok(()) };
        let picture = match &outcome.scene {
            Some(scene) => Picture::new(scene),
            None => Picture::new(&run.grid.load()?.scene()),
        };
        let mishap = outcome.ending.mishap().map(|mishap| (mishap.painter.x, mishap.painter.y));
        file.write(&picture.marking(mishap))
    }

    fn write_replay(&self, run: &Run, outcome: &Outcome) -> Result<(), Diagnostic> {
        let (Some(path), Some(trace)) = (&self.replay, &outcome.trace) else { return Ok(()) };
        let title = trace.files().first().map_or(run.project.entry(), |file| file.name());
        write_atomically(path, draw::replay_page(title, trace).as_bytes())
    }

    fn draw_in_terminal(&self, run: &Run, outcome: &Outcome, colours: Colours) -> Result<(), Diagnostic> {
        if let (true, Some(trace)) = (self.plays(), &outcome.trace) {
            let deferral = Deferral::begin();
            draw::animate(trace, self.speed, colours.stdout, &mut io::stdout().lock()).or_else(super::output_error)?;
            // Nobody watches an endless loop to its end, and the reason that it was stopped is the lesson.
            if let Some(stop) = illustrated(&outcome.ending).filter(|_| deferral.is_interrupted()) {
                stop.report(colours.stderr);
            }
        }
        // A program with no painter yet, such as a level's starter, still has a grid worth seeing if it came with one.
        let untouched = || run.grid.load().ok().filter(|found| found.note.is_none()).map(|found| found.scene());
        let view = |scene: &Scene| draw::view(scene, colours.stdout);
        let view = outcome.scene.as_ref().map(view).or_else(|| untouched().as_ref().map(view));
        view.map_or(Ok(()), |view| print(format!("\n{view}")))
    }
}

/// A path whose extension names a format that we can write.
#[derive(Clone)]
pub(super) struct PictureFile(PathBuf);

impl PictureFile {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let is_known = has_extension(text, "svg") || has_extension(text, "png");
        is_known.then(|| Self(text.into())).ok_or("the name must end in .svg or .png")
    }

    pub fn write(&self, picture: &Picture) -> Result<(), Diagnostic> {
        spare(&self.0, &[], None)?;
        let bytes = if has_extension(&self.0, "png") { picture.to_png() } else { picture.to_svg().into_bytes() };
        write_atomically(&self.0, &bytes)
    }
}

/// Refusing other extensions keeps a slip such as `--replay main.py` from overwriting a program.
fn page_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = Path::new(text).extension().is_none() || has_extension(text, "html") || has_extension(text, "htm");
    is_page.then(|| text.into()).ok_or("the name must end in .html")
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|speed: &f64| *speed > 0.0 && speed.is_finite()).ok_or("expected a number above 0")
}
