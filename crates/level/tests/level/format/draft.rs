//! The playground's copy of a level plays as the level does.

use std::collections::BTreeMap;

use moonring::Budget;
use moonring::maze::{Level, Options};
use moonring_testing::maze::levels;
use serde_json::{Value, json};

use super::{read, with};

/// A grid is written as a table, with a token for each list of roles.
fn copy(level: &Level) -> Level {
    let mut draft = level.draft();
    let Some(rows) = draft["cells"].as_array() else {
        return Level::parse(&draft["file"].to_string()).unwrap();
    };
    let mut tokens = BTreeMap::new();
    let mut glyphs = json!({});
    let mut text = String::new();
    for row in rows {
        for roles in row.as_array().unwrap() {
            let new = format!("t{}", tokens.len());
            let token = tokens.entry(roles.to_string()).or_insert(new);
            glyphs[&*token] = roles.clone();
            text.extend([token, ","]);
        }
        text.replace_range(text.len() - 1.., "\n");
    }
    (draft["legend"]["glyphs"], draft["legend"]["separator"]) = (glyphs, Value::from(","));
    read(&with(&toml::to_string(&draft["legend"]).unwrap()), &text).unwrap()
}

#[test]
fn a_copy_gets_the_same_audit() {
    let findings = |level: &Level| {
        let audit = Options::new().with_all_soft_locks(true).audit(level, &Budget::new());
        let counts = [audit.fatal_steps().len(), level.keys().len(), level.walkers()];
        let required = audit.required_keys().unwrap().to_vec();
        (audit.verdict(), audit.solution().steps(), counts, required)
    };
    for seed in 0..300 {
        for sample in [levels::small, levels::spending, levels::logical] {
            let level = sample(seed).level;
            assert_eq!(
                findings(&copy(&level).with_assume()),
                findings(&level),
                "{}",
                level.to_json()
            );
        }
    }
}
