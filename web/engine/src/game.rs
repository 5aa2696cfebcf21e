//! Requests about the torus game. Values pass 2^53, so they are sent as text.

use moonring::game::{self, Choice, Winner};
use moonring::{Budget, Error, Result};
use serde_json::{Value, json};

use crate::{items, text};

pub(crate) fn rig(request: &Value, budget: &Budget) -> Result<Value> {
    let parse = |(index, word)| {
        text(word).parse().map_err(|error: Error| error.in_file(format!("part {}", index + 1)))
    };
    let choices = items(&request["choices"]).enumerate().map(parse);
    let choices: Vec<Choice> = choices.collect::<Result<_>>()?;
    let winner = if request["winner"] == "first" { Winner::First } else { Winner::Second };
    let rigging = game::rig(&choices, winner, budget)?;
    let values = rigging.values().iter().zip(rigging.changes());
    let sides = choices.iter().zip(values).map(|(choice, (value, change))| -> Value {
        let sides = [Some(choice.part()), choice.alternative()].into_iter().flatten();
        let side = |(part, value): (&game::Part, u64)| {
            json!({ "part": part.to_string(), "value": value.to_string() })
        };
        sides.zip([*value, value ^ change]).map(side).collect()
    });
    let mut answer = json!(rigging);
    answer["choices"] = sides.collect();
    Ok(answer)
}

pub(crate) fn surface(request: &Value, budget: &Budget) -> Result<Value> {
    Ok(game::draw(&text(&request["part"]).parse()?, budget)?.to_svg()?.into())
}
