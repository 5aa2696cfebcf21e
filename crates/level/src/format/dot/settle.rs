//! Whether the vocabulary confirms the roles that were guessed for the labels, the attributes and
//! the names of a graph. All else becomes a question.

use moonring_core::Result;
use moonring_core::budget::Meter;
use moonring_core::text::quoted;
use rustc_hash::FxHashSet;

use super::graph::Part;
use super::tags::{Meaning, Meanings, STEPS, Tag};
use crate::format::guess::labels::{Kinds, Side};
use crate::format::guess::names::sense;
use crate::format::legend::{Pattern, Role};
use crate::format::logic::names_in;
use crate::format::names::{is_field, is_in, is_number, kind, letters, words};
use crate::format::notes::{Notes, known_as};
use crate::format::questions::{Answers, Doubt, Entry, Places, Question};
use crate::format::vocabulary::{
    self, PASSAGE_ATTRIBUTES, PASSAGE_WORDS, ROOM_ATTRIBUTES, ROOM_WORDS, Sense, TYPE,
};
use crate::model::Place;

const NUMBERED: Doubt = Doubt {
    what: "a room holds a key of this number, so it is taken as a door, and not as what tells parallel edges apart",
    cure: "give it the role `door` or `ignore` in a legend",
};

/// What the settling of one tag needs to know of the others.
struct Census {
    /// The kinds that have keys.
    held: FxHashSet<String>,
    /// The names that doors and conditions ask for.
    wanted: FxHashSet<String>,
    /// Whether some key opens nothing, so that it may be meant for a door that has no key.
    has_idle_key: bool,
    walkers: usize,
}

impl Meanings<'_> {
    pub(super) fn notes(&self, meter: &mut Meter) -> Result<Notes> {
        let census = self.census();
        let mut notes = Notes::default();
        for (index, meaning) in self.names.iter().enumerate().filter(|name| name.1.is_guess) {
            meter.spend(STEPS)?;
            let name = &self.graph.nodes[index].0;
            if meaning.roles.is_empty() && !self.is_name_unread(index) {
                continue;
            }
            let mut places = Places::default();
            places.push(Place::Room(name.clone()));
            let doubt = census.doubt(&meaning.roles, census.confirms(Side::Room, name, meaning));
            let entry = Entry::Key("rooms", Pattern::escape(name));
            note(&mut notes, format!("room {}", quoted(name)), entry, meaning, places, doubt);
        }
        for (tag, meaning) in self.tags.iter().filter(|tag| tag.1.is_guess) {
            meter.spend(STEPS)?;
            let (table, noun) = match tag.side {
                Side::Room => ("room-labels", "room"),
                Side::Passage => ("passage-labels", "passage"),
            };
            let subject = format!("{} on a {noun}", quoted(&tag.text));
            let entry = Entry::Key(table, Pattern::escape(&tag.text));
            let doubt = census.doubt_of_tag(tag, meaning);
            note(&mut notes, subject, entry, meaning, meaning.places.clone(), doubt);
        }
        Ok(notes)
    }

    /// The name of a room only tells it from the others, unless a role could be guessed from it
    /// that the room does not have.
    fn is_name_unread(&self, index: usize) -> bool {
        let is_role = |sense| !matches!(sense, Sense::Floor | Sense::Decor);
        sense(&self.graph.nodes[index].0).is_some_and(is_role)
            && self.roles(Part { side: Side::Room, index }).is_empty()
    }

    fn census(&self) -> Census {
        let roles = || self.all().flat_map(|meaning| &meaning.roles);
        let kinds = |is_key| roles().filter(move |it| it.is_key() == is_key).flat_map(Role::kinds);
        let conditions =
            roles().filter_map(|it| if let Role::When(text) = it { Some(&**text) } else { None });
        let texts = conditions.chain(self.graph.condition_texts()).chain(self.legend.logic.texts());
        let watched = texts.flat_map(names_in).flat_map(|name| [name.to_owned(), kind(name)]);
        let held: FxHashSet<_> = kinds(true).map(str::to_owned).collect();
        let wanted: FxHashSet<_> = kinds(false).map(str::to_owned).chain(watched).collect();
        let starts = self.all().filter(|meaning| meaning.roles.contains(&Role::Start));
        let walkers = starts.map(|meaning| meaning.places.count.max(1)).sum();
        // One room may be called the start twice over, by a label and by an attribute.
        let is_start = |&index: &usize| {
            self.names[index].roles.contains(&Role::Start)
                || self.roles(Part { side: Side::Room, index }).contains(&&Role::Start)
        };
        let walkers =
            if walkers > 1 { (0..self.names.len()).filter(is_start).count() } else { walkers };
        Census { has_idle_key: !held.is_subset(&wanted), held, wanted, walkers }
    }
}

fn note(
    notes: &mut Notes,
    subject: String,
    entry: Entry,
    meaning: &Meaning,
    places: Places,
    doubt: Option<Doubt>,
) {
    notes.unsaid_kinds.extend(meaning.roles.iter().flat_map(Role::kinds).map(str::to_owned));
    let answers = Answers::Role(meaning.roles.clone());
    match doubt {
        Some(doubt) => notes.questions.push(Question { doubt, subject, places, entry, answers }),
        None => _ = notes.known.insert(known_as(&subject, &meaning.roles)),
    }
}

impl Census {
    fn doubt_of_tag(&self, tag: &Tag, meaning: &Meaning) -> Option<Doubt> {
        let listed = if tag.side == Side::Room { ROOM_ATTRIBUTES } else { PASSAGE_ATTRIBUTES };
        let is_door = meaning.roles.iter().any(Role::is_door);
        let is_confirmed = match tag.attribute() {
            None => self.confirms(tag.side, &tag.text, meaning),
            Some((TYPE, value)) => self.confirms(tag.side, value, meaning),
            Some(("key", value)) if is_door && is_number(value) => return Some(NUMBERED),
            // A plain door may have been given the kind of some key.
            Some((name, _)) => {
                is_field(listed, name)
                    && !(is_door && tag.guess(&Kinds::default()) != meaning.roles)
            }
        };
        self.doubt(&meaning.roles, is_confirmed)
    }

    fn doubt(&self, roles: &[Role], is_confirmed: bool) -> Option<Doubt> {
        let doors = roles.iter().filter(|role| role.is_door()).flat_map(Role::kinds);
        let mut keyless = doors.filter(|&kind| !self.held.contains(kind));
        let doubts = [
            (roles.is_empty(), Doubt::UNBOUND),
            (!is_confirmed, Doubt::GUESSED),
            (self.walkers > 1 && roles.contains(&Role::Start), Doubt::WALKERS),
            (keyless.any(|kind| self.has_idle_key || kind == Role::PLAIN_KIND), Doubt::KEYLESS),
        ];
        doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
    }

    /// Whether a label says its roles and no more. Beside words of the vocabulary and counts it may
    /// have kinds: those of the vocabulary, and those that have both a key and a use.
    fn confirms(&self, side: Side, label: &str, meaning: &Meaning) -> bool {
        match &meaning.roles[..] {
            [Role::Start] => return vocabulary::sense(label) == Some(Sense::Start),
            [Role::Exit] => return vocabulary::sense(label) == Some(Sense::Exit),
            [Role::Wall] => return vocabulary::sense(label) == Some(Sense::Wall),
            [Role::When(_) | Role::Effect(..), ..] => return true,
            _ => {}
        }
        let listed = if side == Side::Room { ROOM_WORDS } else { PASSAGE_WORDS };
        let is_spare =
            |word: &String| is_in(listed, word) || is_number(word.trim_start_matches('x'));
        let rest =
            |text: &str| -> String { words(text).into_iter().filter(|it| !is_spare(it)).collect() };
        let kinds: Vec<&str> = meaning.roles.iter().flat_map(Role::kinds).collect();
        let is_known = |kind: &&str| {
            *kind == Role::PLAIN_KIND
                || vocabulary::is_kind(&letters(kind))
                || (self.held.contains(*kind) && self.wanted.contains(*kind))
        };
        !kinds.is_empty() && kinds.iter().all(is_known) && rest(label) == rest(&kinds.join(" "))
    }
}
