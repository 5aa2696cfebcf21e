//! Reading the level of a project.

use std::path::Path;

use moonring::maze::{Goal, Legend, Level, Picture, Reader};
use moonring::{Budget, Result};
use serde_json::{Value, json};

use crate::{fault, items, text};

/// A level, and the reply to `read`.
pub(crate) struct Reading {
    pub(crate) level: Result<Level>,
    pub(crate) reply: Value,
}

pub(crate) fn read(project: &Value, budget: &Budget) -> Reading {
    let mut labels = Vec::new();
    let mut reply = json!({ "assumptions": [] });
    let level = reader(project).and_then(|mut reader| {
        labels = reader.labels(path(project), budget)?;
        if let Some(label) = labels.iter().find(|it| project["level"] == **it).or(labels.first()) {
            reader = reader.with_level(label);
        }
        let level;
        (level, reply) = reader.clone().read_asking(path(project), budget);
        if level.is_err() {
            // One that lacks only its exit is drawn, so that an exit can be chosen.
            let other = reader.with_goal(Goal::Keys).read_asking(path(project), budget).0;
            reply["view"] = other.map(|other| Picture::new(&other).view(None)).unwrap_or_default();
        }
        level
    });
    reply["labels"] = labels.into();
    reply["fault"] = level.as_ref().err().cloned().map(fault).into();
    Reading { level, reply }
}

pub(crate) fn starter(project: &Value, budget: &Budget) -> Result<String> {
    reader_without_legend(project).starter(path(project), budget)
}

fn path(project: &Value) -> &Path {
    Path::new(text(&project["name"]))
}

fn reader_without_legend(project: &Value) -> Reader {
    let all = items(&project["others"]).chain([project]);
    Reader::new().with_files(all.map(|file| (text(&file["name"]), text(&file["text"]))).collect())
}

fn reader(project: &Value) -> Result<Reader> {
    let reader = reader_without_legend(project);
    let legend = text(&project["legend"]);
    if legend.trim().is_empty() {
        return Ok(reader);
    }
    Ok(reader.with_legend(Legend::parse(legend).map_err(|error| error.in_file("legend"))?))
}
