//! The referee of a problem whose rules are built in.

use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;

use moonring_core::error::{Error, Result};

use crate::check;
use crate::launcher::Launcher;
use crate::plan::Plan;
use crate::process::Stop;
use crate::process::limits::Limits;
use crate::referee::{Edits, Explained, Input, MORE_CASES, Referee, Weight};
use crate::rules::Rules;
use crate::verdict::Attempt;
use crate::words::Flaw;

pub(super) struct BuiltIn<R> {
    plan: Plan,

    rules: PhantomData<R>,
}

impl<R: Rules> BuiltIn<R> {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, rules: PhantomData }
    }

    fn parsed(input: &Input) -> R {
        R::read(&mut input.text.as_bytes()).expect("the rules read what they wrote")
    }
}

fn written<R: Rules>(case: &R) -> Input {
    let weight = Weight { size: case.size(), clutter: case.clutter() };
    let is_small = case.size() <= R::SMALL;
    Input { text: case.text(), weight, is_small, ..Input::default() }
}

impl<R: Rules> Referee for BuiltIn<R> {
    fn id(&self) -> &'static str {
        R::ID
    }

    fn cases(&self) -> usize {
        self.plan.count
    }

    fn more_cases(&self) -> usize {
        MORE_CASES
    }

    fn family(&self, index: usize) -> String {
        self.plan.family::<R>(index).to_owned()
    }

    fn case(&self, index: usize, _: Stop<'_>) -> Result<Input> {
        Ok(written(&self.plan.case::<R>(index)))
    }

    fn small_case(&self, index: usize, _: Stop<'_>) -> Option<Input> {
        self.plan.small_case::<R>(index).as_ref().map(written)
    }

    fn read(&self, path: &Path) -> Result<Input> {
        let case = File::open(path).map_err(Error::from).and_then(|mut file| R::read(&mut file));
        case.as_ref().map(written).map_err(|error| error.clone().in_file(path.display()))
    }

    fn edits(&self, input: &Input) -> Option<Edits> {
        let case = Self::parsed(input);
        let edits = case.edits();
        let count = edits.len();
        let apply = move |index: usize| case.edited(&edits[index]).as_ref().map(written);
        Some(Edits { count, apply: Box::new(apply) })
    }

    fn admit(&self, _: &mut Input, _: Stop<'_>) -> Result<()> {
        Ok(())
    }

    fn attempt(
        &self,
        solution: &Launcher,
        input: &Input,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Result<Attempt> {
        let outcome = solution.solve(&input.text, &input.settings, limits, stop)?;
        Attempt::judged(outcome, limits, |output| {
            Ok(check::judge(&Self::parsed(input), output).err().map(Flaw::into_cause))
        })
    }

    fn explain(&self, input: &Input) -> Explained {
        let case = Self::parsed(input);
        Explained { answer: case.answer(), why: case.explain() }
    }
}
