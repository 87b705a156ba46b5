//! The methods of `str` that change case.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::unicode::{is_cased, is_titlecase};
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("str.capitalize(self, /)", |vm, args| {
        recase(vm, args, |previous, _| if previous.is_none() { Case::Title } else { Case::Lower })
    }),
    builtin("str.casefold(self, /)", |vm, args| recase(vm, args, |_, _| Case::Folded)),
    builtin("str.lower(self, /)", |vm, args| convert(vm, args, u8::to_ascii_lowercase, str::to_lowercase)),
    builtin("str.swapcase(self, /)", |vm, args| {
        recase(vm, args, |_, character| match character {
            _ if character.is_uppercase() => Case::Lower,
            _ if character.is_lowercase() => Case::Upper,
            _ => Case::Same,
        })
    }),
    builtin("str.title(self, /)", |vm, args| {
        recase(vm, args, |previous, _| if previous.is_some_and(is_cased) { Case::Lower } else { Case::Title })
    }),
    builtin("str.upper(self, /)", |vm, args| convert(vm, args, u8::to_ascii_uppercase, str::to_uppercase)),
];

enum Case {
    Same,
    Lower,
    Upper,
    Title,
    Folded,
}

#[inline]
fn convert(vm: &mut Vm, args: &Args, in_ascii: impl Fn(&u8) -> u8, in_unicode: fn(&str) -> String) -> Result<Value> {
    if let Some(letter) = args.str(0)?.as_letter() {
        return Ok(vm.character(in_ascii(&letter).into()));
    }
    let text = receiver(vm, args)?;
    if !text.is_ascii() {
        return Ok(in_unicode(text).into());
    }
    Ok(Value::Str(Str::of_ascii(text.as_bytes().iter().map(in_ascii))))
}

/// `self`, once there is room for a copy. A character may become three.
#[inline]
fn receiver<'a>(vm: &mut Vm, args: &Args<'a>) -> Result<&'a Str> {
    let text = args.str(0)?;
    vm.reserve(text.len() * if text.is_ascii() { 1 } else { 3 })?;
    Ok(text)
}

/// `choose` gets the previous character and the current one.
fn recase(vm: &mut Vm, args: &Args, choose: impl Fn(Option<char>, char) -> Case) -> Result<Value> {
    let text = receiver(vm, args)?;
    if text.is_ascii() {
        let bytes = text.as_bytes();
        let changed = (0..bytes.len()).map(|at| {
            match choose(at.checked_sub(1).map(|before| bytes[before].into()), bytes[at].into()) {
                Case::Same => bytes[at],
                Case::Lower | Case::Folded => bytes[at].to_ascii_lowercase(),
                Case::Upper | Case::Title => bytes[at].to_ascii_uppercase(),
            }
        });
        return Ok(Value::Str(Str::of_ascii(changed)));
    }
    // The lower case of a sigma depends on its place in the word, which lowering the whole text works out.
    let lowered = if text.contains('Σ') { text.to_lowercase() } else { String::new() };
    let mut sigmas = lowered.chars().filter(|letter| matches!(letter, 'σ' | 'ς'));
    let (mut out, mut previous) = (CompactString::with_capacity(text.len()), None);
    for character in text.chars() {
        let sigma = if matches!(character, 'Σ' | 'σ' | 'ς') { sigmas.next() } else { None };
        match choose(previous.replace(character), character) {
            Case::Same => out.push(character),
            Case::Lower => out.extend(sigma.unwrap_or(character).to_lowercase()),
            Case::Upper => out.extend(character.to_uppercase()),
            Case::Title => push_title(&mut out, character),
            Case::Folded => push_folded(&mut out, character),
        }
    }
    Ok(out.into())
}

fn push_title(out: &mut CompactString, character: char) {
    const IOTA_SUBSCRIPT: char = '\u{345}';
    match character {
        'Ǆ'..='ǆ' => out.push('ǅ'),
        'Ǉ'..='ǉ' => out.push('ǈ'),
        'Ǌ'..='ǌ' => out.push('ǋ'),
        'Ǳ'..='ǳ' => out.push('ǲ'),
        'ŉ' => out.extend(character.to_uppercase()),
        // Georgian has capitals, but does not start words with them.
        'ა'..='ჿ' => out.push(character),
        _ if is_titlecase(character) => out.push(character),
        // These Greek letters keep their subscript, where upper case spells it out.
        'ᾀ'..='ᾯ' | 'ᾳ' | 'ῃ' | 'ῳ' => {
            let parts = character.nfd().enumerate();
            out.extend(
                parts
                    .flat_map(|(at, part)| part.to_uppercase().map(move |upper| if at == 0 { upper } else { part }))
                    .nfc(),
            );
        }
        'ᾲ' | 'ᾴ' | 'ᾷ' | 'ῂ' | 'ῄ' | 'ῇ' | 'ῲ' | 'ῴ' | 'ῷ' => {
            out.extend(character.to_uppercase().map(|upper| if upper == 'Ι' { IOTA_SUBSCRIPT } else { upper }));
        }
        _ => {
            let mut upper = character.to_uppercase();
            out.extend(upper.next());
            out.extend(upper.flat_map(char::to_lowercase));
        }
    }
}

fn push_folded(out: &mut CompactString, character: char) {
    match character {
        'ı' => out.push(character),
        // Cherokee folds to upper case.
        '\u{13a0}'..='\u{13fd}' | '\u{ab70}'..='\u{abbf}' => out.extend(character.to_uppercase()),
        _ => out.extend(character.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase)),
    }
}
