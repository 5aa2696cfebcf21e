//! A temporary folder of programs and files, in which `judge stress` is run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::Value;

use crate::common::{Run, moonring};

/// Each has a cache of its own.
pub(crate) struct Folder {
    files: tempfile::TempDir,
    pub(crate) cache_home: tempfile::TempDir,
}

impl Folder {
    /// A text that starts with `#!` is made executable.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder =
            Self { files: tempfile::tempdir().unwrap(), cache_home: tempfile::tempdir().unwrap() };
        fs::create_dir(folder.path("tmp")).unwrap();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.files.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &bytes).unwrap();
        if bytes.as_ref().starts_with(b"#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    /// `judge stress` with seed 1. It must leave no temporary folder.
    pub(crate) fn run_in(&self, environment: &[(&str, &str)], arguments: &[&str]) -> Run {
        let mut command = moonring(&[&["judge", "stress", "--seed", "1"], arguments].concat());
        command.current_dir(self.files.path()).env("TMPDIR", self.path("tmp"));
        command.env("XDG_CACHE_HOME", self.cache_home.path());
        let output = command.envs(environment.iter().copied()).output().unwrap();
        assert!(!self.path("tmp").read_dir().unwrap().any(|entry| entry.unwrap().path().is_dir()));
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// The arguments have spaces between them.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_in(&[], &arguments.split(' ').collect::<Vec<_>>())
    }

    /// The report of a run that has all the time it needs to shrink.
    pub(crate) fn report(&self, arguments: &str) -> Value {
        let run = self.run(&format!("--json --shrink-time 300 {arguments}"));
        let report = run.json();
        assert_eq!(run.code, i32::from(report["verdict"] != "accepted"), "{run:?}");
        report
    }

    /// The run must end with exit code 2, no report, and all of these words.
    pub(crate) fn assert_refuses(&self, arguments: &str, words: &[&str]) {
        let run = self.run(arguments);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{arguments}: {run:?}");
        assert!(words.iter().all(|word| run.stderr.contains(word)), "{arguments}: {run:?}");
    }
}

/// A script for `awk`, which starts quickly and needs no compiler.
pub(crate) fn awk(program: &str) -> String {
    format!("#!/bin/sh\nexec awk '{program}'\n")
}

pub(crate) fn sh(script: &str) -> String {
    format!("#!/bin/sh\n{script}\n")
}
