//! The way in: a file of any format, and the options for reading it.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use moonring_core::text::{listed, quoted, suggestion};
use moonring_core::{Budget, Error, Result};
use serde_json::Value;

use super::asked::Asked;
use super::entry::{Entries, Entry, Label};
use super::files::Files;
use super::input::Input;
use super::legend::{Legend, Starter};
use super::options::Options;
use super::{detect, stream};
use crate::model::{Goal, Level};

/// Reads levels from text, tables, Tiled, LDtk, DOT, JSON or MovingAI files. The format is detected.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Legend, Reader, solve};
///
/// let legend = Legend::parse("[glyphs]\n'*' = 'start'\nX = 'exit'")?;
/// let budget = Budget::new();
/// let levels = Reader::new().with_legend(legend).parse("1 3\n*.X\n1 5\na*.AX\n", &budget)?;
/// let steps: Vec<_> = levels.iter().map(|level| solve(level, &budget).steps()).collect();
/// assert_eq!(steps, [Some(2), Some(5)]);
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(Options);

impl Reader {
    /// A reader with no legend, which reads every level of a file.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what glyphs, tiles, objects and labels mean.
    #[must_use]
    pub fn with_legend(mut self, legend: Legend) -> Self {
        self.0.legend = Some(legend);
        self
    }

    /// Says what ends a walk, whatever the legend and the file say.
    #[must_use]
    pub fn with_goal(mut self, goal: Goal) -> Self {
        self.0.goal = Some(goal);
        self
    }

    /// Reads only the level of this name. Levels without names are called `1`, `2` and so on.
    #[must_use]
    pub fn with_level(mut self, name: impl Into<String>) -> Self {
        self.0.level = Some(name.into());
        self
    }

    /// Joins the levels of an LDtk project into one, by their coordinates.
    #[must_use]
    pub fn with_world(mut self) -> Self {
        self.0.world = true;
        self
    }

    /// Lets each walker go back to its start from anywhere, whatever the legend and the file say.
    #[must_use]
    pub fn with_warp(mut self) -> Self {
        self.0.has_warp = true;
        self
    }

    /// Refuses a level that has any [assumptions](Level::assumptions), or whose goal is assumed.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::Reader;
    ///
    /// let doubtful = "digraph { start -> exit [label=ladder] }";
    /// assert_eq!(Reader::new().parse(doubtful, &Budget::new())?[0].assumptions().len(), 1);
    /// assert!(Reader::new().with_strict().parse(doubtful, &Budget::new()).is_err());
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn with_strict(mut self) -> Self {
        self.0.is_strict = true;
        self
    }

    /// Lets assumptions through even if it is strict, for a caller whose pool may settle them.
    #[doc(hidden)]
    #[must_use]
    pub fn deferring_refusal(mut self) -> Self {
        self.0.defers_refusal = true;
        self
    }

    /// Whether this reader or its legend is strict. A kind that may be spent, and has a key for
    /// each door, is not refused by reading: only solving tells whether it matters.
    #[doc(hidden)]
    #[must_use]
    pub fn is_strict(&self) -> bool {
        self.0.is_strict || self.0.legend().is_strict
    }

    /// Takes the assumptions of each level as true, as [`Level::with_assume`] does.
    #[must_use]
    pub fn with_assume(mut self) -> Self {
        self.0.is_assumed = true;
        self
    }

    /// Starts one more walker on a cell, counted from 0. The file's own starts become floor.
    #[must_use]
    pub fn with_start(mut self, row: usize, column: usize) -> Self {
        self.0.starts.push((row, column));
        self
    }

    /// Makes one more cell an exit, counted from 0. The file's own exits become floor.
    #[must_use]
    pub fn with_exit(mut self, row: usize, column: usize) -> Self {
        self.0.exits.push((row, column));
        self
    }

    /// The levels in a text. Files that it names are looked for in the current folder.
    ///
    /// # Errors
    /// If a level is malformed or past a limit, or the budget runs out.
    pub fn parse(&self, text: &str, budget: &Budget) -> Result<Vec<Level>> {
        levels(self.split(text, None, budget)?, budget)
    }

    /// The levels in a file, which may be UTF-8 or UTF-16.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if a file cannot be read.
    pub fn read(&self, path: impl AsRef<Path>, budget: &Budget) -> Result<Vec<Level>> {
        self.with_file(path.as_ref(), budget, &|input| levels(self.entries(input, budget)?, budget))
    }

    /// What `read` makes of a file. Errors name it.
    fn with_file<T>(
        &self,
        path: &Path,
        budget: &Budget,
        read: &dyn Fn(Input) -> Result<T>,
    ) -> Result<T> {
        let input = |text: &str| read(Input::new(text.into(), Some(path), Cow::Borrowed(&self.0)));
        self.0.files.read(path, budget, input)
    }

    /// Finds the levels of a file, each to be read later and on any thread.
    #[doc(hidden)]
    pub fn split<'a>(
        &'a self,
        text: &'a str,
        path: Option<&Path>,
        budget: &Budget,
    ) -> Result<Entries<'a>> {
        self.entries(Input::new(text.into(), path, Cow::Borrowed(&self.0)), budget)
    }

    fn entries<'a>(&self, input: Input<'a>, budget: &Budget) -> Result<Entries<'a>> {
        self.choose(detect::split(input, budget)?)
    }

    /// [`Self::split`] for the bytes of a file. Text levels under size lines are read a few at a
    /// time, so that memory does not grow with their number.
    #[doc(hidden)]
    pub fn open(
        &self,
        input: Box<dyn Read + Send>,
        path: Option<&Path>,
        budget: &Budget,
    ) -> Result<Entries<'static>> {
        self.choose(stream::open(input, path, &self.0, budget)?)
    }

    fn choose<'a>(&self, entries: Entries<'a>) -> Result<Entries<'a>> {
        moonring_core::simd::check()?;
        match &self.0.level {
            Some(name) => choose(entries, name),
            None => Ok(entries),
        }
    }
}

/// For the playground, and not part of the API.
#[doc(hidden)]
impl Reader {
    /// Reads these texts, each under its path, in place of the disk.
    #[must_use]
    pub fn with_files(mut self, files: Vec<(&str, &str)>) -> Self {
        let mut texts = std::collections::BTreeMap::new();
        texts.extend(files.into_iter().map(|(path, text)| (path.into(), text.to_owned())));
        self.0.files = Files::Given(Arc::new(texts));
        self
    }

    /// What [`Self::with_level`] can choose from; nothing if the file has one level.
    pub fn labels(&self, path: &Path, budget: &Budget) -> Result<Vec<String>> {
        self.with_file(path, budget, &|input| {
            let entries = detect::split(input, budget)?.map_while(Result::ok);
            Ok(entries.filter_map(|entry| Some(entry.label()?.to_string())).collect())
        })
    }

    /// [`Legend::starter_for_file`] among this reader's files.
    pub fn starter(&self, path: &Path, budget: &Budget) -> Result<String> {
        self.with_file(path, budget, &|input| starter(input, budget))
    }

    /// The only level of a file, and its assumptions with the questions that would settle them.
    pub fn read_asking(mut self, path: &Path, budget: &Budget) -> (Result<Level>, Value) {
        let asked = self.0.asked.insert(Asked::default()).clone();
        let level =
            self.with_file(path, budget, &|input| only(self.entries(input, budget)?, budget));
        let assumptions =
            asked.to_json(level.as_ref().map(|level| &level.0).map_err(Error::message));
        (level, assumptions)
    }
}

fn levels(entries: Entries, budget: &Budget) -> Result<Vec<Level>> {
    let mut kept = budget.meter();
    let read = |entry: Result<Entry>| {
        let level = entry?.level(budget)?;
        kept.spend(level.0.marks.len())?;
        Ok(level)
    };
    entries.map(read).collect()
}

fn only(mut entries: Entries, budget: &Budget) -> Result<Level> {
    match (entries.next().transpose()?, entries.next().transpose()?) {
        (Some(entry), None) => entry.level(budget),
        _ => Err(Error::invalid("there are several levels where one was expected")),
    }
}

/// The one entry that is called `name`: exactly, or else in any letter case.
fn choose<'a>(entries: Entries<'a>, name: &str) -> Result<Entries<'a>> {
    let mut names = Vec::new();
    let mut alike = None;
    for entry in entries {
        let entry = entry?;
        let label = entry.label().unwrap_or(Label::Index(0)).to_string();
        if label == name {
            alike = Some(entry);
            break;
        } else if alike.is_none() && label.to_lowercase() == name.trim().to_lowercase() {
            alike = Some(entry);
        }
        names.push(label);
    }
    let entry = alike.ok_or_else(|| {
        let hint = suggestion(name, names.iter().map(String::as_str));
        let known = listed(names.iter().map(|name| quoted(name)), 40);
        Error::invalid(format!("there is no level {}; the file has {known}{hint}", quoted(name)))
    })?;
    Ok(Box::new(std::iter::once(Ok(entry))))
}

impl Level {
    /// The one level in a text, of any format, read with no legend. See [`Reader`] for more.
    ///
    /// ```
    /// let level = moonring::maze::Level::parse("f0.F..1")?;
    /// assert_eq!(level.size(), Some((1, 7)));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the level is malformed or past a limit, or there are several.
    pub fn parse(text: &str) -> Result<Self> {
        let budget = Budget::new();
        only(Reader::new().split(text, None, &budget)?, &budget)
    }

    /// The one level in a file, of any format, read with no legend.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if a file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let budget = &Budget::new();
        let read = |input: Input| only(detect::split(input, budget)?, budget);
        Reader::new().with_file(path.as_ref(), budget, &read)
    }
}

impl Legend {
    /// A legend to start from, as TOML: what a level file leaves open, with a guess at each role.
    /// `path` is where the text came from, so that the files that it names can be found.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::Legend;
    ///
    /// let starter = Legend::starter("*.>.X", None, &Budget::new())?;
    /// assert!(starter.contains(r#"">" = "one-way right""#));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file is malformed or past a limit, or the budget runs out.
    pub fn starter(text: &str, path: Option<&Path>, budget: &Budget) -> Result<String> {
        starter(Input::new(text.into(), path, Cow::Owned(Options::default())), budget)
    }

    /// [`Self::starter`] for a level file.
    ///
    /// # Errors
    /// As for [`Self::starter`], or if the file cannot be read.
    pub fn starter_for_file(path: impl AsRef<Path>, budget: &Budget) -> Result<String> {
        Reader::new().starter(path.as_ref(), budget)
    }
}

fn starter(input: Input, budget: &Budget) -> Result<String> {
    let mut starter = Starter::default();
    let (format, input) = detect::format(input);
    if input.guessed_title.is_some() {
        starter.is_draft = true;
        starter.line("titles = true", "the text above the rows is no part of the level");
    }
    format.starter(&input, &mut starter, budget)?;
    Ok(starter.finish())
}
