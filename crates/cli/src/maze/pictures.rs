//! `--svg` and `--html`: where the pictures go.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::file::{FileKind, Inputs, Output};
use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result};
use moonring_level::Label;
use moonring_report::{Origin, Picture, Report, Style, with_linked_files};

use super::wording::hint;
use crate::input::{self, is_stdin};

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

/// Where one kind of picture goes.
struct Target<'a> {
    /// A file or a folder.
    out: &'a Path,
    kind: FileKind,
    draw: fn(&Picture) -> String,
}

/// Writes the pictures of a batch, from any thread.
#[derive(Default)]
pub(super) struct Gallery<'a> {
    targets: Vec<Target<'a>>,
    /// For each FILE, a name that no other has in any letter case.
    stems: Vec<String>,
    inputs: Inputs,
}

impl Pictures {
    /// Refuses at once what can be seen to go wrong. `others` are the inputs besides the levels.
    pub(super) fn gallery<'a>(
        &'a self,
        files: &'a [PathBuf],
        others: impl Iterator<Item = &'a Path>,
        budget: &Budget,
    ) -> Result<Gallery<'a>> {
        let svg = |out| Target { out, kind: FileKind::SVG, draw: |picture| picture.svg() };
        let html = |out| Target { out, kind: FileKind::HTML, draw: |picture| picture.html() };
        let targets = [self.svg.as_deref().map(svg), self.html.as_deref().map(html)];
        let targets: Vec<_> = targets.into_iter().flatten().collect();
        if targets.is_empty() {
            return Ok(Gallery::default());
        }
        let may_replace = targets.iter().any(|target| target.out.exists());
        let read =
            if may_replace { with_linked_files(files, &budget.apart()) } else { files.to_vec() };
        let inputs = Inputs::new(read.into_iter().chain(others.map(Path::to_owned)));
        for target in &targets {
            if is_stdin(target.out) {
                let flag = target.ending();
                return Err(Error::invalid(format!("--{flag} needs a file or a folder, not -")));
            }
            if files.len() > 1 {
                make_folder(target.out)?;
            } else if !target.is_folder() {
                Output::claim(target.out, &target.kind, &inputs)?;
            }
        }
        Ok(Gallery { targets, stems: distinct_stems(files), inputs })
    }
}

impl Target<'_> {
    fn ending(&self) -> &'static str {
        self.kind.endings[0]
    }

    fn is_folder(&self) -> bool {
        self.out.is_dir() || self.out.to_string_lossy().ends_with(std::path::is_separator)
    }
}

impl Gallery<'_> {
    pub(super) fn is_wanted(&self) -> bool {
        !self.targets.is_empty()
    }

    pub(super) fn draw(&self, origin: &Origin, report: &Report, budget: &Budget) -> Result<()> {
        let Some(picture) = self.is_wanted().then(|| report.picture()).flatten() else {
            return Ok(());
        };
        let picture = picture.with_style(Style { hint, ..Style::default() });
        let mut written: Vec<PathBuf> = Vec::new();
        for target in &self.targets {
            let path = if origin.is_alone && !target.is_folder() {
                target.out.to_owned()
            } else {
                make_folder(target.out)?;
                target.out.join(self.file_name(origin, target.ending()))
            };
            let refuse = |kind, cause| Err(Error::new(kind, cause).in_file(input::name(&path)));
            if Inputs::new(&written).contains(&path) {
                return refuse(ErrorKind::Invalid, "--svg and --html need a file each");
            }
            let output = Output::claim(&path, &target.kind, &self.inputs)?;
            if picture.bytes_to_draw() > budget.memory_limit() {
                let cause = "the picture would take more than the memory limit, so it is not drawn";
                return refuse(ErrorKind::Exhausted(Exhausted::Memory), cause);
            }
            output.write_bytes((target.draw)(&picture))?;
            written.push(path);
        }
        Ok(())
    }

    /// Stems have no dots, and the levels of a file have numbers, so no two names are the same.
    fn file_name(&self, origin: &Origin, ending: &str) -> String {
        let stem = &self.stems[origin.source];
        match &origin.label {
            None => format!("{stem}.{ending}"),
            Some(label @ Label::Index(_)) => format!("{stem}.{label}.{ending}"),
            Some(Label::Name(name)) => {
                format!("{stem}.{}.{}.{ending}", origin.position + 1, safe(name))
            }
        }
    }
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
