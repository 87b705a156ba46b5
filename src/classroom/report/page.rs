//! One program's checks, and an audit, as data for the page in `web/`.

use serde_json::{Value, json};

use super::plain;
use crate::classroom::audit::Audit;
use crate::classroom::check::Check;
use crate::classroom::points::Points;
use crate::draw::recording::scene;
use crate::world::Scene;

pub(crate) fn marks(checks: &[Check]) -> Value {
    json!({
        "score": checks.iter().map(Check::score).sum::<Points>(),
        "points": checks.iter().map(|check| check.points).sum::<Points>(),
        "checks": checks.iter().map(check).collect::<Vec<_>>(),
    })
}

fn check(check: &Check) -> Value {
    let pictures = check.pictures.as_ref().filter(|_| !check.passes()).map(|pictures| {
        let expected = pictures.expected.as_deref().map(scene);
        json!({"expected": expected, "actual": scene(&pictures.actual), "marked": pictures.marked})
    });
    json!({
        "name": check.name,
        "passes": check.passes(),
        "isHidden": check.hidden,
        "score": check.score(),
        "points": check.points,
        "message": check.message,
        "detail": plain(&check.detail),
        "pictures": pictures,
    })
}

pub(crate) fn audit(audit: &Audit) -> Value {
    let grids = audit.grids.iter().map(
        |new| json!({"file": {"path": new.name, "text": new.text}, "scene": scene(&Scene::new(new.grid.clone()))}),
    );
    json!({
        "solution": audit.solution,
        "summary": plain(&super::audit::marks(audit)),
        "holes": audit.holes,
        "warnings": audit.warnings,
        "grids": grids.collect::<Vec<_>>(),
    })
}
