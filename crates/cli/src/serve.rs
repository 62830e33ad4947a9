//! `hissho serve`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hissho_server::{Server, Settings};
use hissho_text::options::number;
use hissho_text::to_narrow;
use serde_json::json;

use crate::console::{BOLD, Console, Ended};

const TIME_FOR_REQUEST: Duration = Duration::from_secs(60);

#[derive(Args)]
pub(crate) struct Arguments {
    /// Files that `shogi solve` wrote [default: 4x4, anpanman and dobutsu, each solved when it is first needed]
    #[arg(value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// The port; 0 lets the system choose [default: 4649, or another if that is taken]
    #[arg(long, value_name = "N", value_parser = port)]
    port: Option<u16>,
    /// The address to listen on; with 0.0.0.0, anyone who can reach this machine may use it
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value = "127.0.0.1")]
    host: IpAddr,
    /// Answer to this host name too
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    #[arg(from_global)]
    time_limit: Option<Duration>,
}

fn port(typed: &str) -> Result<u16, &'static str> {
    let port = number(typed).ok().and_then(|number| number.try_into().ok());
    port.ok_or("expected a whole number from 0 to 65535")
}

fn address(typed: &str) -> Result<IpAddr, &'static str> {
    let text = to_narrow(typed).trim().trim_matches(['[', ']']).to_lowercase();
    let text = if text == "localhost" { "127.0.0.1" } else { &text };
    text.parse().or(Err("expected an IP address, as in 127.0.0.1, ::1 or 0.0.0.0"))
}

pub(crate) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { tables, port, host, allow_host, time_limit } = arguments;
    let time = time_limit.unwrap_or(TIME_FOR_REQUEST);
    let settings =
        Settings { tables, own_table: None, address: host, port, host_names: allow_host, time };
    let server = console.work(|_, job| Server::new(settings, job))?;
    let url = server.url();
    console.show(&json!({ "url": url }), |out| {
        writeln!(out, "The explorer is at {BOLD}{url}{BOLD:#}\nCtrl-C stops it.")
    })?;
    if !host.is_loopback() {
        console.note("there is no password: anyone who can reach this address can start work here");
    }
    Err(server.run(&console.job).into())
}
