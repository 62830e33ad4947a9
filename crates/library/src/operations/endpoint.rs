//! An operation without its type: JSON in, and JSON out.

use std::io::{self, Write};
use std::path::PathBuf;

use hissho_job::{Reservation, Stop};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tempfile::TempDir;

use super::fields;
use super::operation::Operation;
use super::workspace::Workspace;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

/// Answers one kind of request in JSON.
///
/// Beside the request's own fields it takes two more. With `"picture": "svg"` or `"tikz"` the answer
/// gains the text of its [picture](Operation::picture), and with `"with_file": true` that of its
/// [file](Operation::file), or of the proof that its field `proof` would write.
///
/// ```
/// use hissho::operations::{CgtEval, Endpoint, Workspace};
///
/// let fields = serde_json::from_str(r#"{"expression": "^ + ^"}"#).unwrap();
/// let job = hissho::Job::default();
/// let answer = Endpoint::of::<CgtEval>().call(fields, usize::MAX, &mut Workspace::default(), &job)?;
/// assert_eq!(answer, r#"{"value":"^^"}"#);
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    name: &'static str,
    respond: fn(Map<String, Value>, &mut Reply<'_>, &mut Workspace) -> Result<()>,
}

impl Endpoint {
    /// The endpoint of an operation.
    pub const fn of<O: Operation>() -> Self {
        Self { name: O::NAME, respond: respond::<O> }
    }

    /// The [name](Operation::NAME) of its operation.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Answers the request that has these fields, in one line of at most `most_bytes`.
    ///
    /// A null is the same as no field, a number and its text stand for each other, and a choice may
    /// be in any letter case. An unknown field is an error.
    pub fn call(
        &self,
        fields: Map<String, Value>,
        most_bytes: usize,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<String> {
        let memory = job.engine.empty_reservation();
        let mut reply = Reply { bytes: Vec::new(), most_bytes, memory, job, failure: None };
        (self.respond)(fields, &mut reply, workspace)?;
        Ok(String::from_utf8(reply.bytes).expect("JSON is UTF-8"))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Extras {
    picture: Option<Format>,
    with_file: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Svg,
    Tikz,
}

#[derive(Serialize)]
struct WithExtras<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

fn respond<O: Operation>(
    mut given: Map<String, Value>,
    reply: &mut Reply<'_>,
    workspace: &mut Workspace,
) -> Result<()> {
    let job = reply.job;
    let extras = ["picture", "with_file"].into_iter().filter_map(|name| given.remove_entry(name));
    let extras: Extras = fields::read(extras.collect(), &[])?;
    let mut proof = None;
    if extras.with_file && O::WRITES_PROOF {
        proof = Some(ScratchProof::ask_for(&mut given, workspace)?);
    }
    let request: O = fields::read(given, O::REQUIRED)?;
    let answer = request.answer(workspace, job)?;
    let picture = match extras.picture {
        Some(Format::Svg) => Some(request.picture(&answer, workspace, job)?.svg()),
        Some(Format::Tikz) => Some(request.picture(&answer, workspace, job)?.tikz()),
        None => None,
    };
    let file = match proof {
        Some(proof) => Some(proof.text(reply)?),
        None if extras.with_file => Some(O::file(&answer)?),
        None => None,
    };
    let written =
        serde_json::to_writer(&mut *reply, &WithExtras { answer: &answer, picture, file });
    written.map_err(|error| reply.failure.take().unwrap_or_else(|| io::Error::from(error).into()))
}

/// A proof that is written to a temporary file, and sent with the answer.
struct ScratchProof {
    path: PathBuf,
    _folder: TempDir,
}

impl ScratchProof {
    fn ask_for(fields: &mut Map<String, Value>, workspace: &mut Workspace) -> Result<Self> {
        if fields.get("proof").is_some_and(|name| !name.is_null()) {
            return Err(Error::input("give either `proof` or `with_file`"));
        }
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("proof");
        fields.insert("proof".to_owned(), path.to_string_lossy().into());
        workspace.permit(path.clone());
        Ok(Self { path, _folder: folder })
    }

    fn text(self, reply: &mut Reply<'_>) -> Result<String> {
        let length = self.path.metadata()?.len();
        reply.make_room(usize::try_from(length).unwrap_or(usize::MAX))?;
        Ok(std::fs::read_to_string(&self.path)?)
    }
}

/// An answer as it is written. The text of a value can be longer than any memory.
struct Reply<'a> {
    bytes: Vec<u8>,
    most_bytes: usize,
    memory: Reservation,
    job: &'a Job,
    failure: Option<Error>,
}

impl Reply<'_> {
    fn make_room(&mut self, length: usize) -> Result<()> {
        if length > self.most_bytes {
            let most = hissho_text::grouped(self.most_bytes as u64);
            let message =
                format!("a reply is limited to {most} bytes; the command line has no such limit");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if length > self.bytes.capacity() {
            let capacity = length.next_power_of_two();
            self.stop_if_long(capacity)?;
            self.memory.resize(capacity as u64)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        Ok(())
    }

    /// A search that uses all of its time may still give a short answer.
    fn stop_if_long(&self, length: usize) -> std::result::Result<(), Stop> {
        const SHORT: usize = 1 << 24;
        if length > SHORT { self.job.engine.check() } else { Ok(()) }
    }
}

impl Write for Reply<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(failure) = self.make_room(self.bytes.len() + bytes.len()) {
            self.failure = Some(failure);
            return Err(io::ErrorKind::Other.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
