//! The colours of reports in a terminal, and the way back to plain text.

use anstyle::{AnsiColor, Style};

use crate::classroom::grading::Status;

pub(super) const HEADING: Style = Style::new().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

pub(super) fn of_status(status: Status) -> Style {
    match status {
        Status::Passed => GOOD,
        Status::Failed | Status::Error => BAD,
        Status::Limit | Status::Unsupported | Status::Unreadable | Status::Missing => DOUBTFUL,
    }
}

/// The stream that the text is written to takes the colour away again where it is not wanted.
pub(super) fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
