//! The maps of the Moving AI Lab's benchmarks: four lines of header, then rows of terrain.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use moonring_core::text::{lines, quoted};
use moonring_core::{Budget, Error, Result};

use super::entry::{Entries, Entry, Format};
use super::input::Input;
use super::legend::{Glyphs, Role, Starter, string};
use super::text::{Block, Size};
use crate::model::Model;

pub(super) struct MovingAi;

/// Water cannot be entered from land, so for a walker it is a wall.
const TERRAIN: [(char, Role, &str); 7] = [
    ('.', Role::Floor, "ground"),
    ('G', Role::Floor, "ground"),
    ('S', Role::Floor, "swamp"),
    ('@', Role::Wall, "out of bounds"),
    ('O', Role::Wall, "out of bounds"),
    ('T', Role::Wall, "trees"),
    ('W', Role::Wall, "water"),
];

static GLYPHS: LazyLock<Glyphs> =
    LazyLock::new(|| Glyphs::of(TERRAIN.map(|(glyph, role, _)| (glyph, role))));

impl Format for MovingAi {
    fn claims(&self, input: &Input) -> bool {
        let text = input.text().trim_start();
        is_scenario(text)
            || ["type", "height", "width"].iter().any(|word| {
                text.split_at_checked(word.len()).is_some_and(|(head, rest)| {
                    head.eq_ignore_ascii_case(word)
                        && rest.starts_with(|c: char| {
                            c.is_whitespace() && !c.is_control() || c == '\t'
                        })
                })
            })
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, _: &Budget) -> Result<Entries<'a>> {
        Ok(Entry::only(input, level))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, _: &Budget) -> Result<()> {
        let rows = &input.text()[header(input.text())?.body];
        starter.ask_for_end(&Role::Start);
        starter.ask_for_end(&Role::Exit);
        starter.line("\n[glyphs]", "");
        for (glyph, role, name) in TERRAIN.into_iter().filter(|terrain| rows.contains(terrain.0)) {
            starter.roles(&string(&glyph.to_string()), &[role], name);
        }
        Ok(())
    }
}

fn level(input: &Input, budget: &Budget) -> Result<Model> {
    let glyphs = match &input.options.legend {
        Some(legend) => Cow::Owned(legend.glyphs.over(GLYPHS.clone())),
        None => Cow::Borrowed(&*GLYPHS),
    };
    header(input.text())?.level(input, &glyphs, budget).map_err(|error| {
        if !error.message().starts_with("the level has no") {
            return error;
        }
        Error::invalid("a MovingAI map has no ends; give them").with_options(&["start", "exit"])
    })
}

/// Whether a text is a list of problems on some map, as a `.scen` file is.
fn is_scenario(text: &str) -> bool {
    text.starts_with("version ") && lines(text).nth(1).is_some_and(|line| line.contains(".map"))
}

fn header(text: &str) -> Result<Block> {
    if is_scenario(text.trim_start()) {
        let cause = "this is a MovingAI scenario (`.scen`), not a map; read the `.map` file that \
            it names, and give the ends of one of its lines";
        return Err(Error::invalid(cause).with_options(&["start", "exit"]));
    }
    let mut rows = None;
    let mut columns = None;
    let mut rest = lines(text);
    for line in 0.. {
        let fault = |cause: String| Error::invalid(cause).at(line, 0);
        let written = rest.next().ok_or_else(|| fault("the header is cut short".to_owned()))?;
        let number = |word: &str| {
            word.parse::<usize>().map_err(|_| fault(format!("{} is not a size", quoted(word))))
        };
        match written.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "hex"] => return Err(fault("hexagonal maps are not supported".to_owned())),
            [] | ["type", _] => {}
            ["height", word] => rows = Some((number(word)?, line)),
            ["width", word] => columns = Some(number(word)?),
            ["map"] => {
                let ((rows, size_line), columns) = rows.zip(columns).ok_or_else(|| {
                    fault("the header needs both `height` and `width` before `map`".to_owned())
                })?;
                let size = Some(Size { rows, columns, line: size_line, could_be_row: false });
                return Ok(Block {
                    size,
                    body: text.len() - rest.rest().len()..text.len(),
                    line: line + 1,
                });
            }
            _ => {
                let found = quoted(written);
                return Err(fault(format!("expected type, height, width or map, not {found}")));
            }
        }
    }
    unreachable!("a text has fewer lines than there are numbers")
}
