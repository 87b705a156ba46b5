//! `paintscript grid show FILE` and `paintscript grid convert FILE`: draw a grid, or change its form.

use std::path::PathBuf;

use super::drawing::PictureFile;
use super::overwrite::spare;
use super::{Colours, CommandResult, Status, print};
use crate::classroom::Role;
use crate::draw::{self, Picture};
use crate::english::counted;
use crate::project::{GridSource, write_atomically};
use crate::source::Diagnostic;
use crate::world::Losses;

const EXAMPLES: &str = "\
Examples:
  paintscript grid show lesson.level
  paintscript grid show maze.grid --picture worksheet.png
  paintscript grid convert maze.grid --to json
  paintscript grid convert serialized_maze.txt --to text -o main.grid";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Draw a grid in the terminal
    Show {
        /// A typed grid, Code.org's JSON, a .level file, or - for stdin
        file: PathBuf,
        /// Also write it as a .svg or .png picture
        #[arg(long, value_name = "FILE", value_parser = PictureFile::parse)]
        picture: Option<PictureFile>,
    },
    /// Print a grid in the other form
    Convert {
        /// A typed grid, Code.org's JSON, a .level file, or - for stdin
        file: PathBuf,
        /// The form to write
        #[arg(long, value_name = "FORM")]
        to: Form,
        /// Write to a file, and not to stdout
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// One row per line, for typing
    Text,
    /// For Code.org's level editor
    Json,
}

impl Arguments {
    pub fn execute(self, colours: Colours) -> CommandResult {
        match self.command {
            Command::Show { file, picture } => {
                let scene = GridSource::file(&file).load()?.scene();
                picture.map_or(Ok(()), |file| file.write(&Picture::new(&scene)))?;
                print(draw::view(&scene, colours.stdout))?;
            }
            Command::Convert { file, to, output } => {
                output.iter().try_for_each(|output| spare(output, &[], Some(Role::Grid)))?;
                let grid = GridSource::file(&file).load()?.grid;
                let (text, losses) = match to {
                    Form::Text => (grid.to_text(), grid.text_losses()),
                    Form::Json => (grid.to_json(), Losses::default()),
                };
                output.map_or_else(|| print(&text), |path| write_atomically(&path, text.as_bytes()))?;
                warnings(losses).for_each(|warning| warning.report(colours.stderr));
            }
        }
        Ok(Status::Success)
    }
}

fn warnings(Losses { scenery, tiles }: Losses) -> impl Iterator<Item = Diagnostic> {
    let lost = [(scenery, "scenery, such as grass or a taxi,"), (tiles, "a tile type, such as start-and-finish,")];
    lost.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| {
        Diagnostic::warning(format!("{what} is lost on {}", counted(count, "square")))
            .help("The text form has no symbol for it. Programs run the same without it.")
    })
}
