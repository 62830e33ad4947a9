//! The explorer, with the table of a Python game.

use std::net::Ipv4Addr;
use std::time::Duration;

use hissho::operations::{OwnProbe, OwnTable};
use hissho::{Error, ErrorKind};
use hissho_server::{Server, Settings};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::watch::Watch;

const TIME_FOR_REQUEST: Duration = Duration::from_secs(60);

/// Serves on loopback until Ctrl-C. `probe` takes the names of some moves and gives the reply
/// as JSON, and `announce` is told the address.
#[pyfunction]
pub(crate) fn explore(
    name: String,
    probe: Py<PyAny>,
    port: Option<u16>,
    announce: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let probe = move |request: &OwnProbe| {
        let refusal = |reason: String| Error::new(ErrorKind::Input, reason);
        let reply: String = Python::attach(|py| {
            let reply = probe.call1(py, (&request.moves,)).and_then(|reply| reply.extract(py));
            reply.map_err(|error| refusal(error.value(py).to_string()))
        })?;
        serde_json::from_str(&reply).map_err(|error| refusal(error.to_string()))
    };
    let settings = Settings {
        tables: Vec::new(),
        own_table: Some(OwnTable { name, probe: Box::new(probe) }),
        address: Ipv4Addr::LOCALHOST.into(),
        port,
        host_names: Vec::new(),
        time: TIME_FOR_REQUEST,
    };
    let py = announce.py();
    let watch = Watch::new(py)?;
    let job = &watch.job;
    let server = Server::new(settings, job).map_err(exception)?;
    announce.call1((server.url(),))?;
    Err(exception(watch.on_another_thread(py, || server.run(job))?))
}
