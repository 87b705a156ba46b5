//! The limits as people set them, on the command line or in a file.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use crate::interpreter::Limits;

/// `None` leaves a limit as it is, and zero lifts it.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct LimitChanges {
    pub max_steps: Option<u64>,
    /// In seconds.
    pub timeout: Option<Amount>,
    /// This and the next are in MiB.
    pub max_memory: Option<Amount>,
    pub max_output: Option<Amount>,
}

/// A number from 0 up that is small enough to be a time or a size.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Amount(f64);

impl LimitChanges {
    pub fn apply(self, base: Limits) -> Limits {
        let bytes = |Amount(mebibytes)| (mebibytes > 0.0).then_some((mebibytes * f64::from(1 << 20)) as usize);
        let time = |Amount(seconds)| (seconds > 0.0).then(|| Duration::from_secs_f64(seconds));
        Limits {
            steps: self.max_steps.map_or(base.steps, |steps| (steps > 0).then_some(steps)),
            time: self.timeout.map_or(base.time, time),
            memory: self.max_memory.map_or(base.memory, bytes),
            output: self.max_output.map_or(base.output, bytes),
        }
    }
}

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(amount: f64) -> Result<Self, Self::Error> {
        if (0.0..1e12).contains(&amount) { Ok(Self(amount)) } else { Err("expected a number from 0 up") }
    }
}

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}
