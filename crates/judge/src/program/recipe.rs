//! How a source becomes a program. Working that out runs nothing, so whatever is lacking is known
//! before anything is compiled.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};
use moonring_core::text::listed;

use super::bundle::{BUILD, Bundle, RUN};
use super::language::{Language, PYPY, Tool};
use super::{Packaging, Source, explicit, java, name_of};
use crate::listing::name;
use crate::process::{is_executable, locate};

pub(super) struct Recipe<'a> {
    /// How messages name the program.
    pub(super) name: String,
    /// The words before the source, as in `java -Xss64m Main.java`.
    pub(super) java_launcher: &'a [OsString],
    pub(super) arguments: &'a [OsString],
    pub(super) location: Location,
    /// The files to compile or run, within the location. The entry point is first.
    pub(super) sources: Vec<PathBuf>,
    /// None, for what runs as it is.
    pub(super) tool: Option<Tool>,
}

pub(super) enum Location {
    /// The folder of a single file; empty for a command.
    Folder(PathBuf),
    /// The files of a package's program, which are put together first.
    Bundle(Bundle),
}

impl<'a> Recipe<'a> {
    pub(super) fn of(source: &'a Source) -> Result<Self> {
        let (java_launcher, words) = source.words.split_at(java::launcher_words(&source.words));
        let path = Path::new(&words[0]);
        let mut recipe = Self {
            name: name_of(path),
            java_launcher,
            arguments: &words[1..],
            location: Location::Folder(PathBuf::new()),
            sources: vec![path.to_owned()],
            tool: None,
        };
        let dialect = source.dialect.as_deref();
        let planned = match &source.packaging {
            Some(packaging) => recipe.plan_bundle(path, packaging),
            None if Language::of(path).is_some() && path.is_file() => {
                recipe.plan_file(path, dialect)
            }
            None => {
                refuse_other_language(path).map_err(|error| error.in_file(&recipe.name))?;
                locate(path.as_ref())?;
                Ok(())
            }
        };
        planned.map_err(|error| error.in_file(&recipe.name))?;
        Ok(recipe)
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.tool.as_ref().map(|tool| tool.language)
    }

    pub(super) fn runs_as_it_is(&self) -> bool {
        self.tool.is_none() && matches!(self.location, Location::Folder(_))
    }

    pub(super) fn uses_testlib(&self) -> bool {
        let Location::Folder(folder) = &self.location else { return false };
        let text = std::fs::read(folder.join(&self.sources[0])).unwrap_or_default();
        memchr::memmem::find(&text, b"testlib.h").is_some()
    }

    fn plan_file(&mut self, path: &Path, dialect: Option<&str>) -> Result<()> {
        let path = explicit(path);
        self.location = Location::Folder(path.parent().unwrap_or(&path).to_owned());
        self.sources = vec![path.file_name().unwrap_or_default().into()];
        let is_script = cfg!(unix) && is_executable(&path) && interpreter_line(&path).is_some();
        if dialect.is_some() || !is_script {
            let dialect = dialect.or_else(|| python_dialect(&path).filter(|name| *name == PYPY));
            self.tool = Language::of(&path).map(|language| language.tool(dialect)).transpose()?;
        }
        Ok(())
    }

    fn plan_bundle(&mut self, path: &Path, packaging: &Packaging) -> Result<()> {
        let mut bundle = Bundle::new(path, &packaging.constants)?;
        if bundle.has(BUILD) || bundle.has(RUN) {
            self.sources = vec![RUN.into()];
        } else if let Some(language) = language_of(&bundle)? {
            let own = sources_in(&bundle, language);
            let included = &packaging.included;
            if let Some(folder) = included.get(language.code()).or(included.get("default")) {
                bundle.add_folder(folder)?;
            }
            self.sources = sources_in(&bundle, language);
            let is_main = |file: &PathBuf| {
                let stem = file.file_stem().unwrap_or_default();
                stem.eq_ignore_ascii_case("main") || stem == "__main__"
            };
            self.sources.sort_by_key(|file| (!is_main(file), !own.contains(file)));
            let needs_entry = !matches!(language, Language::C | Language::Cpp | Language::Java);
            if needs_entry && own.len() > 1 && !is_main(&self.sources[0]) {
                return Err(Error::invalid("none of its sources is named `main` or `__main__`"));
            }
            self.tool = Some(language.tool(python_dialect(&bundle.files[&self.sources[0]]))?);
        } else {
            self.sources = vec![only_executable(&bundle)?];
        }
        self.location = Location::Bundle(bundle);
        Ok(())
    }
}

/// The one language of a bundle's sources. C may go with C++.
fn language_of(bundle: &Bundle) -> Result<Option<Language>> {
    let mut languages: Vec<_> = bundle.files.keys().filter_map(|file| Language::of(file)).collect();
    if languages.contains(&Language::Cpp) {
        languages.retain(|language| *language != Language::C);
    }
    languages.dedup();
    if languages.len() > 1 {
        let sources = bundle.files.keys().filter(|file| Language::of(file).is_some());
        let sources = listed(sources.map(|file| name_of(file)), 6);
        let cause =
            format!("it has sources in several languages, and no `build` script: {sources}");
        return Err(Error::invalid(cause));
    }
    Ok(languages.pop())
}

fn sources_in(bundle: &Bundle, language: Language) -> Vec<PathBuf> {
    let goes_with =
        |other| other == language || (other == Language::C && language == Language::Cpp);
    bundle.files.keys().filter(|file| Language::of(file).is_some_and(goes_with)).cloned().collect()
}

fn only_executable(bundle: &Bundle) -> Result<PathBuf> {
    bundle.files.values().try_for_each(|path| refuse_other_language(path))?;
    let mut runnable = bundle.files.iter().filter(|(_, path)| {
        interpreter_line(path).is_some() || (bundle.files.len() == 1 && is_executable(path))
    });
    match (runnable.next(), runnable.next()) {
        (Some((file, _)), None) => Ok(file.clone()),
        _ => Err(Error::invalid("it has no source in a known language, and no `run` script")),
    }
}

fn refuse_other_language(path: &Path) -> Result<()> {
    match Language::other_of(path) {
        Some(language) if path.is_file() && interpreter_line(path).is_none() => {
            Err(Error::invalid(format!(
                "cannot start a program in {language}: the kit runs C, C++, Rust, Java, Python, \
                 JavaScript and executables"
            )))
        }
        _ => Ok(()),
    }
}

/// What follows `#!` at the start of a file.
pub(super) fn interpreter_line(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    // In Rust, `#![` opens an attribute.
    (!line.starts_with(b"[")).then(|| String::from_utf8_lossy(line).into_owned())
}

fn python_dialect(path: &Path) -> Option<&'static str> {
    let line = interpreter_line(path)?;
    let interpreter = name(line.split_whitespace().find(|word| word.contains("py"))?.as_ref());
    [PYPY, "python2"].into_iter().find(|dialect| interpreter.starts_with(dialect))
}
