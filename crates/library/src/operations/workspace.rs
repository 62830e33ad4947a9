//! What requests share.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::file_name::FileName;
use super::service::Service;
use crate::cgt::Session;
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::puyo::map::ProvedWins;

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// What one user's requests share: the calculator's session, and the tables, variants and word lists
/// that they have read. Each such file is read only once.
///
/// ```
/// use hissho::operations::{CgtEval, Operation, Workspace};
///
/// let job = hissho::Job::default();
/// let mut workspace = Workspace::default().with_listener(|note| eprintln!("note: {note}"));
/// let mut request = CgtEval::default();
/// request.expression = "g := {1|0}".to_owned();
/// request.answer(&mut workspace, &job)?;
/// request.expression = "g + g".to_owned();
/// assert_eq!(request.answer(&mut workspace, &job)?.value.to_string(), "1");
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Default)]
pub struct Workspace {
    session: Option<Session>,
    /// Each by the kind of its content and what names it.
    opened: HashMap<String, Arc<dyn Any + Send + Sync>>,
    listener: Option<Listener>,
    service: Option<Arc<Service>>,
    /// A temporary file of our own, which even a stranger's request may write.
    scratch: Option<PathBuf>,
    puyo_wins: ProvedWins,
}

impl Workspace {
    /// A workspace for a stranger's requests. It opens no file but the tables that `service` offers.
    pub fn serving(service: Arc<Service>) -> Self {
        Self { service: Some(service), ..Self::default() }
    }

    /// Gives `listener` each remark beside an answer, such as how some text was read.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Passes a remark to the listener.
    pub fn note(&self, note: &str) {
        if let Some(listener) = &self.listener {
            listener(note);
        }
    }

    pub(super) fn note_all(&self, notes: &[String]) {
        for note in notes {
            self.note(note);
        }
    }

    /// The calculator. Its values count against the memory limit of the first job that needs it.
    pub fn session(&mut self, job: &Job) -> Result<&mut Session> {
        let session = match self.session.take() {
            Some(session) => session,
            None => Session::new(job)?,
        };
        Ok(self.session.insert(session))
    }

    /// The path that a request names, unless this workspace is [`serving`](Self::serving).
    pub fn path<'n>(&self, name: &'n FileName) -> Result<&'n Path> {
        let path = name.unguarded();
        if self.service.is_some() && self.scratch.as_deref() != Some(path) {
            return Err(Error::input("this server opens no file that a request names"));
        }
        Ok(path)
    }

    pub(super) fn permit(&mut self, scratch: PathBuf) {
        self.scratch = Some(scratch);
    }

    /// The path of an output, if there is one. Fails now if it could not be written later.
    pub(super) fn output<'n>(&self, name: Option<&'n FileName>) -> Result<Option<&'n Path>> {
        let Some(name) = name else { return Ok(None) };
        let path = self.path(name)?;
        files::prepare(path)?;
        Ok(Some(path))
    }

    pub(super) fn service(&self) -> Option<&Service> {
        self.service.as_deref()
    }

    /// What earlier maps have proved, for any user of the service.
    pub(super) fn puyo_wins(&self) -> &ProvedWins {
        self.service().map_or(&self.puyo_wins, |service| &service.puyo_wins)
    }

    /// What `open` gave when it was first called for this `key`.
    pub(super) fn open_once<T: Any + Send + Sync>(
        &mut self,
        key: &impl Serialize,
        open: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = text_of(key)?;
        if let Some(Ok(opened)) = self.opened.get(&key).cloned().map(Arc::downcast) {
            return Ok(opened);
        }
        let opened = Arc::new(open(self)?);
        self.opened.insert(key, opened.clone());
        Ok(opened)
    }

    /// The result of a search, which a service keeps under `key` for later requests. `search` also
    /// gives the bytes that its result takes.
    pub(super) fn cached<T: Any + Clone + Send + Sync>(
        &self,
        key: &impl Serialize,
        search: impl FnOnce() -> Result<(T, u64)>,
    ) -> Result<T> {
        match &self.service {
            Some(service) => service.cached(text_of(key)?, search).map(Arc::unwrap_or_clone),
            None => Ok(search()?.0),
        }
    }
}

fn text_of(key: &impl Serialize) -> Result<String> {
    serde_json::to_string(key).map_err(Error::input)
}
