//! The languages of source files, and the tools that the environment names for them.

use std::ffi::OsString;
use std::path::Path;

/// Finds a syntax error without running the file or writing a cache, and prints the interpreter.
pub(super) const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

/// A compiler or an interpreter.
pub(super) struct Tool {
    /// The program and its flags.
    pub(super) words: Vec<OsString>,
    /// What goes after the source.
    pub(super) libraries: Vec<OsString>,
    /// The variable that names another program, and whether it does.
    pub(super) variable: &'static str,
    pub(super) is_chosen: bool,
}

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "java" => Self::Java,
            _ => return None,
        })
    }

    /// Our flags are those of the judges. The user's come after them, and so win.
    pub(super) fn tool(self, dialect: Option<&str>) -> Tool {
        let (variable, usual, flags_variable) = match (self, dialect) {
            (Self::C, _) => ("CC", "gcc", "CFLAGS"),
            (Self::Cpp, _) => ("CXX", "g++", "CXXFLAGS"),
            (Self::Rust, _) => ("RUSTC", "rustc", "RUSTFLAGS"),
            (Self::Python, Some("pypy3")) if is_installed("pypy3") => ("PYTHON", "pypy3", ""),
            (Self::Python, _) => ("PYTHON", if cfg!(windows) { "python" } else { "python3" }, ""),
            (Self::Java, _) => ("JAVAC", "javac", ""),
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
            Self::Python => &[],
            Self::Java => &["-encoding", "UTF-8", "-nowarn"],
        };
        let ours = ours.iter().filter(|flag| !flag.contains('=') || is_ours_to_say(flag));
        let ours: Vec<_> = ours.map(OsString::from).collect();
        let is_chosen = !chosen.is_empty();
        let words = [if is_chosen { chosen } else { vec![usual.into()] }, ours, flags].concat();
        let libraries = match self {
            Self::C | Self::Cpp => [words_of("LDFLAGS"), vec!["-lm".into()]].concat(),
            _ => Vec::new(),
        };
        Tool { words, libraries, variable, is_chosen }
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

fn is_installed(program: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(program).is_file())
}
