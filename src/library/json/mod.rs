//! `json`. A JSON crate would not do: Python takes `NaN` and ints of any size, and programs print its messages.

mod decode;
mod encode;

use crate::interpreter::prelude::*;
pub(super) use encode::dumps;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "json",
    functions: &[&[builtin("_encode(encoder, value, indent, file=, /)", encode::encode)]],
    lacks: "detect_encoding encoder scanner tool",
    protected: true,
    python: include_str!("json.py"),
    ..NativeModule::EMPTY
};

pub(super) static DECODER: NativeModule = NativeModule {
    name: "json.decoder",
    functions: &[&[builtin("_decode(decoder, text, start, error_class, /)", decode::decode)]],
    lacks: "JSONArray JSONObject NaN NegInf PosInf WHITESPACE scanstring",
    protected: true,
    python: include_str!("decoder.py"),
    ..NativeModule::EMPTY
};

/// The letters that may follow a backslash, and what they stand for.
const ESCAPES: [(char, char); 7] =
    [('"', '"'), ('\\', '\\'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'), ('t', '\t')];
