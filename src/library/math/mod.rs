//! `math`.

mod exact;
mod integer;
mod real;

use std::f64::consts;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "math",
    functions: &[real::FUNCTIONS, integer::FUNCTIONS, exact::FUNCTIONS],
    lacks: "cbrt erfc gamma lgamma sumprod",
    setup: Some(|_, module| {
        let constants =
            [("pi", consts::PI), ("e", consts::E), ("tau", consts::TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)];
        constants.into_iter().for_each(|(name, value)| module.set(name, value));
        Ok(())
    }),
    ..NativeModule::EMPTY
};

fn domain_error() -> Error {
    value_error("math domain error")
        .help("The number is outside what this function takes: `sqrt` needs 0 or more, and `log` more than 0.")
}

fn range_error() -> Error {
    overflow_error("math range error")
}
