//! The fields of each answer, from which the command's JSON, Python's results and the playground's
//! all come. Python finds its class by the name of the struct.

use serde::{Serialize, Serializer};

use crate::draw::Drawing;
use crate::move_list::MoveList;
use crate::period::Period;
use crate::rig::Rigging;
use crate::solve::{Move, Solution};

/// Misère play has no values, so `grundy` is absent at every level.
#[derive(Serialize)]
#[serde(rename = "Solution")]
struct SolutionFields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    misere: bool,
    winner: &'static str,
    parts: Vec<PartFields>,
    r#move: Option<MoveFields<'a>>,
}

#[derive(Serialize)]
#[serde(rename = "Part")]
struct PartFields {
    part: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
}

#[derive(Serialize)]
#[serde(rename = "Move")]
struct MoveFields<'a> {
    part: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Vec<&'a str>>,
    /// In place of `to`, where the positions' names are not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
}

impl Solution {
    /// The fields of `game solve --json`. `list` names the positions that a move leaves.
    #[doc(hidden)]
    pub fn fields<'a>(&'a self, list: Option<&'a MoveList>) -> impl Serialize + 'a {
        let parts = self.parts().iter().zip(self.values()).map(|(part, &value)| PartFields {
            part: part.to_string(),
            grundy: self.if_normal_play(value),
            remark: part.remark(),
        });
        SolutionFields {
            grundy: self.if_normal_play(self.grundy()),
            misere: self.is_misere(),
            winner: self.winner().name(),
            parts: parts.collect(),
            r#move: self.winning_move().map(|best| self.describe(best, list)),
        }
    }

    /// The fields of one of its winning moves.
    #[doc(hidden)]
    pub fn move_fields<'a>(
        &self,
        winning: &'a Move,
        list: Option<&'a MoveList>,
    ) -> impl Serialize + use<'a> {
        self.describe(winning, list)
    }

    /// The positions that a move in a game of `list` leaves.
    #[doc(hidden)]
    pub fn positions_left<'a>(&self, winning: &Move, list: &'a MoveList) -> Option<Vec<&'a str>> {
        list.leaves(self.parts()[winning.part()].position()?, winning.index()?)
    }

    fn describe<'a>(&self, winning: &'a Move, list: Option<&'a MoveList>) -> MoveFields<'a> {
        let to = list.and_then(|list| self.positions_left(winning, list));
        MoveFields {
            part: winning.part(),
            grundy: self.if_normal_play(winning.grundy()),
            leaves: winning.leaves(),
            edges: winning.edges(),
            pairs: self.pairs(winning),
            index: winning.index().filter(|_| to.is_none()),
            to,
        }
    }

    fn if_normal_play(&self, value: u64) -> Option<u64> {
        (!self.is_misere()).then_some(value)
    }
}

impl Serialize for Rigging {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Fields<'a> {
            Possible { possible: bool, swap: &'a [usize], fewest: bool },
            Impossible { possible: bool, certificate: Option<String> },
        }
        let certificate = self.certificate().map(|mask| format!("{mask:#x}"));
        let fields = match self.swap() {
            Some(swap) => Fields::Possible { possible: true, swap, fewest: self.is_fewest() },
            None => Fields::Impossible { possible: false, certificate },
        };
        fields.serialize(serializer)
    }
}

impl Rigging {
    /// Its fields, and the values that they can be checked against.
    #[doc(hidden)]
    pub fn fields_with_values(&self) -> impl Serialize + '_ {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            rigging: &'a Rigging,
            winner: &'static str,
            values: &'a [u64],
            changes: &'a [u64],
            grundy_before: u64,
            grundy_after: u64,
        }
        Fields {
            rigging: self,
            winner: self.winner().name(),
            values: self.values(),
            changes: self.changes(),
            grundy_before: self.grundy_before(),
            grundy_after: self.grundy_after(),
        }
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "Period")]
        struct Fields {
            preperiod: u64,
            period: u64,
            saltus: u64,
        }
        Fields { preperiod: self.preperiod(), period: self.period(), saltus: self.saltus() }
            .serialize(serializer)
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "Drawing")]
        struct Fields<'a> {
            part: String,
            edges: usize,
            faces: usize,
            rotation: &'a [Vec<usize>],
        }
        let fields = Fields {
            part: self.part().to_string(),
            edges: self.edges(),
            faces: self.faces(),
            rotation: self.rotation(),
        };
        fields.serialize(serializer)
    }
}
