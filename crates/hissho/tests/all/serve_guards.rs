//! What the explorer's server refuses, and how it bounds and stops its work.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::serve_client::{JSON, Server, read_reply};

const LINES: &str = "Accept: application/x-ndjson";
const LIGHT: &[u8] = br#"{"ruleset": "tiles", "position": "oL"}"#;

/// Nobody knows who wins this game, so the search ends only at a limit.
fn open_game() -> Value {
    json!({"width": 2, "colors": 3})
}

fn start_heavy(server: &Server, headers: &[&str]) -> TcpStream {
    server.open("POST /api/puyo/play", headers, open_game().to_string().as_bytes())
}

#[test]
fn other_host_names_and_other_sites_are_refused() {
    let server = Server::start("--allow-host Lab.example");
    assert!(server.address.starts_with("127.0.0.1:"));
    let own_origin = format!("Origin: http://{}", server.address);
    let cases: [(&[&str], u16); 15] = [
        (&[], 200),
        (&["Host: localhost:1"], 200),
        (&["Host: [::1]:1"], 200),
        (&["Host: lab.EXAMPLE", "Origin: https://lab.example"], 200),
        (&[&own_origin, "Sec-Fetch-Site: same-origin"], 200),
        (&["Host: other.example"], 403),
        (&["Host: other.example", "Origin: http://other.example"], 403),
        (&["Host: localhost.other.example"], 403),
        (&["Host: other.example@localhost"], 403),
        (&["Host: localhost", "Host: other.example"], 403),
        (&["Origin: http://other.example"], 403),
        (&["Origin: http://127.0.0.1:1"], 403),
        (&["Origin: null"], 403),
        (&["Sec-Fetch-Site: cross-site"], 403),
        (&["Sec-Fetch-Site: same-site"], 403),
    ];
    for (headers, status) in cases {
        for (line, body) in
            [("GET /", &b""[..]), ("GET /api", b""), ("POST /api/cgt/analyze", LIGHT)]
        {
            // A refused request's body is never read, and an unread one would reset the connection.
            let body = if status == 200 { body } else { b"" };
            let reply = server.send(line, &[headers, &[JSON]].concat(), body);
            assert_eq!(reply.status, status, "{line} {headers:?}");
            assert!(!reply.head.contains("access-control"));
        }
    }
    assert_eq!(
        server.send("POST /api/cgt/analyze", &["Content-Type: text/plain"], LIGHT).status,
        415
    );
}

#[test]
fn no_request_opens_a_file() {
    let server = Server::start("shogi-1.table");
    for table in ["shogi-wide-1", "shogi-wide-1.table", "./shogi-1.table"] {
        let reply = server.post("shogi/stats", &json!({"table": table}));
        assert!(reply.status == 400 && reply.body.contains("unknown table"), "{}", reply.body);
    }
    let file = "player-1.proof";
    for (route, fields, reason) in [
        ("cgt/analyze", json!({"file": file}), "unknown field"),
        ("shogi/review", json!({"file": file}), "opens no file"),
        ("shogi/search", json!({"variant": file, "sfen": "startpos"}), "unknown variant"),
        ("shogi/position", json!({"variant": file, "sfen": "startpos"}), "unknown variant"),
        ("cgt/heaps", json!({"code": "0.77", "proof": file}), "opens no file"),
        ("cgt/heaps", json!({"code": "0.77", "proof": file, "with_file": true}), "give either"),
        ("cgt/heaps", json!({"code": "0.77", "csv": file, "with_file": true}), "opens no file"),
        ("puyo/map", json!({"folder": file}), "opens no file"),
        ("puyo/play", json!({"proof": file}), "opens no file"),
        ("puyo/cycle", json!({"pairs": "AB", "output": file}), "opens no file"),
        ("mastermind/solve", json!({"words": file}), "opens no file"),
        ("mastermind/assist", json!({"words": file}), "opens no file"),
    ] {
        let reply = server.post(route, &fields);
        assert!(reply.status == 400 && reply.body.contains(reason), "{}", reply.body);
    }
    for path in ["player-1.proof", "../fixtures/player-1.proof", "%2e%2e/fixtures/player-1.proof"] {
        assert_eq!(server.send(&format!("GET /{path}"), &[], b"").status, 404);
    }
}

#[test]
fn a_malformed_request_is_explained() {
    let server = Server::start("");
    let deep = "[".repeat(10_000);
    let cases = [
        ("POST /api/cgt/analyse", "", 404, "did you mean `cgt/analyze`"),
        ("GET /api/cgt/analyze", "", 405, "use POST"),
        ("POST /api/cgt/analyze", "", 400, "give `ruleset`"),
        ("POST /api/cgt/analyze", "{", 400, "not a JSON object"),
        ("POST /api/cgt/analyze", &format!(r#"{{"ruleset": {deep}"#), 400, "not a JSON object"),
        ("POST /api/cgt/analyze", r#"{"postion": "oL"}"#, 400, "did you mean `position`"),
        ("POST /api/cgt/analyze", r#"{"picture": "png"}"#, 400, "`svg` or `tikz`"),
        (
            "POST /api/cgt/construct",
            r#"{"value": []}"#,
            400,
            "`value`: invalid type: sequence, expected a string",
        ),
        (
            "POST /api/cgt/construct",
            r#"{"value": 1, "check": 1}"#,
            400,
            "`check`: invalid type: integer `1`, expected a boolean",
        ),
        ("POST /api/puyo/play", r#"{"width": -1}"#, 400, "`width`: -1 is negative"),
        (
            "POST /api/puyo/play",
            r#"{"width": 1, "colors": 1, "moves": "AA"}"#,
            400,
            "expected a sequence",
        ),
        (
            "POST /api/puyo/play",
            r#"{"width": 1, "colors": 1, "moves": ["AA", "AB"]}"#,
            400,
            "move 2: deal",
        ),
    ];
    for (line, body, status, reason) in cases {
        let reply = server.send(line, &[JSON], body.as_bytes());
        let message = reply.json()["error"]["message"].to_string();
        assert!(reply.status == status && message.contains(reason), "{line}: {message}");
    }
}

#[test]
fn size_time_and_memory_are_bounded() {
    let server = Server::start("--memory 8M");
    let most = server.about()["limits"]["request_bytes"].as_u64().unwrap() as usize;
    for (length, status) in [(most, 200), (most + 1, 413)] {
        let body = [LIGHT, &vec![b' '; length - LIGHT.len()]].concat();
        assert_eq!(server.send("POST /api/cgt/analyze", &[JSON], &body).status, status);
    }
    let unsolved = server.post("shogi/probe", &json!({"sfen": "startpos"}));
    assert_eq!((unsolved.status, &unsolved.json()["error"]["kind"]), (422, &json!("memory")));

    let late = Server::start("--time-limit 0.2s").post("puyo/play", &open_game());
    assert_eq!((late.status, &late.json()["error"]["kind"]), (422, &json!("time")));
    assert!(late.json()["known"]["height_at_least"].is_u64());
}

#[test]
fn heavy_work_reports_progress_blocks_nothing_and_stops_when_abandoned() {
    let server = Server::start("--time-limit 1h");
    let plain = start_heavy(&server, &[JSON]);
    let streamed = start_heavy(&server, &[JSON, LINES]);
    server.wait_until_running(2);
    let line =
        BufReader::new(&streamed).lines().map(Result::unwrap).find(|line| line.starts_with('{'));
    assert!(
        serde_json::from_str::<Value>(&line.unwrap()).unwrap()["progress"]["stage"].is_string()
    );

    let light = server.send("POST /api/cgt/analyze", &[JSON, LINES], LIGHT);
    assert!(light.body.lines().last().unwrap().starts_with(r#"{"value":"1""#));
    assert_eq!(server.about()["running"], 2);
    drop(plain);
    server.wait_until_running(1);
    drop(streamed);
    server.wait_until_running(0);
}

#[test]
fn a_request_waits_while_every_seat_is_taken() {
    let server = Server::start("--time-limit 1h");
    let seats = server.about()["limits"]["running"].as_u64().unwrap() as usize;
    let heavy: Vec<_> = (0..seats).map(|_| start_heavy(&server, &[JSON])).collect();
    server.wait_until_running(seats);
    let streamed = start_heavy(&server, &[JSON, LINES]);
    let plain = server.open("POST /api/cgt/analyze", &[JSON], LIGHT);
    let line =
        BufReader::new(streamed).lines().map(Result::unwrap).find(|line| line.starts_with('{'));
    assert!(line.unwrap().contains("waiting for other requests"));
    drop(heavy);
    assert_eq!(read_reply(plain).json()["value"], "1");
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_server_and_its_work() {
    let mut server = Server::start("--time-limit 1h");
    let _heavy = start_heavy(&server, &[JSON]);
    server.wait_until_running(1);
    let signal = format!("kill -INT {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
}
