//! Making programs of sources, several at once.

use std::collections::HashMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::ordered_map::in_order;
use moonring_core::text::printable;

use super::compiler::{Compilation, compile};
use super::language::{Language, Tool};
use super::recipe::{Location, Recipe, interpreter_line};
use super::{Program, Source, command, java};
use crate::cache::Cache;
use crate::listing::all_entries;
use crate::notes::Notes;
use crate::process::Stop;

/// Finds a syntax error without running the file or writing a cache, and prints the interpreter.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

/// The programs that it makes last as long as it does.
pub(crate) struct Builder<'a> {
    includes: &'a [PathBuf],
    cache_folder: Option<&'a Path>,
    cache: OnceLock<Result<Cache>>,
    /// The executables behind names such as `python3`, which may be a version manager's script and
    /// slow to start.
    pythons: Mutex<HashMap<OsString, OsString>>,
    notes: &'a Notes,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        includes: &'a [PathBuf],
        cache_folder: Option<&'a Path>,
        notes: &'a Notes,
    ) -> Self {
        Self { includes, cache_folder, cache: OnceLock::new(), pythons: Mutex::default(), notes }
    }

    /// It is opened when it is first wanted.
    pub(crate) fn cache(&self) -> Result<&Cache> {
        let cache = self.cache.get_or_init(|| Cache::open(self.cache_folder, self.notes));
        cache.as_ref().map_err(Error::clone)
    }

    /// The programs of all sources, in their order. None is compiled unless all can be, and the first
    /// failure stops the others.
    pub(crate) fn build_all(&self, sources: &[&Source], budget: &Budget) -> Result<Vec<Program>> {
        let recipes =
            sources.iter().map(|source| Recipe::of(source)).collect::<Result<Vec<_>>>()?;
        let failure = OnceLock::new();
        let stop = || failure.get().is_some() || budget.check().is_err();
        let programs: Vec<OnceLock<Program>> = sources.iter().map(|_| OnceLock::new()).collect();
        let build = |index: usize| match self.build(&recipes[index], &stop) {
            Ok(program) => _ = programs[index].set(program),
            Err(error) => _ = failure.set(error),
        };
        let first_like =
            |index: usize| sources.iter().take_while(|s| **s != sources[index]).count();
        // After a quick job a thread takes several at once, so those are done apart.
        let (mut slow, quick): (Vec<_>, Vec<_>) = (0..sources.len())
            .filter(|&index| first_like(index) == index)
            .partition(|&index| !recipes[index].runs_as_it_is());
        quick.into_iter().for_each(build);
        // Programs with testlib take longest, or fail at once for want of it. The first source is the
        // solution, which is as likely to fail.
        let solution = slow.first().copied();
        slow.sort_by_cached_key(|&index| !recipes[index].uses_testlib());
        if let Some(place @ 1..) = slow.iter().position(|&index| Some(index) == solution) {
            slow[1..=place].rotate_right(1);
        }
        let total = slow.len();
        let mut done = 0;
        let deliver = |results: Vec<()>| {
            done += results.len() as u64;
            budget.report("programs compiled", done, Some(total as u64));
            if stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_order(std::iter::once(slow), Vec::into_iter, build, deliver, total, budget);
        budget.check()?;
        if let Some(error) = failure.into_inner() {
            return Err(error);
        }
        let program = |index| programs[first_like(index)].get().cloned().expect("none has failed");
        Ok((0..sources.len()).map(program).collect())
    }

    fn build(&self, recipe: &Recipe<'_>, stop: Stop<'_>) -> Result<Program> {
        let build = || {
            let (folder, files) = match &recipe.location {
                Location::Folder(folder) => (folder.clone(), Vec::new()),
                Location::Bundle(bundle) => {
                    let folder = bundle.assemble(self.cache()?, stop)?;
                    let files = all_entries(&folder)?;
                    (folder, files)
                }
            };
            let words = self.words(recipe, &folder, stop).map_err(|error| {
                // The compiler names the copies in the cache, where the user knows the originals.
                let copies = format!("{}{}", folder.display(), path::MAIN_SEPARATOR);
                if files.is_empty() || !error.message().contains(&copies) {
                    return error;
                }
                Error::new(error.kind(), error.message().replace(&copies, ""))
            })?;
            let words = [&words, recipe.arguments].concat();
            Ok(Program { name: recipe.name.clone(), words, files })
        };
        build().map_err(|error: Error| error.in_file(&recipe.name))
    }

    /// The command that runs the recipe's sources, which are in `folder`.
    fn words(&self, recipe: &Recipe<'_>, folder: &Path, stop: Stop<'_>) -> Result<Vec<OsString>> {
        let entry = folder.join(&recipe.sources[0]);
        let Some(tool) = &recipe.tool else {
            let is_bare_script = !recipe.runs_as_it_is()
                && interpreter_line(&entry).is_none()
                && std::fs::read(&entry).is_ok_and(|bytes| !bytes.contains(&0));
            let shell = is_bare_script.then(|| "sh".into());
            return Ok(shell.into_iter().chain([entry.into()]).collect());
        };
        let compilation =
            Compilation { tool, folder, sources: &recipe.sources, includes: self.includes };
        let interpreter = match tool.language {
            Language::C | Language::Cpp | Language::Rust => {
                return Ok(vec![compilation.product(self.cache()?, stop)?.into()]);
            }
            Language::Java => {
                let classes = compilation.product(self.cache()?, stop)?;
                return java::command(recipe.java_launcher, &classes);
            }
            Language::Python => self.python(tool, &entry, stop)?,
            Language::JavaScript => {
                let mut node = command(&tool.words);
                node.arg("--check").arg(&entry);
                compile(node, stop)?;
                tool.words.clone()
            }
        };
        if tool.stands_in_for_pypy {
            self.notes.add(format!(
                "{} is meant for PyPy, but ran under {}, which may be many times slower; install \
                 pypy3, or name it with PYPY",
                recipe.name,
                printable(&tool.words[0].to_string_lossy()),
            ));
        }
        Ok([interpreter, vec![path::absolute(entry)?.into()]].concat())
    }

    /// Checks the syntax of a file, and gives the command that starts its interpreter.
    fn python(&self, tool: &Tool, file: &Path, stop: Stop<'_>) -> Result<Vec<OsString>> {
        let check = |words: &[OsString]| {
            let mut python = command(words);
            python.args(["-S", "-c", PYTHON_CHECK]).arg(file);
            compile(python, stop)
        };
        let mut words = tool.words.clone();
        let mut pythons = self.pythons.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = pythons.get(&words[0]) {
            words[0].clone_from(known);
            drop(pythons);
            check(&words)?;
        } else {
            let found = OsString::from(check(&words)?.trim_end());
            if !tool.is_chosen && Path::new(&found).is_file() {
                pythons.insert(words[0].clone(), found.clone());
                words[0] = found;
            }
        }
        Ok(words)
    }
}
