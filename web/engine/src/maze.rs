//! Requests about a level. No reply depends on an earlier request, which only saves work.

use std::sync::Arc;

use moonring::maze::{Edit, Fixes, Level, Options, Oracle, Picture, Pool, Question, Report};
use moonring::{Budget, Error, Exhausted, Result};
use serde_json::{Value, json};

use crate::{project, text, walk};

/// A project, and what has been found out about it.
pub(crate) struct Opened {
    pub(crate) project: Value,
    reading: Value,
    /// The level is the oracle's.
    oracle: Result<Oracle>,
    quick_audit: Option<Report>,
    whole_audit: Option<Report>,
    fixes: Option<Report>,
}

impl Opened {
    pub(crate) fn new(project: &Value, budget: &Budget) -> Self {
        // What is read is kept for later requests, so the deadline of this one must not cut it short.
        let reading = project::read(project, &budget.for_item().with_cancellation(|| false));
        Self {
            project: project.clone(),
            reading: reading.reply,
            oracle: reading.level.map(Oracle::new),
            quick_audit: None,
            whole_audit: None,
            fixes: None,
        }
    }

    pub(crate) fn answer(&mut self, request: &Value, budget: &Budget) -> Result<Value> {
        let ask = text(&request["ask"]);
        if ask == "read" {
            return Ok(self.reading.clone());
        } else if ask == "examine" {
            let mut reply = self.reading.clone();
            if self.oracle.is_ok() {
                reply["audit"] = self.answer(&json!({ "ask": "audit" }), budget)?;
            }
            return Ok(reply);
        } else if ask == "starter" {
            return Ok(project::starter(&self.project, budget)?.into());
        }
        let oracle = self.oracle.as_mut().map_err(|error| error.clone())?;
        let level = &oracle.level().clone();
        Ok(match ask {
            "draw" => Picture::new(level).view(None),
            "audit" => match self.audit(level, request["quick"] == true, budget)? {
                Some(report) => {
                    let mut reply = json!({ "report": report, "needsFix": report.needs_fix() });
                    reply["view"] = report.picture().map(|picture| picture.view(None)).into();
                    reply
                }
                None => Value::Null,
            },
            "svg" | "html" => {
                let title = text(&self.project["name"]).to_owned();
                let report = match text(&request["stage"]) {
                    "drawn" => None,
                    stage => self.audit(level, stage == "quick", budget)?,
                };
                let picture = report.and_then(Report::picture);
                let picture = picture.unwrap_or_else(|| Picture::new(level)).with_title(title);
                if ask == "svg" { picture.svg() } else { picture.html() }.into()
            }
            "fix" => {
                let report = self.fixes(level, budget)?;
                let all =
                    fixes_of(report).iter().map(|fix| fix.iter().map(edit).collect::<Value>());
                let all: Value = all.collect();
                json!({ "report": report, "fixes": all, "mostEdits": Fixes::MOST_EDITS })
            }
            "draft" => {
                let fix = match request["fix"].as_u64() {
                    Some(fix) => fixes_of(self.fixes(level, budget)?).get(fix as usize),
                    None => None,
                };
                draft(&fix.into_iter().flatten().try_fold(Level::clone(level), Level::with_edit)?)
            }
            "shuffle" => {
                let seed = request["seed"].as_u64().unwrap_or_default();
                let fill = moonring::maze::fill(level, &Pool::own_keys(), seed, budget)?;
                let filled = fill.level().as_ref().map(draft);
                let report = Report::from(fill);
                json!({ "report": report, "words": report.text().lines().next(), "draft": filled })
            }
            "walk" => walk::show(level, &request["steps"])?,
            "judge" => walk::judge(oracle, &request["steps"], budget)?,
            _ => return Err(Error::invalid(format!("there is no request `{ask}`"))),
        })
    }

    /// Nothing if the work was cancelled.
    fn audit(
        &mut self,
        level: &Arc<Level>,
        is_quick: bool,
        budget: &Budget,
    ) -> Result<Option<&Report>> {
        let known = if is_quick { &mut self.quick_audit } else { &mut self.whole_audit };
        if known.is_none() {
            let options = Options::new().with_quick(is_quick).with_all_soft_locks(!is_quick);
            let report = Question::audit(options, &[]).ask(Arc::clone(level), budget)?;
            *known = Some(report).filter(|it| it.exhausted() != Some(Exhausted::Cancelled));
        }
        Ok(known.as_ref())
    }

    fn fixes(&mut self, level: &Arc<Level>, budget: &Budget) -> Result<&Report> {
        let report = match self.fixes.take() {
            Some(report) => report,
            None => Question::fix().ask(Arc::clone(level), budget)?,
        };
        Ok(self.fixes.insert(report))
    }
}

fn fixes_of(report: &Report) -> &[Vec<Edit>] {
    report.fixes().map_or(&[], Fixes::fixes)
}

fn draft(level: &Level) -> Value {
    let mut draft = level.draft();
    draft["isGuessed"] = (!level.assumptions().is_empty()).into();
    draft
}

fn edit(edit: &Edit) -> Value {
    let (at, beyond) = edit.at();
    let places: Vec<_> = [at].into_iter().chain(beyond).collect();
    json!({ "words": edit.to_string(), "places": places })
}
