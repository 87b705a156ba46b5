//! ANSI colours for the terminal at hand.

use std::env;
use std::sync::LazyLock;

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::draw::rgb::Rgb;

/// The one common terminal that garbles 24-bit colours, unless it says otherwise.
static HAS_ONLY_256_COLORS: LazyLock<bool> = LazyLock::new(|| {
    env::var_os("TERM_PROGRAM").is_some_and(|name| name == "Apple_Terminal") && env::var_os("COLORTERM").is_none()
});

pub(super) fn coloured(text: &str, ink: Rgb, ground: Rgb) -> String {
    let style = Style::new().fg_color(Some(ansi(ink))).bg_color(Some(ansi(ground)));
    format!("{style}{text}{style:#}")
}

/// The columns that a line takes, its escapes aside.
pub(super) fn width(line: &str) -> usize {
    anstream::adapter::strip_str(line).map(UnicodeWidthStr::width).sum()
}

fn ansi(color: Rgb) -> Color {
    let [red, green, blue] = color.channels();
    if *HAS_ONLY_256_COLORS {
        // The palette's 6x6x6 cube starts at 16, and its levels are 0, 95, 135, 175, 215 and 255.
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into()
    } else {
        RgbColor(red, green, blue).into()
    }
}
