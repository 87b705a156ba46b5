//! What a trace keeps, and where it is cut.

use super::*;

fn shown<const N: usize>(all: [(&str, &str); N]) -> [Shown; N] {
    all.map(|(name, value)| (name.into(), value.into()))
}

#[test]
fn only_changes_within_a_scope_are_kept() {
    let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
    trace.line(&file, 1, "<module>", &shown([("a", "1"), ("b", "2")]));
    trace.line(&file, 5, "helper", &shown([("c", "3")]));
    trace.line(&file, 2, "<module>", &shown([("a", "1")]));
    let changes = trace.entries().iter().filter_map(|entry| match *entry {
        Entry::Variable { name, value } => Some((trace.text(name), value.map(|value| trace.text(value)))),
        _ => None,
    });
    assert!(changes.eq([("a", Some("1")), ("b", Some("2")), ("c", Some("3")), ("b", None)]));
}

#[test]
fn a_calling_line_gets_another_step_only_if_it_does_more() {
    let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
    for (line, printed) in [(7, ""), (8, "late")] {
        trace.line(&file, line, "<module>", &[]);
        trace.enter_call();
        trace.line(&file, 2, "helper", &[]);
        trace.return_from_call();
        trace.printed(printed);
        trace.printed(printed);
    }
    let lines = trace.entries().iter().filter_map(|entry| match *entry {
        Entry::Line { line, .. } => Some(line),
        _ => None,
    });
    assert!(lines.eq([7, 2, 8, 2, 8]));
}

#[test]
fn a_long_run_is_cut_only_when_a_step_is_lost() {
    let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
    (0..Trace::MAX_STEPS).for_each(|_| trace.line(&file, 1, "<module>", &[]));
    assert!(!trace.is_full());
    trace.line(&file, 1, "<module>", &[]);
    trace.printed("too late");
    assert!(trace.is_full());
    assert_eq!(trace.entries().len(), Trace::MAX_STEPS);
    trace.finish(None);
    let ending = &trace.entries()[Trace::MAX_STEPS..];
    assert!(matches!(ending, [Entry::End { .. }, Entry::Printed(text)] if trace.text(*text) == "too late"));
}
