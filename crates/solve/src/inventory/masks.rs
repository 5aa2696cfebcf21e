//! Turning locks and conditions into what they ask of the first word.

use moonring_level::model::{Model, Need, Term, Test};

use super::probes::Probes;
use super::{Account, Asks, Inventory, Lock, NONE, View, in_first_word, mask};

/// It cannot be told from the first word.
const SOMETHING: Asks = Asks { bits: 0, is_all: false };

impl Inventory {
    /// Changes what doors and conditions see, and keeps the meaning of items. Only a kind that is
    /// recorded can be tracked, and a spent one cannot be waived.
    pub(crate) fn set_view(&mut self, level: &Model, view: &dyn Fn(u32) -> View) {
        (0..).zip(&mut self.accounts).for_each(|(kind, account)| account.view = view(kind));
        self.needs.clear();
        let lock = |needs: &Vec<Need>| {
            let first = self.needs.len();
            let asks = needs.iter().try_fold(Asks::NOTHING, |all, &need| {
                let asks = self.accounts[need.kind as usize].asks(need.count)?;
                self.needs.extend((!asks.is_all).then_some(need));
                Some(all.and(asks))
            });
            self.needs.truncate(if asks.is_some() { usize::MAX } else { first });
            Lock { asks, needs: first..self.needs.len() }
        };
        self.locks = level.locks.iter().map(lock).collect();

        let conditions = level.logic.conditions();
        let mut terms: Vec<Option<Asks>> = Vec::with_capacity(conditions.terms.len());
        for term in &conditions.terms {
            let mut parts = conditions.parts(term).iter().map(|&part| terms[part as usize]);
            let asks = match *term {
                Term::Test(test) => self.test_asks(test, level),
                Term::Any(_) => parts.flatten().reduce(either),
                _ => parts.try_fold(Asks::NOTHING, |all, asks| Some(all.and(asks?))),
            };
            terms.push(asks);
        }
        self.conditions =
            conditions.all().map(|when| terms[conditions.term(when)? as usize]).collect();
        self.probes = Probes::new(&level.logic, &self.accounts);
        let win = self.win.and_then(|win| self.condition_asks(win));
        self.is_one_word = self.width == 1
            && self.is_monotone
            && self.needs.is_empty()
            && self.switches.iter().all(|switch| switch.0 == NONE)
            && win.is_some_and(|win| win.is_all);
    }

    /// Gives the tests for too few of some kinds a fixed answer each.
    pub(crate) fn answer_negations(
        &mut self,
        level: &Model,
        answers: impl Iterator<Item = (u32, bool)>,
    ) {
        answers.for_each(|(kind, answer)| self.accounts[kind as usize].negation = Some(answer));
        let views: Vec<View> = self.accounts.iter().map(|account| account.view).collect();
        self.set_view(level, &|kind| views[kind as usize]);
    }

    fn test_asks(&self, test: Test, level: &Model) -> Option<Asks> {
        let Need { kind, count } = test.need();
        let is_has = matches!(test, Test::Has(_));
        let account = &self.accounts[kind as usize];
        match account.view {
            View::Tracked if !is_has && let Some(passes) = account.negation => {
                passes.then_some(Asks::NOTHING)
            }
            View::Waived => Some(Asks::NOTHING),
            View::Barred => (!is_has).then_some(Asks::NOTHING),
            // A walker may start on a switch that has not acted, which a bound would not expect.
            View::Tracked if !is_has || level.flag_numbers().contains(&kind) => Some(SOMETHING),
            View::Tracked => account.asks(count),
        }
    }
}

impl Account {
    /// What having so many keys in hand asks.
    fn asks(&self, count: u32) -> Option<Asks> {
        match self.view {
            _ if count > self.supply => None,
            View::Waived => Some(Asks::NOTHING),
            // Where it has no bit, nothing that is in use asks.
            View::Tracked if self.bit != NONE => {
                let takes_all = count == self.supply && !self.keys.is_empty();
                let keys = if takes_all { mask(self.keys.clone()) } else { 0 };
                let is_all = if count == 1 { self.bit < 64 } else { takes_all && self.word == 0 };
                Some(Asks {
                    bits: in_first_word(self.bit) | keys,
                    is_all: is_all && !self.is_spent,
                })
            }
            View::Tracked | View::Barred => None,
        }
    }
}

/// What `one or other` asks.
fn either(one: Asks, other: Asks) -> Asks {
    let bits = one.bits & other.bits;
    Asks { bits, is_all: [one, other].contains(&Asks { bits, is_all: true }) }
}
