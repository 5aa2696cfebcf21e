//! Lists too long to hold, which are printed piece by piece until they or the budget end.

use std::io::{self, Write};

use moonring_core::{Budget, Error, ErrorKind, Exhausted};
use serde::Serialize;

use crate::output;
use crate::output::{Exit, Failure, Out};

/// Why a list was cut short, if it was.
pub(super) type Printed = io::Result<Option<Exhausted>>;

/// Prints each of the items, which take about so many steps of a meter, until the budget runs out.
pub(super) fn each<T>(
    items: impl Iterator<Item = T>,
    steps: usize,
    budget: &Budget,
    mut print: impl FnMut(T) -> io::Result<()>,
) -> Printed {
    let mut meter = budget.meter();
    for item in items {
        print(item)?;
        if let Err(exhausted) = meter.spend(steps) {
            return Ok(Some(exhausted));
        }
    }
    Ok(None)
}

/// Prints the fields of an answer without their braces, inside the object that holds the list.
pub(super) fn fields(out: &mut Out, answer: &impl Serialize) -> io::Result<()> {
    let object = serde_json::to_vec(answer)?;
    out.write_all(&object[1..object.len() - 1])
}

/// Closes the JSON object that holds the list.
pub(super) fn end_json(out: &mut Out, cut: Option<Exhausted>) -> Printed {
    if let Some(exhausted) = cut {
        write!(out, r#","status":"unknown","reason":"{}""#, exhausted.name())?;
    }
    writeln!(out, "}}")?;
    Ok(cut)
}

pub(super) fn exit(out: &mut Out, cut: Option<Exhausted>) -> Result<Exit, Failure> {
    let Some(exhausted) = cut else { return Ok(Exit::YES) };
    out.flush()?;
    let cause = match exhausted {
        Exhausted::MaxHeap => {
            "a hexadecimal game with a saltus lists all its moves only up to heap 10^5".into()
        }
        _ => format!("{exhausted} before the end of the list"),
    };
    Ok(output::complain(&Error::new(ErrorKind::Exhausted(exhausted), cause)))
}
