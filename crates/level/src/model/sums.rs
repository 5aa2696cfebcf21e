//! `3 medal`, for a group of kinds, as a condition on each kind alone.
//!
//! Two halves of a group hold `n` keys together if, for some `k`, one holds `k` and the other
//! `n - k`. Each such question is one term, however often it is asked. So no engine knows of groups.

use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::Need;
use super::condition::{Term, Test};
use super::condition_text::{Parsed, Parser};

/// The most terms that the conditions of a level may come to by their groups.
const MOST_TERMS: usize = 1 << 22;

impl Parser<'_> {
    /// That `count` keys of these kinds are in hand. Each comes with its supply.
    pub(super) fn sum(&mut self, members: &[Need], count: u32, is_negated: bool) -> Result<Parsed> {
        if count == 0 || count > supply(members) {
            return Ok(self.constant((count == 0) != is_negated));
        }
        Sum { parser: self, is_negated, known: FxHashMap::default() }.at_least(members, count)
    }
}

/// One count of one group, on its way into terms.
struct Sum<'p, 'a> {
    parser: &'p mut Parser<'a>,
    is_negated: bool,
    /// By the first kind of some members, how many they are, and the count that is asked of them.
    known: FxHashMap<(u32, usize, u32), Parsed>,
}

/// How many keys of these kinds the level has.
fn supply(members: &[Need]) -> u32 {
    members.iter().map(|member| member.count).sum()
}

impl Sum<'_, '_> {
    /// For a `count` from 1 to the supply.
    fn at_least(&mut self, members: &[Need], count: u32) -> Result<Parsed> {
        let question = (members[0].kind, members.len(), count);
        if let Some(&parsed) = self.known.get(&question) {
            return Ok(parsed);
        }
        let parsed = if let [only] = members {
            let test = if self.is_negated { Test::Lacks } else { Test::Has };
            self.parser.test(test(Need { count, ..*only }))
        } else {
            self.split(members, count)?
        };
        self.known.insert(question, parsed);
        Ok(parsed)
    }

    fn split(&mut self, members: &[Need], count: u32) -> Result<Parsed> {
        if self.parser.conditions.terms.len() > MOST_TERMS {
            return Err(Error::too_large("a group has too many keys to be counted in a condition"));
        }
        let (left, right) = members.split_at(members.len() / 2);
        let mut options = Vec::new();
        for on_left in count.saturating_sub(supply(right))..=count.min(supply(left)) {
            let mut halves = Vec::new();
            for (half, count) in [(left, on_left), (right, count - on_left)] {
                if count > 0 {
                    halves.push(self.at_least(half, count)?);
                }
            }
            options.push(
                self.parser.add(if self.is_negated { Term::Any } else { Term::All }, &halves),
            );
        }
        let any = self.parser.add(if self.is_negated { Term::All } else { Term::Any }, &options);
        Ok(self.parser.share(any))
    }
}
