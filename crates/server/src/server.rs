//! The listener, and its connections.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use hissho::operations::{OwnTable, Service};
use hissho::{Error, ErrorKind, Job, Result};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use crate::guard::{self, Hosts};
use crate::routes::ROUTES;
use crate::shared::{PATIENCE, Shared};
use crate::workers::Workers;
use crate::{about, exchange, page};

const USUAL_PORT: u16 = 4649;
const MOST_CONNECTIONS: usize = 256;
const MOST_HEADER_BYTES: usize = 64 << 10;
/// How often the server looks whether it should stop.
const TICK: Duration = Duration::from_millis(100);

/// What to serve, and where.
pub struct Settings {
    /// The shogi tables to offer.
    pub tables: Vec<PathBuf>,
    /// The table of a user's game.
    pub own_table: Option<OwnTable>,
    /// The address to listen on.
    pub address: IpAddr,
    /// By default the usual one, or another if that is taken.
    pub port: Option<u16>,
    /// The names that it answers to, beside `localhost` and its address.
    pub host_names: Vec<String>,
    /// The time limit of each request.
    pub time: Duration,
}

/// A server that has taken its port.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    router: Router,
}

impl Server {
    /// Checks the tables and takes the port. The requests will share the memory of `job`.
    pub fn new(settings: Settings, job: &Job) -> Result<Self> {
        let Settings { tables, own_table, address, port, host_names, time } = settings;
        let hosts = Hosts::new(address, &host_names)?;
        let cache_bytes = job.free_memory() / 4;
        let mut service = Service::new(tables, cache_bytes, job)?;
        service.own_table = own_table;
        let shared = Shared {
            workers: Workers::new(job.threads(), job.free_memory() - cache_bytes, time),
            service: Arc::new(service),
        };
        let bind = |port| TcpListener::bind((address, port));
        let listener = match port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let listener = listener.map_err(|error| {
            let wanted = SocketAddr::new(address, port.unwrap_or(USUAL_PORT));
            Error::from(error).within(format!("cannot listen on {wanted}"))
        })?;
        Ok(Self { address: listener.local_addr()?, listener, router: router(shared, hosts) })
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        format!("http://{address}/")
    }

    /// Answers requests until `job` is cancelled, and says why it stopped.
    pub fn run(self, job: &Job) -> Error {
        match tokio::runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => runtime.block_on(self.accept(job)).unwrap_or_else(Error::from),
            Err(error) => error.into(),
        }
    }

    /// Gives the interruption that ended it.
    async fn accept(self, job: &Job) -> std::io::Result<Error> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
        loop {
            // The time limit is for each request, and not for the server.
            if let Err(stop) = job.check()
                && stop.kind() == ErrorKind::Interrupted
            {
                return Ok(stop);
            }
            let next =
                async { (Arc::clone(&places).acquire_owned().await, listener.accept().await) };
            match tokio::time::timeout(TICK, next).await {
                Ok((place, Ok((stream, _)))) => {
                    let _only_faster = stream.set_nodelay(true);
                    let service = TowerToHyperService::new(self.router.clone());
                    let connection = http.serve_connection(TokioIo::new(stream), service);
                    tokio::spawn(async move {
                        let _client_may_leave = connection.await;
                        drop(place);
                    });
                }
                // Such as running out of descriptors, which passes.
                Ok((_, Err(_))) => tokio::time::sleep(TICK).await,
                Err(_) => {}
            }
        }
    }
}

fn router(shared: Shared, hosts: Hosts) -> Router {
    let mut router = page::routes().route("/api", get(about::about));
    for route in ROUTES {
        let answer = move |shared, request| exchange::answer(route, shared, request);
        router = router.route(&format!("/api/{}", route.path), post(answer));
    }
    router
        .fallback(exchange::unknown_path)
        .method_not_allowed_fallback(exchange::wrong_method)
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(Arc::new(shared))
}
