//! Requests about a level.

use std::path::Path;
use std::sync::Arc;

use moonring::maze::{
    Edit, Fixes, Legend, Level, Options, Oracle, Picture, Question, Reader, Report,
};
use moonring::{Budget, Error, Exhausted, Result};
use serde_json::{Value, json};

use crate::{fault, items, text, walk};

/// A project, and what has been found out about it.
pub(crate) struct Opened {
    pub(crate) project: Value,
    labels: Vec<String>,
    assumptions: Value,
    /// The level is the oracle's.
    oracle: Result<Oracle>,
    audit: Option<Report>,
    fixes: Vec<Vec<Edit>>,
}

/// The path of a project's level, and a reader of its files that has no legend.
fn files(project: &Value) -> (&Path, Reader) {
    let all = items(&project["others"]).chain([project]);
    let all = all.map(|file| (text(&file["name"]), text(&file["text"]))).collect();
    (Path::new(text(&project["name"])), Reader::new().with_files(all))
}

fn reader(project: &Value) -> Result<Reader> {
    let (mut reader, legend) = (files(project).1, text(&project["legend"]));
    if !legend.trim().is_empty() {
        reader =
            reader.with_legend(Legend::parse(legend).map_err(|error| error.in_file("legend"))?);
    }
    let cell = |name: &str| {
        Some((project[name][0].as_u64()? as usize, project[name][1].as_u64()? as usize))
    };
    if let Some((row, column)) = cell("start") {
        reader = reader.with_start(row, column);
    }
    if let Some((row, column)) = cell("exit") {
        reader = reader.with_exit(row, column);
    }
    Ok(if project["world"] == true { reader.with_world() } else { reader })
}

impl Opened {
    pub(crate) fn new(project: &Value, budget: &Budget) -> Self {
        let (mut labels, mut assumptions) = (Vec::new(), json!({ "assumptions": [] }));
        let level = reader(project).and_then(|mut reader| {
            let path = Path::new(text(&project["name"]));
            labels = reader.labels(path, budget)?;
            if let Some(label) =
                labels.iter().find(|it| project["level"] == **it).or(labels.first())
            {
                reader = reader.with_level(label);
            }
            let level;
            (level, assumptions) = reader.read_asking(path, budget);
            level
        });
        let (project, oracle) = (project.clone(), level.map(Oracle::new));
        Self { project, labels, assumptions, oracle, audit: None, fixes: Vec::new() }
    }

    pub(crate) fn answer(&mut self, request: &Value, budget: &Budget) -> Result<Value> {
        let ask = text(&request["ask"]);
        if ask == "read" {
            let failure = self.oracle.as_ref().err().cloned().map(fault);
            let Self { labels, assumptions, .. } = self;
            return Ok(
                json!({ "labels": labels, "assumptions": assumptions["assumptions"], "fault": failure }),
            );
        } else if ask == "starter" {
            let (path, reader) = files(&self.project);
            return Ok(reader.starter(path, budget)?.into());
        }
        let oracle = self.oracle.as_mut().map_err(|error| error.clone())?;
        let level = &oracle.level().clone();
        Ok(match ask {
            "draw" => Picture::new(level).view(None),
            "audit" => self.audit(level, request["quick"] == true, budget)?,
            "svg" => self.picture(level).svg().into(),
            "html" => self.picture(level).html().into(),
            "fix" => {
                let report = Question::fix().ask(Arc::clone(level), budget)?;
                self.fixes = report.fixes().map_or(&[][..], Fixes::fixes).to_vec();
                let list = self.fixes.iter().map(|fix| fix.iter().map(edit).collect::<Value>());
                let list: Value = list.collect();
                json!({ "report": report, "fixes": list, "mostEdits": Fixes::MOST_EDITS })
            }
            "draft" => {
                let fix = request["fix"].as_u64().and_then(|fix| self.fixes.get(fix as usize));
                fix.into_iter().flatten().try_fold(Level::clone(level), Level::with_edit)?.draft()
            }
            "walk" => walk::show(level, &request["steps"])?,
            "judge" => walk::judge(oracle, &request["steps"], budget)?,
            _ => return Err(Error::invalid(format!("there is no request `{ask}`"))),
        })
    }

    /// Null if the work was cancelled.
    fn audit(&mut self, level: &Arc<Level>, is_quick: bool, budget: &Budget) -> Result<Value> {
        let options = Options::new().with_quick(is_quick).with_all_soft_locks(!is_quick);
        let report = Question::audit(options, &[]).ask(Arc::clone(level), budget)?;
        if report.exhausted() == Some(Exhausted::Cancelled) {
            return Ok(Value::Null);
        }
        let mut reply = json!({ "report": report, "needsFix": report.needs_fix() });
        self.audit = Some(report);
        reply["view"] = self.picture(level).view(None);
        Ok(reply)
    }

    fn picture<'a>(&'a self, level: &'a Level) -> Picture<'a> {
        let audited = self.audit.as_ref().and_then(Report::picture);
        audited.unwrap_or_else(|| Picture::new(level)).with_title(text(&self.project["name"]))
    }
}

fn edit(edit: &Edit) -> Value {
    let (at, beyond) = edit.at();
    let places: Vec<_> = [at].into_iter().chain(beyond).collect();
    json!({ "words": edit.to_string(), "places": places })
}
