//! The answer of `impasse`. Its words are the [`Picture`](crate::Picture)'s.

use moonring_level::{Place, PlacedDoor};
use moonring_solve::Impasse;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::fields::{Each, Fields};

/// `None` for a level that can be finished.
#[derive(Clone, Debug)]
pub(super) struct ImpasseAnswer(pub(super) Option<Impasse>);

#[derive(Serialize)]
struct ShutDoor<'a> {
    door: &'a PlacedDoor,
    wants: Vec<Want<'a>>,
}

#[derive(Serialize)]
struct Want<'a> {
    name: &'a str,
    needed: usize,
    within_reach: usize,
    in_level: usize,
}

#[derive(Serialize)]
struct UnmetCondition<'a> {
    text: &'a str,
    from: &'a Place,
    to: &'a Place,
}

impl ImpasseAnswer {
    pub(super) fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        let Some(impasse) = &self.0 else { return Ok(()) };
        let unmet = impasse.unmet_conditions().iter();
        let unmet =
            unmet.map(|it| UnmetCondition { text: it.text(), from: it.from(), to: it.to() });
        out.always("places_reached", impasse.places_reached())?;
        out.always("reaches_exit", impasse.reaches_exit())?;
        out.always("keys", impasse.keys())?;
        out.always("missing_kinds", impasse.missing_kinds())?;
        out.always("shut_doors", Each(impasse.shut_doors().iter().map(shut_door)))?;
        out.always("unmet_conditions", Each(unmet))
    }
}

fn shut_door(shut: &moonring_solve::ShutDoor) -> ShutDoor<'_> {
    let wants = shut.wants().iter().map(|want| Want {
        name: want.name(),
        needed: want.needed(),
        within_reach: want.within_reach(),
        in_level: want.in_level(),
    });
    ShutDoor { door: shut.door(), wants: wants.collect() }
}
