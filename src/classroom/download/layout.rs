//! The ways in which a class can be packed.

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Layout {
    Canvas,
    Moodle,
    Blackboard,
    Schoology,
    Brightspace,
    Teams,
    #[cfg_attr(feature = "cli", value(alias = "google-classroom"))]
    Google,
    #[cfg_attr(feature = "cli", value(alias = "github-classroom"))]
    Github,
    Gradescope,
    Plain,
    Sections,
}

impl Layout {
    /// As `--layout` takes it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn description(self) -> String {
        match self {
            Self::Plain => "one plain file, folder or zip for each student".into(),
            Self::Sections => "one folder or zip for each section".into(),
            Self::Google => "a download from Google Classroom".into(),
            Self::Github => "a download from GitHub Classroom".into(),
            platform => format!("a download from {platform:?}"),
        }
    }
}
