//! The verdict, in words.

use moonring_core::text::{counted, quoted};
use moonring_level::model::{Goal, goal_clause};
use moonring_solve::audit::{Audit, Flaw, Soundness};
use moonring_solve::solution::{Solution, Status};

use super::Picture;
use super::line::{Line, Tone, keys, line};

impl Picture<'_> {
    pub(super) fn verdict(&self) -> Option<Line> {
        let solution = self.solution?;
        let audit = self.audit.map(|audit| (audit, audit.verdict_if_assumed()));
        let verdict = match (solution.steps(), audit) {
            (Some(_), Some((audit, _)))
            | (_, Some((audit, Soundness::Sound | Soundness::Flawed))) => audit_verdict(audit),
            (Some(steps), None) => {
                let goal = goal_clause(self.level.goal);
                line(Tone::Good, "solved", format!(" in {}{goal}", steps_of(solution, steps)))
            }
            _ if solution.status() == Status::Unknown => unknown_verdict(solution),
            _ => line(Tone::Bad, "unsolvable", format!(": {}", self.obstacle())),
        };
        Some(self.with_caveat(verdict))
    }

    /// A verdict with the number of assumptions that it rests on.
    pub(super) fn with_caveat(&self, verdict: Line) -> Line {
        let count = self.assumptions.sentences.len();
        let assumptions = counted(count, "assumption");
        if self.assumptions.are_open() {
            let hold = if count == 1 { "holds" } else { "hold" };
            let Line { lead, rest, .. } = verdict;
            return line(
                Tone::Doubt,
                "unconfirmed",
                format!(": if {assumptions} {hold}, {lead}{rest}"),
            );
        }
        let caveat = if count == 0 { String::new() } else { format!(", under {assumptions}") };
        Line { rest: verdict.rest + &caveat, ..verdict }
    }

    fn obstacle(&self) -> String {
        let goal = self.level.goal;
        if goal.needs_exit() && self.level.exits.is_empty() {
            return "the level has no exit".to_owned();
        }
        match (goal, self.impasse) {
            (Goal::Exit, _) => "no exit can be reached".to_owned(),
            (Goal::Win, _) => match self.level.win() {
                Some(win) => format!(
                    "no walk makes {} hold",
                    quoted(self.level.logic.conditions().text(win))
                ),
                None => "no condition says what wins".to_owned(),
            },
            (_, Some(impasse)) if !impasse.missing_kinds().is_empty() => {
                format!("no walk picks up {}", keys(impasse.missing_kinds().to_vec(), 12))
            }
            (Goal::Keys, _) => "no one walk picks up every kind of key".to_owned(),
            (Goal::EveryKey, _) => "no one walk picks up every key".to_owned(),
            (_, Some(impasse)) if !impasse.reaches_exit() => "no exit can be reached".to_owned(),
            (Goal::EveryKeyThenExit, _) => {
                "no one walk picks up every key and reaches an exit".to_owned()
            }
            _ => "no one walk picks up every kind of key and reaches an exit".to_owned(),
        }
    }
}

fn steps_of(solution: &Solution, steps: usize) -> String {
    format!("{}{}", if solution.is_shortest() { "" } else { "at most " }, counted(steps, "step"))
}

/// The verdict on a solvable level.
fn audit_verdict(audit: &Audit) -> Line {
    let steps =
        audit.solution().steps().map(|steps| format!(" in {}", steps_of(audit.solution(), steps)));
    let solvable = format!("solvable{}", steps.unwrap_or_default());
    let then = audit.exhausted().map(|reason| format!(", but then {reason}")).unwrap_or_default();
    match audit.verdict_if_assumed() {
        Soundness::Sound => line(
            Tone::Good,
            "sound",
            format!(": {solvable}, no soft-lock, no unreachable key{then}"),
        ),
        Soundness::Flawed => {
            let soft_lock =
                (audit.has(Flaw::SoftLock) == Ok(true)).then(|| "a soft-lock".to_owned());
            let lost = audit.unreachable_keys().map_or(0, <[_]>::len);
            let lost = (lost > 0).then(|| counted(lost, "unreachable key"));
            let flaws = soft_lock.into_iter().chain(lost).collect::<Vec<_>>().join(" and ");
            line(Tone::Bad, "flawed", format!(": {solvable}, but with {flaws}"))
        }
        _ => line(Tone::Doubt, "unknown", format!(": {solvable}{then}")),
    }
}

fn unknown_verdict(solution: &Solution) -> Line {
    let reason = solution.exhausted().map(|reason| reason.to_string());
    let bound = solution.lower_bound().filter(|&bound| bound > 0);
    let bound = bound.map(|bound| format!("a route takes at least {}", counted(bound, "step")));
    let best = solution.route().map(|route| format!("the best found takes {}", route.steps()));
    let parts: Vec<_> = [reason, bound, best].into_iter().flatten().collect();
    line(Tone::Doubt, "unknown", format!(": {}", parts.join("; ")))
}
