//! Routes, and their text.

use std::fmt::{self, Write};

use fearless_simd::dispatch;
use moonring_core::text::quoted;
use moonring_core::{Error, Result, simd};

use crate::model::{Direction, Graph, Model, Move, Passage, Shape, Spot, WARP, Way};

/// A legal walk from the start of a level.
///
/// On a grid its text is a string of `U`, `D`, `L` and `R`, and `W` for a warp. On a graph it is
/// the names of the rooms from the start on, as JSON strings where they need quoting. With several
/// walkers it is runs of either kind, each after its walker's number: `0:UUL 2:RD`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    moves: Vec<Move>,
    text: String,
}

impl Route {
    #[doc(hidden)]
    pub fn new(level: &Model, moves: Vec<Move>) -> Self {
        let mut text = String::with_capacity(moves.len() + 128);
        let mut walkers = level.starts.clone();
        let mut rest = &moves[..];
        while let Some(first) = rest.first() {
            let length = if level.walkers() > 1 { run_length(rest) } else { rest.len() };
            let run = rest.split_off(..length).unwrap_or_default();
            if level.walkers() > 1 {
                text.extend((!text.is_empty()).then_some(' '));
                text.extend(char::from_digit(first.walker, 10).into_iter().chain([':']));
            }
            match &level.shape {
                Shape::Grid(_) => {
                    let mut letters = vec![0; run.len()];
                    dispatch!(simd::level(), _ => for (its, step) in letters.iter_mut().zip(run) {
                        *its = letter(step.way);
                    });
                    text.push_str(str::from_utf8(&letters).expect("the letters are ASCII"));
                }
                Shape::Graph(graph) => {
                    let spot = &mut walkers[run[0].walker()];
                    write_room(&mut text, graph, *spot);
                    for step in run {
                        let start = level.starts[step.walker()];
                        *spot = if step.is_warp() { start } else { graph.passage(step.way).to };
                        text.push(' ');
                        write_room(&mut text, graph, *spot);
                    }
                }
            }
        }
        if let (Shape::Graph(graph), [], &[start]) = (&level.shape, &moves[..], &walkers[..]) {
            write_room(&mut text, graph, start);
        }
        Self { moves, text }
    }

    /// The first passage that each step takes, leading to where the walker ends.
    #[doc(hidden)]
    pub fn passages<'a>(&self, level: &'a Model) -> impl Iterator<Item = Passage<'a>> {
        let mut walkers = level.starts.clone();
        let mut state = level.has_mechanics().then(|| level.start());
        self.moves.iter().map_while(move |step| {
            if let Some(state) = &mut state {
                return level.advance(state, *step).ok();
            }
            let passage = level.way(step.walker(), walkers[step.walker()], step.way)?;
            walkers[step.walker()] = passage.to;
            Some(passage)
        })
    }

    /// How many steps it takes.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.moves.len()
    }

    /// Its steps, for [`Level::step`](crate::Level::step).
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Its text, which [`verify`](crate::verify()) reads.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// How many of the first moves are of one walker.
fn run_length(moves: &[Move]) -> usize {
    let change = |step: &Move| step.walker ^ moves[0].walker;
    let is_same = |some: &&[Move; 32]| some.iter().fold(0, |all, step| all | change(step)) == 0;
    let whole = 32 * moves.as_chunks().0.iter().take_while(is_same).count();
    whole + moves[whole..].iter().take_while(|step| change(step) == 0).count()
}

/// The letter of a way on a grid.
#[inline]
pub(super) fn letter(way: Way) -> u8 {
    // Choosing is quicker than looking up, since it is done for many steps at once.
    (0..)
        .zip(Direction::LETTERS)
        .fold(b'W', |letter, (its, is)| if way as u8 == its { is } else { letter })
}

fn write_room(text: &mut String, graph: &Graph, room: Spot) {
    let name = &graph.names[room as usize];
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || c == '"' || c == '\\';
    if name.is_empty() || name.contains(is_odd) || walker_prefix(name).is_some() {
        _ = write!(text, "{}", serde_json::Value::from(name.as_str()));
    } else {
        text.push_str(name);
    }
}

/// The walker that a text begins with, as in `2:`, and the rest of the text.
fn walker_prefix(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.strip_prefix(':').filter(|_| !digits.is_empty())?;
    Some((digits.parse().unwrap_or(u32::MAX), rest))
}

/// A word of a route's text. Whether it is legal is for the verifier to say.
#[derive(Clone, Copy, Debug)]
pub(super) enum Word {
    Step(Move),
    /// The room that begins a walker's run, where it must already stand.
    From {
        walker: u32,
        room: Spot,
    },
    /// A step of a walker to this room, along any passage.
    To {
        walker: u32,
        room: Spot,
    },
}

pub(super) fn parse(level: &Model, text: &str) -> Result<Vec<Word>> {
    let mut words = Vec::new();
    let mut walker = (level.walkers() == 1).then_some(0);
    let mut begins_run = true;
    let text = moonring_core::encoding::body(text);
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let placed = |cause: String| Error::invalid(cause).at_offset(text, text.len() - rest.len());
        let prefix = walker_prefix(rest).filter(|_| !is_lone_walkers_room(level, rest));
        let after = if let Some((number, after)) = prefix {
            walker = Some(number);
            begins_run = true;
            after
        } else {
            let cause = "with several walkers each run begins with a walker's number, as in `0:`";
            let walker = walker.ok_or_else(|| placed(cause.to_owned()))?;
            let (word, after) = match &level.shape {
                Shape::Grid(_) => {
                    let (way, after) = way(level, rest).map_err(placed)?;
                    (Word::Step(Move { walker, way }), after)
                }
                Shape::Graph(graph) => match room(graph, rest).map_err(placed)? {
                    (room, after) if begins_run => (Word::From { walker, room }, after),
                    (room, after) => (Word::To { walker, room }, after),
                },
            };
            words.push(word);
            begins_run = false;
            after
        };
        rest = after.trim_start();
    }
    Ok(words)
}

/// A route of one walker need not quote a room such as `2:1`.
fn is_lone_walkers_room(level: &Model, text: &str) -> bool {
    let Shape::Graph(graph) = &level.shape else { return false };
    level.walkers() == 1 && graph.room(split_word(text).0).is_some()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

fn way<'a>(level: &Model, text: &'a str) -> Result<(Way, &'a str), String> {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let is_it = |&way: &Way| first.as_bytes().eq_ignore_ascii_case(&[letter(way)]);
    let letters = if level.has_warp() { "U, D, L, R or W" } else { "U, D, L or R" };
    let way = (0..4).chain([WARP]).find(is_it);
    Ok((way.ok_or_else(|| format!("{} is not {letters}", quoted(first)))?, rest))
}

fn room<'a>(graph: &Graph, text: &'a str) -> Result<(Spot, &'a str), String> {
    let (name, rest) = if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let name = strings.next().and_then(Result::ok);
        (name.ok_or("this quoted name is not a JSON string")?, &text[strings.byte_offset()..])
    } else {
        let (name, rest) = split_word(text);
        (name.to_owned(), rest)
    };
    let room = graph.room(&name).ok_or_else(|| {
        let hint = moonring_core::text::suggestion(&name, graph.names.iter().map(String::as_str));
        format!("the level has no room {}{hint}", quoted(&name))
    })?;
    Ok((room, rest))
}
