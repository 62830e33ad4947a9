//! The explorer: a page that is built into the program, and the JSON API that it calls.

mod about;
mod api;
mod exchange;
mod guard;
mod kept;
mod page;
mod reply;
mod request;
mod tables;
mod workers;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use hissho_job::Stop;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use self::guard::Hosts;
use self::kept::Kept;
use self::tables::Tables;
use self::workers::Workers;
use crate::{Error, Job, Result};

const USUAL_PORT: u16 = 4649;
const MOST_CONNECTIONS: usize = 256;
const MOST_HEADER_BYTES: usize = 64 << 10;
/// How long a request's headers may take to arrive, and then its body.
const PATIENCE: Duration = Duration::from_secs(20);
/// How often the server looks whether it should stop.
const TICK: Duration = Duration::from_millis(100);

pub(crate) struct Settings {
    pub(crate) tables: Vec<PathBuf>,
    pub(crate) address: IpAddr,
    pub(crate) port: Option<u16>,
    /// Those that it answers to, beside `localhost` and its address.
    pub(crate) host_names: Vec<String>,
    /// For each request.
    pub(crate) time: Duration,
}

/// What all requests share.
struct Shared {
    hosts: Hosts,
    workers: Workers,
    tables: Tables,
    kept: Kept,
}

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Server {
    /// Checks the tables and takes the port. The requests will share the memory of `job`.
    pub(crate) fn new(settings: Settings, job: &Job) -> Result<Self> {
        let Settings { tables, address, port, host_names, time } = settings;
        let memory_to_keep = job.0.free_memory() / 4;
        let shared = Arc::new(Shared {
            hosts: Hosts::new(address, &host_names)?,
            workers: Workers::new(job.0.threads(), job.0.free_memory() - memory_to_keep, time),
            tables: Tables::new(tables, job)?,
            kept: Kept::new(memory_to_keep),
        });
        let bind = |port| TcpListener::bind((address, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let listener = listener.map_err(|error| {
            let wanted = SocketAddr::new(address, port.unwrap_or(USUAL_PORT));
            Error::from(error).within(format!("cannot listen on {wanted}"))
        })?;
        Ok(Self { address: listener.local_addr()?, listener, shared })
    }

    pub(crate) fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let loopback = [Ipv4Addr::LOCALHOST.into(), std::net::Ipv6Addr::LOCALHOST.into()];
            address.set_ip(loopback[usize::from(address.is_ipv6())]);
        }
        format!("http://{address}/")
    }

    /// Answers requests until `job` is cancelled, and says why it stopped.
    pub(crate) fn run(self, job: &Job) -> Error {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let ended = runtime.and_then(|runtime| runtime.block_on(self.accept(job)));
        ended.map_or_else(Error::from, |()| Stop::Interrupted.into())
    }

    async fn accept(self, job: &Job) -> std::io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let (router, places) = (router(self.shared), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
        while job.0.check() != Err(Stop::Interrupted) {
            let next =
                async { (Arc::clone(&places).acquire_owned().await, listener.accept().await) };
            match tokio::time::timeout(TICK, next).await {
                Ok((place, Ok((stream, _)))) => {
                    let _only_faster = stream.set_nodelay(true);
                    let service = TowerToHyperService::new(router.clone());
                    let connection = http.serve_connection(TokioIo::new(stream), service);
                    tokio::spawn(async move { (connection.await, drop(place)) });
                }
                // Such as running out of descriptors, which passes.
                Ok((_, Err(_))) => tokio::time::sleep(TICK).await,
                Err(_) => {}
            }
        }
        Ok(())
    }
}

fn router(shared: Arc<Shared>) -> Router {
    let add = |router: Router<_>, route: &'static api::Route| {
        let answer = move |shared, request| exchange::answer(route, shared, request);
        router.route(&format!("/api/{}", route.path), post(answer))
    };
    let routes = api::ROUTES.iter().fold(page::routes(), add).route("/api", get(about::about));
    routes
        .fallback(exchange::unknown_path)
        .method_not_allowed_fallback(exchange::wrong_method)
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard::guard))
        .with_state(shared)
}
