//! How the command spells a report.

use moonring_report::{Hint, Report, Style};

use crate::output::Out;

pub(super) fn flag(option: &str) -> String {
    format!("--{option}")
}

pub(super) fn json_line(report: &Report) -> String {
    serde_json::to_string(report).expect("a report's keys are all strings") + "\n"
}

pub(super) fn style(out: &Out) -> Style {
    let usual = Style::default();
    let size = terminal_size::terminal_size_of(std::io::stdout());
    let width = size.map_or(usual.width, |(width, _)| width.0.into());
    Style { colour: out.colour(), width, hint, ..usual }
}

pub(super) fn hint(hint: Hint) -> &'static str {
    match hint {
        Hint::Goal => "; see --goal",
        Hint::Picture => "; try --svg or --html",
        Hint::WholeRoute => " (--full or --json gives all of it)",
        Hint::WholeWalk => " (--json gives them)",
        Hint::Trap => {
            "if players can reload at the start, say --warp; --accept FILE lets seeds have the traps that an audit listed, and --allow soft-lock any"
        }
        Hint::Assume => {
            "a legend (`moonring maze legend FILE` starts one) settles assumptions, and --assume takes them as true"
        }
    }
}
