//! The languages of source files, and the tools that the environment names for them.

use std::ffi::OsString;
use std::path::Path;

use moonring_core::error::{Error, Result};

use crate::process::locate;

/// The dialect of a Python file that needs `PyPy`.
pub(crate) const PYPY: &str = "pypy3";

/// The extensions of languages that problems come in and that the kit does not compile.
const OTHER_LANGUAGES: [(&str, &str); 12] = [
    ("kt", "Kotlin"),
    ("go", "Go"),
    ("cs", "C#"),
    ("hs", "Haskell"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("php", "PHP"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ctd", "Checktestdata"),
    ("viva", "VIVA"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
    JavaScript,
}

/// A compiler or an interpreter, which this machine has.
pub(super) struct Tool {
    pub(super) language: Language,
    /// The program and its flags.
    pub(super) words: Vec<OsString>,
    /// What goes after the source.
    pub(super) libraries: Vec<OsString>,
    /// Whether a variable names the program.
    pub(super) is_chosen: bool,
    /// Whether variables add any words, which may be relative paths.
    pub(super) is_adjusted: bool,
    /// Whether it runs a file that is meant for `PyPy`, and is not that.
    pub(super) stands_in_for_pypy: bool,
}

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "C" => Self::Cpp,
            "rs" => Self::Rust,
            "py" | "py3" => Self::Python,
            "java" => Self::Java,
            "js" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The name of a file's language, if that is a known one and none of these.
    pub(crate) fn other_of(path: &Path) -> Option<&'static str> {
        let extension = path.extension()?;
        OTHER_LANGUAGES.iter().find(|(known, _)| extension == *known).map(|(_, name)| *name)
    }

    /// The language of which this program is the interpreter.
    pub(super) fn run_by(program: &Path) -> Option<Self> {
        let name = program.file_stem()?.to_str()?;
        Some(match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "python" | "pypy" => Self::Python,
            "java" => Self::Java,
            "node" => Self::JavaScript,
            _ => return None,
        })
    }

    /// Its code in a Kattis package.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
            Self::Python => "python3",
            Self::Java => "java",
            Self::JavaScript => "javascript",
        }
    }

    /// Our flags are those of the judges. The user's come after them, and so win.
    pub(super) fn tool(self, dialect: Option<&str>) -> Result<Tool> {
        let has_pypy = || !words_of("PYPY").is_empty() || locate(PYPY.as_ref()).is_ok();
        let (variable, usual, flags_variable) = match (self, dialect) {
            (Self::C, _) => ("CC", "gcc", "CFLAGS"),
            (Self::Cpp, _) => ("CXX", "g++", "CXXFLAGS"),
            (Self::Rust, _) => ("RUSTC", "rustc", "RUSTFLAGS"),
            (Self::Python, Some(PYPY)) if has_pypy() => ("PYPY", PYPY, ""),
            (Self::Python, Some("python2")) => ("PYTHON2", "python2", ""),
            (Self::Python, _) => ("PYTHON", if cfg!(windows) { "python" } else { "python3" }, ""),
            (Self::Java, _) => ("JAVAC", "javac", ""),
            (Self::JavaScript, _) => ("NODE", "node", ""),
        };
        let standard = match (self, dialect) {
            (Self::C, Some("c99")) => "-std=gnu99",
            (Self::C, _) => "-std=gnu11",
            (_, Some("cpp14")) => "-std=gnu++14",
            (_, Some("cpp17")) => "-std=gnu++17",
            (_, Some("cpp20")) => "-std=gnu++2a",
            _ => "-std=gnu++2b",
        };
        let chosen = words_of(variable);
        let flags = words_of(flags_variable);
        let is_ours_to_say = |flag: &str| {
            let name = flag.split('=').next().unwrap_or(flag).as_bytes();
            !chosen.iter().chain(&flags).any(|word| word.as_encoded_bytes().starts_with(name))
        };
        let ours: &[&str] = match self {
            Self::C | Self::Cpp => &[standard, "-O2", "-w", "-DONLINE_JUDGE", "-DBOJ"],
            Self::Rust => &["--edition=2021", "-Copt-level=2", "-Awarnings"],
            Self::Python => &["-B"],
            Self::Java => &["-encoding", "UTF-8", "-nowarn", "-Xprefer:source"],
            Self::JavaScript => &[],
        };
        let ours = ours.iter().filter(|flag| !flag.contains('=') || is_ours_to_say(flag));
        let ours: Vec<_> = ours.map(OsString::from).collect();
        let libraries = match self {
            Self::C | Self::Cpp => [words_of("LDFLAGS"), vec!["-lm".into()]].concat(),
            _ => Vec::new(),
        };
        let is_chosen = !chosen.is_empty();
        let is_adjusted = chosen.len() > 1 || !flags.is_empty() || libraries.len() > 1;
        let words = [if is_chosen { chosen } else { vec![usual.into()] }, ours, flags].concat();
        locate(&words[0]).map_err(|error| {
            Error::new(error.kind(), format!("{error}; {variable} names another"))
        })?;
        let is_pypy = words[0].to_string_lossy().contains("pypy") || variable == "PYPY";
        let stands_in_for_pypy = self == Self::Python && dialect == Some(PYPY) && !is_pypy;
        Ok(Tool { language: self, words, libraries, is_chosen, is_adjusted, stands_in_for_pypy })
    }
}

/// The words of a variable, as in `CXX='ccache g++'`. A path with spaces stays one word.
pub(super) fn words_of(variable: &str) -> Vec<OsString> {
    match std::env::var_os(variable) {
        Some(path) if Path::new(&path).is_file() => vec![path],
        Some(words) => words.to_string_lossy().split_whitespace().map(OsString::from).collect(),
        None => Vec::new(),
    }
}
