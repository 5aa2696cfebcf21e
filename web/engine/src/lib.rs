//! The playground's engine: a request comes in as JSON, and its reply goes out as JSON.
//! `web/src/protocol.ts` has their forms.

#[cfg(target_family = "wasm")]
mod exports;
mod game;
mod maze;
mod project;
mod walk;

use moonring::{Budget, Error};
use serde_json::{Value, json};

/// Answers requests, and keeps the level of the last one.
#[derive(Default)]
pub struct Engine {
    opened: Option<maze::Opened>,
}

impl Engine {
    /// `{"reply": ...}` or `{"fault": ...}`.
    pub fn answer(&mut self, request: &Value, budget: &Budget) -> Value {
        let reply = match text(&request["ask"]) {
            "rig" => game::rig(request, budget),
            "surface" => game::surface(request, budget),
            _ => {
                let project = &request["project"];
                self.opened.take_if(|opened| opened.project != *project);
                let opened = self.opened.get_or_insert_with(|| maze::Opened::new(project, budget));
                opened.answer(request, budget)
            }
        };
        match reply {
            Ok(reply) => json!({ "reply": reply }),
            Err(error) => json!({ "fault": fault(error) }),
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn fault(error: Error) -> Value {
    let error = error.worded(|option| format!("`{option}`"));
    let file = error.file();
    let line = error.line();
    let column = error.column();
    json!({ "message": error.to_string(), "file": file, "line": line, "column": column })
}

#[cfg(test)]
mod tests {
    use moonring::maze::{Level, Options, Question};

    use super::*;

    #[test]
    fn the_replies_hold_the_librarys_reports() {
        let text = "digraph { start -> exit [label=ladder]; start -> pit }";
        let project = json!({ "name": "a.dot", "text": text });
        let audit = Question::audit(Options::new().with_all_soft_locks(true), &[]);
        for (ask, question) in [("audit", audit), ("fix", Question::fix())] {
            let request = json!({ "ask": ask, "project": project });
            let reply = Engine::default().answer(&request, &Budget::new());
            let report = question.ask(Level::parse(text).unwrap(), &Budget::new()).unwrap();
            assert_eq!(reply["reply"]["report"], json!(report));
            assert_eq!(reply["reply"]["report"]["unconfirmed"], true);
        }
    }
}
