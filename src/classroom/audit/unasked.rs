//! The ways in which two runs may differ that a lesson does not compare, and whether its task seems to be about them.

use super::subject::Subject;
use crate::classroom::aspect::{Aspect, FinalState};
use crate::classroom::leniency::Leniency;
use crate::classroom::terms::Terms;
use crate::world::SoftMessage;

/// The weightiest aspect that differs, among those that `terms` leave out.
pub(super) fn difference(terms: &Terms, expected: &FinalState, actual: &FinalState) -> Option<Aspect> {
    let is_asked = |aspect| terms.aspects.contains(&aspect);
    let aspects = [Aspect::Picture, Aspect::Position, Aspect::Buckets, Aspect::Output, Aspect::Direction];
    let [expected, actual] = [expected, actual].map(without_complaints);
    // `shape` says that any colour will do, and what the solution does not print, nobody asks for.
    let is_free = |aspect| match aspect {
        Aspect::Picture => is_asked(Aspect::Shape),
        Aspect::Output => expected.printed.is_empty(),
        _ => false,
    };
    let mut unasked = aspects.into_iter().filter(|&aspect| !is_asked(aspect) && !is_free(aspect));
    unasked.find(|aspect| aspect.compare(&expected, &actual, &[Leniency::Case, Leniency::Spacing]).is_some())
}

fn without_complaints(state: &FinalState) -> FinalState {
    let is_own = |line: &&str| SoftMessage::ALL.iter().all(|message| !line.starts_with(message.text()));
    FinalState { printed: state.printed.split_inclusive('\n').filter(is_own).collect(), scene: state.scene.clone() }
}

/// Whether a program that differs only in `aspect` is wrong. `Some(false)` is a matter for the teacher, and `None` for
/// nobody. It is wrong if the solution plainly works towards that aspect, and all the more plainly if the teacher has
/// chosen what to compare.
pub(super) fn is_part_of_task(subject: &Subject, aspect: Aspect) -> Option<bool> {
    let comparisons = &subject.assignment.comparisons;
    let walks = || subject.walks.iter().flatten().map(|(_, walk)| walk);
    let paints = comparisons.iter().any(|it| it.expected.has_paint());
    let is_chosen = subject.lesson.manifest.choices("").compare.is_some();
    let asks_for_text = subject.terms.aspects.contains(&Aspect::Output);
    let prints_a_result = comparisons.iter().any(|it| it.expected.printed.contains(|it: char| it.is_ascii_digit()));
    Some(match aspect {
        Aspect::Picture => true,
        Aspect::Position => !asks_for_text && walks().any(|walk| walk.journey > usize::from(is_chosen)),
        Aspect::Buckets => !is_chosen || !(paints || asks_for_text),
        Aspect::Output if paints && !prints_a_result => return None,
        Aspect::Output => prints_a_result && !paints,
        _ => !is_chosen && !paints && walks().all(|walk| walk.ends_with_turn),
    })
}

pub(super) fn words(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Picture | Aspect::Shape => "what it paints",
        Aspect::Start => "where the painter starts",
        Aspect::Position => "where the painter ends",
        Aspect::Direction => "which way the painter ends up facing",
        Aspect::Buckets => "how much paint it leaves in the buckets",
        Aspect::Output => "what it prints",
    }
}
