//! `maze solve` and `maze audit`: a batch of levels in, a report or an object for each out.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::{Budget, Error, Exhausted};
use moonring_level::Level;
use moonring_report::{Answer, Batch, Detail, Origin, Picture};
use moonring_solve::{Accepted, Audit, Impasse, Options, Solution, Soundness, Status, impasse};

use super::auditing::Auditing;
use super::json::Object;
use super::listing::{Item, Listing, Standing};
use super::pictures::{Gallery, Pictures, hint};
use super::reading::{self, Reading};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out};

/// How many results may wait for a slow level before them.
const WINDOW: usize = 1024;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", crate::limits::for_each_level))]
pub(crate) struct Examine {
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    /// Text, Tiled, LDtk, DOT, JSON or MovingAI files; - or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each level, counting from 0
    #[arg(long)]
    json: bool,
    /// Show every level of a batch with its story, and cut nothing short
    #[arg(long, conflicts_with = "json")]
    full: bool,
    /// Only decide what can be done: walks are legal but need not be shortest
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

/// All that is found out about a level.
struct Findings {
    main: Main,
    impasse: Result<Option<Impasse>, Exhausted>,
}

enum Main {
    Solution(Solution),
    Audit(Box<Audit>),
}

impl Examine {
    pub(super) fn run(&self, auditing: Option<&Auditing>, out: &mut Out) -> Result<Exit, Failure> {
        let prepared = self.reading.reader().and_then(|reader| {
            let accepted = auditing.map(Auditing::accepted).transpose()?.unwrap_or_default();
            Ok((reader, accepted, self.pictures.gallery(&self.files, self.reading.legend_file())?))
        });
        if let (Err(error), true) = (&prepared, self.json) {
            for file in &self.files {
                out.write_all(&Object::new(file, None).error(error).line())?;
            }
        }
        let (reader, accepted, gallery) = prepared?;
        let (budget, bar) = self.limits.start();
        let width = terminal_size::terminal_size_of(std::io::stdout());
        let width = width.map_or(120, |(width, _)| width.0.into());
        let run = Run {
            flags: self,
            auditing,
            accepted,
            gallery,
            budget: &budget,
            colour: out.colour(),
            width,
        };

        let sources = self.files.iter().map(|file| reading::source(file));
        let examine =
            |origin: Origin, level: &Level, budget: &Budget| run.examine(origin, level, budget);
        let exhausted =
            |found: &Findings| found.exhausted().or(found.impasse.as_ref().err().copied());
        let batch = Batch::new(sources).with_reader(reader);
        Ok(Listing::new(out, &bar, !self.json, self.full).print(|deliver| {
            batch.run(
                (examine, exhausted),
                |answer| run.present(&answer),
                deliver,
                WINDOW,
                &budget,
            );
        })?)
    }
}

/// What each thread needs to examine a level and to present it.
struct Run<'a> {
    flags: &'a Examine,
    /// `None` for `solve`.
    auditing: Option<&'a Auditing>,
    accepted: Vec<Accepted>,
    gallery: Gallery<'a>,
    budget: &'a Budget,
    colour: bool,
    width: usize,
}

impl Run<'_> {
    fn examine(&self, (source, label): Origin, level: &Level, budget: &Budget) -> Findings {
        let Examine { files, quick, .. } = self.flags;
        let main = match self.auditing {
            None => Main::Solution(Options::new().with_quick(*quick).solve(level, budget)),
            Some(auditing) => {
                let options =
                    auditing.options(&self.accepted, (&files[source], files.len() == 1), label);
                Main::Audit(Box::new(options.with_quick(*quick).audit(level, budget)))
            }
        };
        let mut findings = Findings { main, impasse: Ok(None) };
        let is_shown = !self.flags.json || self.gallery.is_wanted();
        if is_shown && findings.solution().status() == Status::Unsolvable {
            findings.impasse = impasse(level, budget);
        }
        findings
    }

    fn present(&self, answer: &Answer<Findings>) -> Item {
        let file = &self.flags.files[answer.source()];
        let (level, findings) = match answer.result() {
            Ok(found) => found,
            Err(error) => return self.failure(answer, error),
        };
        let standing = findings.standing(self.auditing);
        let picture = || findings.picture(level).with_title(reading::title(file, answer.label()));
        let text = if self.flags.json {
            findings.object(level, Object::new(file, answer.label())).line()
        } else {
            let detail = if answer.is_alone { Detail::Usual } else { Detail::Brief };
            let picture = picture().with_colour(self.colour).with_width(self.width);
            let mut report = picture.report(if self.flags.full { Detail::Full } else { detail });
            if let Err(reason) = findings.impasse {
                report.extend(["  ", &reason.to_string(), " before the cause was found\n"]);
            }
            if standing == Standing::Allowed {
                report += if self.auditing.is_some_and(|auditing| auditing.accept.is_some()) {
                    "  all of this is accepted or allowed\n"
                } else {
                    "  all of this is allowed by --allow\n"
                };
            }
            report.into_bytes()
        };
        let drawn =
            self.gallery.is_wanted().then(|| self.gallery.draw(answer, &picture(), self.budget));
        let annotations = match (self.auditing, &findings.main) {
            (Some(auditing), Main::Audit(audit)) => {
                auditing.annotations((file, answer.label()), level, audit)
            }
            _ => String::new(),
        };
        Item { text, annotations, standing, error: drawn.and_then(Result::err) }
    }

    fn failure(&self, answer: &Answer<Findings>, error: &Error) -> Item {
        let is_unknown = Exit::of(error) == Exit::UNKNOWN;
        let mut object =
            Object::new(&self.flags.files[answer.source()], answer.label()).error(error);
        if is_unknown && self.auditing.is_some() {
            object = object.unknown_audit();
        }
        Item {
            text: if self.flags.json { object.line() } else { Vec::new() },
            annotations: self
                .auditing
                .map(|auditing| auditing.annotation(&self.flags.files[answer.source()], error))
                .unwrap_or_default(),
            standing: if is_unknown { Standing::Unknown } else { Standing::Unreadable },
            error: Some(error.clone()),
        }
    }
}

impl Findings {
    fn solution(&self) -> &Solution {
        match &self.main {
            Main::Solution(solution) => solution,
            Main::Audit(audit) => audit.solution(),
        }
    }

    fn exhausted(&self) -> Option<Exhausted> {
        match &self.main {
            Main::Solution(solution) => solution.exhausted(),
            Main::Audit(audit) => audit.exhausted(),
        }
    }

    fn standing(&self, auditing: Option<&Auditing>) -> Standing {
        let (Main::Audit(audit), Some(Auditing { allow, .. })) = (&self.main, auditing) else {
            return match self.solution().status() {
                Status::Solved => Standing::Solved,
                Status::Unsolvable => Standing::Unsolvable,
                Status::Unknown => Standing::Unknown,
            };
        };
        match audit.verdict_allowing(allow) {
            Soundness::Flawed => Standing::Flawed,
            Soundness::Unsolvable => Standing::Unsolvable,
            _ if audit.exhausted().is_some() => Standing::Unknown,
            _ if audit.verdict() == Soundness::Sound => Standing::Sound,
            _ => Standing::Allowed,
        }
    }

    fn picture<'a>(&'a self, level: &'a Level) -> Picture<'a> {
        let picture = match &self.main {
            Main::Solution(solution) => Picture::new(level).with_solution(solution),
            Main::Audit(audit) => Picture::new(level).with_audit(audit),
        };
        self.impasse.iter().flatten().fold(picture, Picture::with_impasse).with_hints(hint)
    }

    fn object(&self, level: &Level, object: Object) -> Object {
        let mut object = object.solution(level, self.solution());
        if let Main::Audit(audit) = &self.main {
            object = object.audit(audit);
        }
        object.exhausted(self.exhausted(), self.solution()).notes(level)
    }
}
