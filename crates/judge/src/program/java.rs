//! What Java needs: a file named after its public class, and the name of the class to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use moonring_core::error::{Error, Result};

use super::language::{Language, words_of};
use crate::listing::{all_files_below, within};

/// How many words stand before the source in `java -Xss64m Main.java`, which would compile it again
/// for each case. For any other command there are none.
pub(super) fn launcher_words(words: &[OsString]) -> usize {
    let is_for_the_machine = |word: &&OsString| {
        ["-X", "-D", "-ea"].iter().any(|flag| word.to_string_lossy().starts_with(flag))
    };
    let count = 1 + words[1..].iter().take_while(is_for_the_machine).count();

    let language = words.get(count).and_then(|word| Language::of(word.as_ref()));
    if is_java(words) && language == Some(Language::Java) { count } else { 0 }
}

fn is_java(words: &[OsString]) -> bool {
    Path::new(&words[0]).file_stem().is_some_and(|name| name == "java")
}

/// Makes a command such as `java Main` or `java -cp . Main` find its classes from any folder.
pub(crate) fn keep_class_path(words: &mut Vec<OsString>) -> Result<()> {
    if !is_java(words) {
        return Ok(());
    }
    let is_flag = |word: &OsString| word == "-cp" || word == "-classpath" || word == "--class-path";
    let flag = words.iter().position(is_flag).unwrap_or_else(|| {
        let usual = env::var_os("CLASSPATH").unwrap_or_else(|| ".".into());
        words.splice(1..1, ["-cp".into(), usual]);
        1
    });
    if let Some(folders) = words.get_mut(flag + 1) {
        let here = env::current_dir()?;
        let absolute = env::join_paths(env::split_paths(folders).map(|folder| here.join(folder)));
        *folders = absolute.map_err(|error| Error::invalid(error.to_string()))?;
    }
    Ok(())
}

/// The source, or a copy in `folder` if its name is not its public class's. Contest solutions are
/// all `Main`, whatever their files are called.
pub(super) fn rightly_named(source: &Path, folder: &Path) -> Result<PathBuf> {
    let bytes = fs::read(source).map_err(|error| Error::from(error).in_file(source.display()))?;
    let text = String::from_utf8_lossy(&bytes);
    let code = text.lines().map(|line| line.split("//").next().unwrap_or(line));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<_> = words.filter(|word| !["", "final", "abstract"].contains(word)).collect();
    let public = words.windows(3).filter(|words| words[..2] == ["public", "class"]);
    let classes: Vec<_> = public.map(|words| words[2]).collect();
    let is_named =
        classes.iter().any(|class| source.file_stem().is_some_and(|stem| stem == *class));
    let class = classes.iter().find(|class| **class == "Main").or(classes.first());
    let Some(class) = class.filter(|_| !is_named) else { return Ok(source.to_owned()) };
    let copy = folder.join(format!("{class}.java"));
    fs::write(&copy, bytes)?;
    Ok(copy)
}

/// The command that runs the compiled `classes`.
pub(super) fn command(launcher: &[OsString], classes: &Path) -> Result<Vec<OsString>> {
    let has_main = |class: &PathBuf| {
        fs::read(class).is_ok_and(|class| class.windows(7).any(|w| w == b"\x01\0\x04main"))
    };
    let full_name = |class: PathBuf| {
        let name = within(classes, &class).with_extension("");
        name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".")
    };
    let mains: Vec<_> =
        all_files_below(classes)?.into_iter().filter(has_main).map(full_name).collect();
    let main = mains.iter().min_by_key(|name| (!name.ends_with("Main"), name.contains('$'), *name));
    let main = main.ok_or_else(|| Error::invalid("cannot start it: no class has a `main`"))?;
    let mut words = if launcher.is_empty() { words_of("JAVA") } else { launcher.to_vec() };
    if words.is_empty() {
        words =
            ["java", "-Xss64m", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"]
                .map(OsString::from)
                .into();
    }
    words.extend(["-cp".into(), classes.into(), main.into()]);
    Ok(words)
}

/// The files in `folder` that the compiler has read to make the `classes`. It finds a file by the
/// name of a class, and compiles each that it reads.
pub(super) fn sources_of(classes: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let source = |class: &PathBuf| folder.join(within(classes, class)).with_extension("java");
    Ok(all_files_below(classes)?.iter().map(source).filter(|source| source.is_file()).collect())
}
