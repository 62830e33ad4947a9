//! The routes. Each is a command of the same name, with fields for its arguments; none takes a file.

mod cgt;
mod mastermind;
mod puyo;
mod shogi;

use hissho_draw::Picture;
use serde::Serialize;

use super::request::Fields;
use super::{Shared, reply};
use crate::{Job, Result};

pub(super) struct Route {
    pub(super) path: &'static str,
    fields: &'static [&'static str],
    handler: fn(&Call<'_>) -> Result<Vec<u8>>,
}

pub(super) static ROUTES: [Route; 10] = [
    cgt::ANALYZE,
    cgt::CONSTRUCT,
    cgt::PROBLEMS,
    shogi::PROBE,
    shogi::STATS,
    puyo::MAP,
    puyo::PLAY,
    puyo::CYCLE,
    mastermind::ASSIST,
    mastermind::SOLVE,
];

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Tikz,
}

struct Call<'a> {
    fields: Fields,
    format: Option<Format>,
    shared: &'a Shared,
    job: &'a Job,
}

#[derive(Serialize)]
struct Illustrated<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

impl Route {
    pub(super) fn answer(&self, body: &[u8], shared: &Shared, job: &Job) -> Result<Vec<u8>> {
        let fields = Fields::parse(body, self.fields)?;
        let format = fields.one_of("picture", &[Format::Svg, Format::Tikz])?;
        (self.handler)(&Call { fields, format, shared, job })
    }
}

impl Call<'_> {
    /// Draws only if the request asks for a picture.
    fn reply(
        &self,
        result: &impl Serialize,
        draw: impl FnOnce() -> Result<Picture>,
    ) -> Result<Vec<u8>> {
        let picture = match self.format {
            Some(Format::Svg) => Some(draw()?.svg()),
            Some(Format::Tikz) => Some(draw()?.tikz()),
            None => None,
        };
        reply::written(&Illustrated { result, picture }, self.job)
    }
}
