//! The help that the command gives about itself.

use crate::common::moonring;

fn printed(arguments: &[&str]) -> String {
    let output = moonring(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks the help of a command and of all below it, and counts them. Each must begin as the list
/// above it describes it.
fn commands_with_examples(command: &[&str], about: &str) -> usize {
    let help = printed(&[command, &["--help"]].concat());
    assert!(!about.is_empty() && help.starts_with(about), "{command:?}");
    let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{command:?}"));
    assert!(examples.contains(&format!("moonring {}", command.join(" "))), "{command:?}");
    let list = help.split_once("Commands:\n").map_or("", |(_, list)| list);
    let lines = list.lines().take_while(|line| !line.is_empty());
    let entries = lines.filter_map(|line| line[2..].split_once(' '));
    let below = entries.filter(|entry| !["", "help"].contains(&entry.0));
    let count = |(name, about): (&str, &str)| {
        commands_with_examples(&[command, &[name]].concat(), about.trim())
    };
    1 + below.map(count).sum::<usize>()
}

#[test]
fn every_command_has_a_description_and_an_example() {
    assert!(commands_with_examples(&[], "Exact solvers") > 25);
}

#[test]
fn it_tells_its_version_and_completes_in_each_shell() {
    assert_eq!(printed(&["--version"]), format!("moonring {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(printed(&["completions", shell]).contains("memory-limit"), "{shell}");
    }
}

#[test]
fn help_says_where_the_time_limit_is_for_each_level() {
    for (command, each) in [("solve", true), ("audit", true), ("generate", true), ("verify", false)]
    {
        let help = printed(&["maze", command, "--help"]);
        assert_eq!(help.contains("Give up on a level"), each, "{command}");
    }
}
