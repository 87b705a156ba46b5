//! What the page in `web/` asks of the library: one JSON message in, and one out. `web/src/protocol.ts` describes
//! them from the other side. Nothing is remembered from one message to the next.

#[cfg(target_family = "wasm")]
mod boundary;
mod files;
mod live;
mod marks;
mod open;
mod students;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::painter;
use crate::draw::recording;
use crate::source::Diagnostic;
use files::{Files, Work};

type Answer = Result<Value, Diagnostic>;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Start,
    Open { files: Files },
    Zip { files: Files },
    Survey { work: Work },
    Lint { files: Files },
    Run(live::Trial),
    Draw(live::GridEdit),
    Check { work: Work, program: files::Chosen },
    Audit { work: Work },
    Columns { files: Files },
    Grade(marks::Grading),
    HandOut { work: Work },
    CheckHandedOut { files: Files, key: String },
}

/// `{"answer": ...}` or `{"problem": ...}`. `progress` hears how many of how many are done.
fn respond(request: &[u8], progress: impl FnMut(usize, usize)) -> String {
    let request = serde_json::from_slice(request).map_err(|error| Diagnostic::input(format!("bad request: {error}")));
    let answer = request.and_then(|request| match request {
        Request::Start => Ok(start()),
        Request::Open { files } => open::open(files),
        Request::Zip { files } => Ok(json!(files::encode(&files.zipped()?))),
        Request::Survey { work } => Ok(live::survey(&work)),
        Request::Lint { files } => Ok(live::lint(&files)),
        Request::Run(trial) => trial.run(),
        Request::Draw(edit) => edit.apply(),
        Request::Check { work, program } => marks::check(&work, program),
        Request::Audit { work } => marks::audit(&work),
        Request::Columns { files } => marks::columns(&files),
        Request::Grade(grading) => grading.grade(progress),
        Request::HandOut { work } => students::hand_out(&work),
        Request::CheckHandedOut { files, key } => students::check(&files, &key),
    });
    match answer {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(problem) => json!({"problem": recording::problem(&problem)}).to_string(),
    }
}

fn start() -> Value {
    let method = |method: painter::Method| json!({"name": method.name, "parameters": method.parameters.join(", "), "example": method.example()});
    let methods: Vec<_> = painter::method_names().filter_map(painter::method).map(method).collect();
    json!({"art": recording::art(), "painter": method(painter::constructor()), "methods": methods})
}
