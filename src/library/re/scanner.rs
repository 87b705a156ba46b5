//! `Pattern.scanner`, which tokenizers use to take one match after another.

use std::cell::RefCell;

use super::engine::Goal;
use super::matched::{MATCH, Matches, Scan};
use crate::interpreter::prelude::*;

static SCANNER: NativeType = NativeType {
    name: "_sre.SRE_Scanner",
    module: "_sre",
    methods: &[&[
        builtin("SRE_Scanner.match(self, /)", |vm, args| advance(vm, args, Goal::Match)),
        builtin("@SRE_Scanner.pattern(self)", |_, args| Ok(args.payload::<Scanner>()?.pattern.clone())),
        builtin("SRE_Scanner.search(self, /)", |vm, args| advance(vm, args, Goal::Search)),
    ]],
    ..NativeType::SEALED
};

struct Scanner {
    pattern: Value,
    /// `None` once it has missed, after which it finds nothing.
    matches: RefCell<Option<Matches>>,
}
holds!(Scanner { pattern, matches });

pub(super) fn scanner(vm: &mut Vm, scan: Scan) -> Value {
    let pattern = scan.pattern.clone();
    vm.new_object(&SCANNER, Scanner { pattern, matches: Some(scan.matches(Goal::Search)).into() })
}

fn advance(vm: &mut Vm, args: &Args, goal: Goal) -> Result<Value> {
    let scanner = args.payload::<Scanner>()?;
    let Some(mut matches) = scanner.matches.take() else { return Ok(Value::None) };
    let Some(found) = matches.next_for(vm, goal)? else { return Ok(Value::None) };
    scanner.matches.replace(Some(matches));
    Ok(vm.new_fixed_object(&MATCH, found))
}
