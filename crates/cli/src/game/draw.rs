//! `moonring game draw`.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::file::Inputs;
use moonring_core::text::counted;
use moonring_game as game;
use moonring_game::Part;

use super::{claim_picture, picture_file};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  moonring game draw torus:7 --svg k7.svg")]
pub(crate) struct Arguments {
    /// sphere:N or torus:N, with 2 to 100000 points
    part: String,
    /// Also write a picture, of up to 1000 points, to this file
    #[arg(long, value_name = "OUT", value_parser = picture_file())]
    svg: Option<PathBuf>,
    /// Print one JSON object, counting from 0
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let part: Part = self.part.parse()?;
        let picture = claim_picture(self.svg.as_deref(), &Inputs::default())?;
        let (budget, _bar) = self.limits.start();
        let drawing = game::draw(&part, &budget)?;
        if let Some(picture) = picture {
            picture.write_bytes(drawing.to_svg()?)?;
        }
        if self.json {
            out.json(&drawing)?;
            return Ok(Exit::YES);
        }
        let edges = drawing.edges();
        let rotation = drawing.rotation();
        writeln!(
            out,
            "{part} holds {}. Each point's neighbours, anticlockwise:",
            counted(edges, "edge")
        )?;
        let width = rotation.len().to_string().len();
        for (number, neighbours) in (1..).zip(rotation) {
            write!(out, "{number:width$}:")?;
            for neighbour in neighbours {
                write!(out, " {:width$}", neighbour + 1)?;
            }
            writeln!(out)?;
        }
        Ok(Exit::YES)
    }
}
