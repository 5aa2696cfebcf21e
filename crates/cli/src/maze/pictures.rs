//! `--svg` and `--html`: where the pictures go.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result, file};
use moonring_level::Label;
use moonring_report::{Answer, Hint, Picture};

use crate::input::is_stdin;
use crate::output::protect_inputs;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct Pictures {
    /// Draw the level and what was found; for several levels OUT is a folder
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Write a page that steps through the walk; for several levels OUT is a folder
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

/// The extensions of levels, of legends and of the files that levels name, such as tilesets.
const INPUT_EXTENSIONS: &str = "txt toml tmx tmj tsx tsj tx tj xml ldtk ldtkl json dot gv map";

type Draw = fn(&Picture) -> String;

/// Writes the pictures of a batch, from any thread.
#[derive(Default)]
pub(super) struct Gallery<'a> {
    /// Each OUT, with the extension of its files and how they are drawn.
    outputs: Vec<(&'a Path, &'static str, Draw)>,
    /// For each FILE, a name that no other has in any letter case.
    stems: Vec<String>,
    /// The inputs by their sizes, so that an output is compared with few. Standard input has none.
    inputs: HashMap<Option<u64>, Vec<&'a Path>>,
}

impl Pictures {
    /// Refuses at once what can be seen to go wrong.
    pub(super) fn gallery<'a>(
        &'a self,
        files: &'a [PathBuf],
        legend: Option<&'a Path>,
    ) -> Result<Gallery<'a>> {
        let mut gallery = Gallery::default();
        let sorts: [(_, _, Draw); 2] =
            [(&self.svg, "svg", |picture| picture.svg()), (&self.html, "html", |p| p.html())];
        let asked = sorts.map(|(out, extension, draw)| Some((out.as_deref()?, extension, draw)));
        gallery.outputs.extend(asked.into_iter().flatten());
        if !gallery.is_wanted() {
            return Ok(gallery);
        }
        gallery.stems = distinct_stems(files);
        for input in files.iter().map(PathBuf::as_path).chain(legend) {
            let size = if is_stdin(input) { None } else { size(input) };
            gallery.inputs.entry(size).or_default().push(input);
        }
        for &(out, extension, _) in &gallery.outputs {
            if is_stdin(out) {
                return Err(Error::invalid(format!(
                    "--{extension} needs a file or a folder, not -"
                )));
            }
            gallery.protect(out)?;
            if files.len() > 1 {
                make_folder(out)?;
            }
        }
        Ok(gallery)
    }
}

impl Gallery<'_> {
    pub(super) fn is_wanted(&self) -> bool {
        !self.outputs.is_empty()
    }

    pub(super) fn draw<T>(
        &self,
        answer: &Answer<T>,
        picture: &Picture,
        budget: &Budget,
    ) -> Result<()> {
        let mut written: Vec<PathBuf> = Vec::new();
        for &(out, extension, draw) in &self.outputs {
            let is_folder =
                out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
            let path = if answer.is_alone && !is_folder {
                out.to_owned()
            } else {
                make_folder(out)?;
                out.join(self.file_name(answer, extension))
            };
            self.protect(&path)?;
            if protect_inputs(&path, &written).is_err() {
                return Err(
                    Error::invalid("--svg and --html need a file each").in_file(path.display())
                );
            }
            if picture.bytes_to_draw() > budget.memory_limit() {
                let kind = ErrorKind::Exhausted(Exhausted::Memory);
                let cause = "the picture would take more than the memory limit, so it is not drawn";
                return Err(Error::new(kind, cause).in_file(path.display()));
            }
            file::write(&path, |file| file.write_all(draw(picture).as_bytes()))?;
            written.push(path);
        }
        Ok(())
    }

    /// Stems have no dots, and the levels of a file have numbers, so no two names are the same.
    fn file_name<T>(&self, answer: &Answer<T>, extension: &str) -> String {
        let stem = &self.stems[answer.source()];
        match answer.label() {
            None => format!("{stem}.{extension}"),
            Some(label @ Label::Index(_)) => format!("{stem}.{label}.{extension}"),
            Some(Label::Name(name)) => {
                format!("{stem}.{}.{}.{extension}", answer.position + 1, safe(name))
            }
        }
    }

    fn protect(&self, output: &Path) -> Result<()> {
        let Some(size) = size(output) else { return Ok(()) };
        let suspects = [Some(size), None].into_iter().filter_map(|size| self.inputs.get(&size));
        protect_inputs(output, suspects.flatten())?;
        // The arguments do not tell of a map's tilesets, nor of the level that `--svg *.txt` takes.
        if size > 0 && output.is_file() && is_named_as_input(output) {
            let cause =
                "this looks like an input, and will not be overwritten; name another output";
            return Err(Error::invalid(cause).in_file(output.display()));
        }
        Ok(())
    }
}

fn is_named_as_input(path: &Path) -> bool {
    let is_listed = |own: &OsStr| INPUT_EXTENSIONS.split(' ').any(|e| own.eq_ignore_ascii_case(e));
    path.extension().is_some_and(is_listed)
}

fn size(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|metadata| metadata.len())
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        let error = if path.is_file() {
            Error::invalid("this is a file, but the pictures of several levels need a folder")
        } else {
            error.into()
        };
        error.in_file(path.display())
    })
}

/// The files' names without their extensions. A second of one name gets `~2`.
fn distinct_stems(files: &[PathBuf]) -> Vec<String> {
    let mut counts = HashMap::new();
    let stem = |file: &PathBuf| {
        let name = file.file_stem().filter(|_| !is_stdin(file)).unwrap_or("level".as_ref());
        let stem = safe(&name.to_string_lossy());
        match counts.entry(stem.to_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
            1 => stem,
            count => format!("{stem}~{count}"),
        }
    };
    files.iter().map(stem).collect()
}

/// A name that any file system and any shell takes as it is.
fn safe(name: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let name = name.trim_start_matches('-');
    let name: String = name[..name.floor_char_boundary(100)].chars().map(safe).collect();
    if name.is_empty() { "_".to_owned() } else { name }
}

/// The hints of a report, as flags.
pub(super) fn hint(hint: Hint) -> &'static str {
    match hint {
        Hint::Goal => "; see --goal",
        Hint::Picture => "; try --svg or --html",
        Hint::WholeRoute => " (--full or --json gives all of it)",
    }
}
