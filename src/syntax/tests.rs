//! What the parser builds, accepts and survives. The wording of mistakes is tested in `tests/mistakes.rs`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::ast::{Expr, ExprKind, FStringPart};
use super::visit::{Walker, walk_expr};
use super::{Rejection, RejectionKind, parse, parse_expression};
use crate::source::{SourceFile, with_deep_stack};

fn expression(text: &str) -> ExprKind {
    parse_expression(&SourceFile::new("<string>", text)).expect("a valid expression").kind
}

fn rejection(text: &str) -> Option<Rejection> {
    with_deep_stack(|| parse(&SourceFile::new("main.py", text)).err()).unwrap()
}

/// The text of each compound expression, outermost first.
fn groups(text: &str) -> Vec<&str> {
    struct Groups<'a>(&'a str, Vec<&'a str>);
    impl Walker<'_> for Groups<'_> {
        fn visit_expr(&mut self, expr: &Expr) {
            if !matches!(expr.kind, ExprKind::Name(_)) {
                self.1.push(&self.0[expr.span.range()]);
            }
            walk_expr(self, expr);
        }
    }
    let mut groups = Groups(text, Vec::new());
    groups.visit_expr(&parse_expression(&SourceFile::new("<string>", text)).expect("a valid expression"));
    groups.1.split_off(1)
}

#[test]
fn operators_bind_as_in_python() {
    assert_eq!(groups("-a ** -b * c"), ["-a ** -b", "a ** -b", "-b"]);
    assert_eq!(groups("a ** b ** c"), ["b ** c"]);
    assert_eq!(groups("a - b - c"), ["a - b"]);
    assert_eq!(groups("a | b ^ c & d << e + f"), ["b ^ c & d << e + f", "c & d << e + f", "d << e + f", "e + f"]);
    assert_eq!(groups("not a == b and c or d"), ["not a == b and c", "not a == b", "a == b"]);
    assert_eq!(groups("a or b if c else d if e else f"), ["a or b", "d if e else f"]);
    assert_eq!(groups("(a + b) * c.d(e)[f]"), ["a + b", "c.d(e)[f]", "c.d(e)", "c.d"]);
}

#[test]
fn brackets_break_a_chain_of_comparisons() {
    assert!(groups("a < b is not c not in d").is_empty());
    assert_eq!(groups("(a < b) < c"), ["a < b"]);
}

#[test]
fn literals_are_decoded() {
    assert!(matches!(expression("0x_ff"), ExprKind::Int(255)));
    assert!(matches!(expression("1_0.e-1"), ExprKind::Float(1.0)));
    assert!(matches!(expression("9223372036854775808"), ExprKind::BigInt(_)));
    assert!(matches!(expression(r#"'\x41\101\u00e9\d' r"\n" ''''a'''"#), ExprKind::Str(text) if text == r"AAé\d\n'a"));
    assert!(matches!(expression(r"b'\xff\777\u'"), ExprKind::Bytes(bytes) if bytes == b"\xff\xff\\u"));
    assert!(matches!(expression("ﬁ"), ExprKind::Name(name) if name == "fi"));
}

#[test]
fn an_fstring_spells_out_its_echo() {
    let ExprKind::FString(parts) = expression("f'{{{ x = }'") else { panic!("not an f-string") };
    assert!(
        matches!(&parts[..], [FStringPart::Text(text, _), FStringPart::Field { conversion: Some(_), .. }] if text == "{ x = ")
    );
}

#[test]
fn eval_takes_leading_blanks_and_a_bare_tuple() {
    assert!(matches!(expression(" \t1, 2\n\n"), ExprKind::Tuple(items) if items.len() == 2));
    for text in ["", "x = 1", "1\n2", "1 +"] {
        assert!(parse_expression(&SourceFile::new("<string>", text)).is_err(), "{text}");
    }
}

#[test]
fn the_corners_of_the_grammar_are_accepted() {
    let programs = [
        "",
        "\u{feff}# only a comment",
        "x = 1if y else 0x1for z",
        "match = case = type = 1\nmatch(x)\nmatch[x]: int",
        "match x, *y:\n  case {1: [a, *_], **k} | P(a, b=k) as z if z: pass",
        "with (a as b, c as (d, e),): pass\nwith (a, b) as c: pass",
        "x = f\"{d[\"k\"]!r:>{w}} {y:=3} {\n z # note\n}\" rf'\\{x}'",
        "if x:\n\ty\n\x0c\n\tz \\\n + 1\nelse: a; b;",
        "def f(a, /, b=1, *, c, **d) -> e: return *a, b",
        "x[a:b, ::c, *d] = lambda: (y := 1)",
        "from ... import (a as b,)",
    ];
    for program in programs {
        assert!(rejection(program).is_none(), "{program}");
    }
}

#[test]
fn a_long_file_is_split_only_between_statements() {
    let program =
        "@a\n@b\ndef f(): pass\nif x: pass\nelif y: pass\nelse: pass\ntry: pass\nfinally: pass\n".repeat(2000);
    let module = parse(&SourceFile::new("main.py", program.as_str())).expect("a valid program");
    assert_eq!(module.body.len(), 6000);
    assert_eq!(&program[module.body[5999].span.range()], "try: pass\nfinally: pass");
}

#[test]
fn a_mistake_outranks_something_unsupported_above_it() {
    let program = format!("z = 1j\n{}x = = 1\n", "pass\n".repeat(10_000));
    assert_eq!(rejection(&program).map(|rejection| rejection.kind), Some(RejectionKind::Syntax));
}

#[test]
fn deep_chains_are_parsed_up_to_the_limit_and_refused_beyond_it() {
    let chains = [("-", ""), ("not ", ""), ("lambda a, b: ", ""), ("a if b else ", ""), ("a ** ", "")];
    for (before, after) in chains.into_iter().chain([("", " + a"), ("", ".a"), ("", "()"), ("", "[0]")]) {
        let chain = |length| format!("{}x{}", before.repeat(length), after.repeat(length));
        assert!(rejection(&chain(2900)).is_none(), "{before}{after}");
        assert!(rejection(&chain(50_000)).is_some_and(|refusal| refusal.diagnostic.message.contains("nest")));
    }
}

#[test]
fn nested_brackets_do_not_make_the_parser_backtrack() {
    for (open, close) in [("(", ",)"), ("[", " for a in b]"), ("{1: ", "}"), ("f(a=", ")"), ("a[", ":]"), ("f'{", "}'")]
    {
        let nest = |depth, core| format!("{}{core}{}", open.repeat(depth), close.repeat(depth));
        assert!(rejection(&nest(150, "x")).is_none(), "{open}");
        assert!(rejection(&nest(150, "x x")).is_some(), "{open}");
        assert!(rejection(&nest(201, "x")).is_some_and(|refusal| refusal.diagnostic.message.contains("nest")));
    }
}

#[rustfmt::skip]
const PIECES: [&str; 44] = [
    "x", "é", "1", "0x", ".", ",", ":", ";", "=", "*", "+", "/", "!", "(", ")", "[", "]", "{", "}", "'", "\"", "f'", "'''",
    "\\", "\\N{", "#", " ", "\t", "\n", "\n  ", "\x0c", "“", "if ", "else ", "for ", " in ", "def ", "try", "lambda ",
    "import ", "from ", "match ", "print ", "@",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_rejection_points_inside_its_source(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..10)) {
        let file = SourceFile::new("main.py", pieces.concat());
        for rejection in [parse(&file).err(), parse_expression(&file).err()].into_iter().flatten() {
            for label in &rejection.diagnostic.labels {
                prop_assert!(file.text().get(label.location.span.range()).is_some());
            }
            prop_assert!(rejection.diagnostic.render(false).contains("main.py:"));
        }
    }
}
