//! What the commands that take one level share.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::{Budget, Error, Result};
use moonring_level::Level;
use moonring_report::Picture;

use super::json::Object;
use super::pictures::hint;
use super::reading::{self, Reading};
use crate::limits::Limits;
use crate::output::{BAD, Exit, Failure, GOOD, Out};

#[derive(clap::Args)]
pub(crate) struct Single {
    /// A level file of any format; - or none is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub(super) file: PathBuf,
    /// Print a JSON object, counting from 0
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

/// An answer about one level, in both its forms.
pub(super) struct Reply {
    pub(super) is_yes: bool,
    /// The fields of the JSON object.
    pub(super) fields: Vec<(&'static str, serde_json::Value)>,
    /// For people: a word that stands out, the rest of its line, and the lines after it.
    pub(super) words: (&'static str, String, String),
}

impl Single {
    /// Reads the level, and prints what `ask` makes of it.
    pub(super) fn run(
        &self,
        ask: &dyn Fn(&Level, &Budget) -> Result<Reply>,
        out: &mut Out,
    ) -> Result<Exit, Failure> {
        let (budget, bar) = self.limits.start();
        let source = reading::source(&self.file);
        let asked = self.reading.reader().and_then(|reader| {
            let mut levels = source.open(&reader, &budget);
            let (Some(found), None) = (levels.next(), levels.next()) else {
                return Err(source.blame(Error::invalid(
                    "there are several levels; say with --level which one is meant",
                )));
            };
            let level = found.level(&budget).map_err(|error| source.blame(error))?.into_owned();
            Ok((found.label(), ask(&level, &budget)?, level))
        });
        bar.clear();
        if let (Err(error), true) = (&asked, self.json) {
            out.write_all(&Object::new(&self.file, None).error(error).line())?;
        }
        let (label, Reply { is_yes, fields, words: (word, rest, more) }, level) = asked?;
        if self.json {
            let object = Object::new(&self.file, label.as_ref());
            let object =
                fields.into_iter().fold(object, |object, (name, value)| object.with(name, value));
            out.write_all(&object.notes(&level).line())?;
        } else {
            let title = reading::title(&self.file, label.as_ref());
            let style = out.style(if is_yes { GOOD } else { BAD });
            let picture = Picture::new(&level).with_colour(out.colour()).with_hints(hint);
            let (caveat, notes) = (picture.caveat(), picture.note_lines());
            write!(out, "{title}: {style}{word}{style:#}: {rest}{caveat}\n{notes}{more}")?;
        }
        Ok(Exit::yes_if(is_yes))
    }
}
