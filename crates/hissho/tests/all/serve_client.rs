//! `hissho serve` on a port that the system chooses, and just enough of a client to call it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(240);
pub const JSON: &str = "Content-Type: application/json";

pub fn fixtures() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
}

pub struct Server {
    pub child: Child,
    /// As in `127.0.0.1:40000`.
    pub address: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.body))
    }
}

impl Server {
    /// It runs in the folder of the fixtures.
    pub fn start(arguments: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_hissho"))
            .args(["serve", "--port", "0", "--json", "--threads", "1"])
            .args(arguments.split_whitespace())
            .current_dir(fixtures())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = &serde_json::from_str::<Value>(&line).unwrap()["url"];
        let address = url.as_str().unwrap().trim_start_matches("http://").replace('/', "");
        Self { child, address }
    }

    /// `line` is a method and a path. The host is the server's own, unless `headers` name one.
    pub fn open(&self, line: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // In HTTP/1.0 a reply simply ends when the connection does.
        let mut head = format!("{line} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.address);
        }
        head.extend(headers.iter().chain(&[""]).map(|header| format!("{header}\r\n")));
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    pub fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> Reply {
        read_reply(self.open(line, headers, body))
    }

    pub fn post(&self, route: &str, fields: &Value) -> Reply {
        self.send(&format!("POST /api/{route}"), &[JSON], fields.to_string().as_bytes())
    }

    pub fn about(&self) -> Value {
        self.send("GET /api", &[], b"").json()
    }

    pub fn wait_until_running(&self, count: usize) {
        let started = Instant::now();
        while self.about()["running"] != count {
            assert!(started.elapsed() < PATIENCE, "{count} requests should be running");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

pub fn read_reply(mut stream: TcpStream) -> Reply {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _has_ended_already = self.child.kill();
        self.child.wait().unwrap();
    }
}
