//! The keys, doors, switches and conditions of a level in SVG, with what is known about them.

use std::fmt::Write;

use moonring_core::text::markup;
use moonring_level::model::{Condition, Need, Shape, Spot};
use moonring_level::story::{Event, piles};

use super::board::Point;
use super::drawing::{Drawing, Fatal, ShownWalk};
use super::fit::{CURLY, shortened, with_quotes};
use super::letters::{NO_LETTER, initials};
use super::signs::Sign;
use super::symbols::{self, put, required, shut, stop, stuck, unreachable};

/// With more events than this, numbering them would hide the level.
const MOST_STOPS: usize = 400;
/// How many kinds are drawn in one place, or on one door.
const MOST_KINDS: usize = 8;

impl ShownWalk<'_> {
    /// The events that get a number, from 1 on.
    pub(super) fn stops(&self) -> &[Event] {
        if self.walk.story.len() <= MOST_STOPS { &self.walk.story } else { &[] }
    }
}

impl Drawing<'_> {
    /// A graph has room for a short name, and no need of capitals. Among many kinds, initials say
    /// more than a letter.
    pub(super) fn tag(&self, kind: u32, letter: char, count: usize) -> String {
        let name = self.level.kind_name(kind);
        let tag = match self.level.shape {
            Shape::Grid(_) if letter != NO_LETTER => letter.to_string(),
            _ if name.is_ascii() && matches!(name.len(), 1..=3) => name.to_owned(),
            _ if self.level.kinds.len() > 26 => initials(name),
            _ => self.letters.key(kind).to_string(),
        };
        if count > 1 { format!("{count}{tag}") } else { tag }
    }

    /// So many keys of a kind, or the switch that they are.
    pub(super) fn key_symbol(&self, kind: u32, count: usize) -> String {
        let colour = self.colour(kind);
        let tag = self.tag(kind, self.letters.key(kind), count);
        if self.level.kinds[kind as usize].look.is_switch {
            symbols::switch(&tag, colour, false)
        } else {
            symbols::key(&tag, colour)
        }
    }

    pub(super) fn lock_symbol(&self, Need { kind, count }: Need) -> String {
        symbols::lock(&self.tag(kind, self.letters.door(kind), count as usize), self.colour(kind))
    }

    /// The keys at a spot, a symbol for each kind. `locate` gives the place and the size of the
    /// symbol with an index, among so many.
    pub(super) fn keys(&self, spot: Spot, locate: &dyn Fn(usize, usize) -> (Point, f64)) -> String {
        let mut piles = piles(self.level, spot);
        piles.truncate(MOST_KINDS);
        let pile = |(index, &(key, count)): (usize, &(u32, usize))| {
            let kind = self.level.kind_of(key);
            let what = match count {
                _ if self.level.kinds[kind as usize].look.is_switch => "switch".to_owned(),
                1 => "key".to_owned(),
                _ => format!("{count} keys"),
            };
            let mut symbol = title(&format!("{what} {}", self.level.kind_name(kind)));
            symbol.extend(self.unreachable_keys.contains(&key).then(unreachable));
            symbol += &self.key_symbol(kind, count);
            let (at, zoom) = locate(index, piles.len());
            put(&symbol, at, zoom, &format!(" data-key=\"{key}\""))
        };
        piles.iter().enumerate().map(pile).collect()
    }

    /// One door of the level, with a square for each kind that it needs, side by side.
    pub(super) fn door(&self, door: u32, at: Point, zoom: f64) -> String {
        let mut symbol = title(&format!("door {}", self.level.door_name(door)));
        let needs = self.level.needs(door);
        let needs = &needs[..needs.len().min(MOST_KINDS)];
        let size = if needs.len() > 1 { 0.72 } else { 1.0 };
        symbol.extend(self.required_doors.contains(&door).then(required));
        symbol.extend(self.shut_doors.contains(&door).then(shut));
        for (index, &need) in needs.iter().enumerate() {
            let at = Point(21.0 * size * (index as f64 - (needs.len() - 1) as f64 / 2.0), 0.0);
            let lock = self.lock_symbol(need);
            symbol += &if needs.len() > 1 { put(&lock, at, size, "") } else { lock };
        }
        put(&symbol, at, zoom, &format!(" data-door=\"{door}\""))
    }

    /// The switches at a spot, if it has any, as one.
    pub(super) fn switch(&self, spot: Spot, at: Point, zoom: f64) -> Option<String> {
        let sign = &self.signs.switches[self.signs.switch_at(spot)?];
        Some(put(&(title(&sign.meaning) + &sign.switch()), at, zoom, ""))
    }

    /// The condition of a cell or a passage, if it has one.
    pub(super) fn condition(
        &self,
        when: Condition,
        is_unmet: bool,
        at: Point,
        zoom: f64,
    ) -> Option<String> {
        let sign = &self.signs.conditions[self.signs.condition(when)?].1;
        let mut symbol = title(&sign.meaning);
        symbol.extend(is_unmet.then(shut));
        Some(put(&(symbol + &sign.condition()), at, zoom, &format!(" data-when=\"{}\"", when.0)))
    }

    /// The numbers of a walk's stops and the cross of a soft-lock, each where `locate` says.
    /// Neighbouring events in one place share a label.
    pub(super) fn stops(
        number: usize,
        shown: &ShownWalk,
        locate: impl Fn(&Event) -> Point,
        cross: Option<Point>,
        zoom: f64,
    ) -> String {
        let mut places: Vec<(Point, usize, Vec<usize>)> = Vec::new();
        for (stop, event) in (1..).zip(shown.stops()) {
            let at = locate(event);
            match places.iter_mut().find(|place| place.0 == at) {
                Some(place) => place.2.push(stop),
                None => places.push((at, event.steps, vec![stop])),
            }
        }
        let mut markup = format!("<g data-walk=\"{number}\">\n");
        for (at, steps, stops) in places {
            let numbers = match stops[..] {
                [first, _, _, .., last] => format!("{first}..{last}"),
                _ => stops.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
            };
            markup += &put(&stop(&numbers), at, zoom, &format!(" data-from=\"{steps}\""));
        }
        let from = format!(" data-from=\"{}\"", shown.walk.strides.len());
        markup.extend(cross.map(|at| put(&stuck(), at, zoom, &from)));
        _ = writeln!(markup, "</g>");
        markup
    }
}

impl Fatal<'_> {
    pub(super) fn symbol(&self, at: Point, direction: Point, zoom: f64) -> String {
        let symbol =
            title(&with_quotes(self.cause, CURLY)) + &symbols::fatal(direction, self.is_accepted);
        put(&symbol, at, zoom, " class=\"fatal\"")
    }
}

impl Sign {
    pub(super) fn switch(&self) -> String {
        symbols::switch(&self.tag, self.colour, self.is_hollow)
    }

    pub(super) fn condition(&self) -> String {
        symbols::condition(&self.tag, self.colour, self.is_hollow)
    }
}

/// What a viewer shows when the mouse is over a symbol.
pub(super) fn title(text: &str) -> String {
    format!("<title>{}</title>", markup(&shortened(text, 500)))
}
