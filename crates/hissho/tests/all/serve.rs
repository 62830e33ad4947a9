//! The explorer's API gives what the command line gives, and its page is all there.

use std::path::Path;

use serde_json::{Value, json};

use crate::command_line::run;
use crate::serve_client::{JSON, Server, fixtures};

/// A command, and the fields that ask the same of its route.
fn questions() -> Vec<(&'static str, Value)> {
    vec![
        ("cgt analyze tiles LRoL|.R..", json!({"ruleset": "tiles", "position": "LRoL|.R.."})),
        (
            "cgt analyze Ｄomineering ．．/．．",
            json!({"ruleset": "Ｄomineering", "position": "．．/．．"}),
        ),
        (
            "cgt construct 1*2 --ruleset door --check",
            json!({"value": "1*2", "ruleset": "door", "check": true}),
        ),
        ("cgt outcome clobber xox|oxo", json!({"ruleset": "clobber", "position": "xox|oxo"})),
        ("cgt heaps 0.77 --to 200", json!({"code": "0.77", "to": 200})),
        (
            "puyo puzzle RRR... --pairs RB --goal longest",
            json!({"field": "RRR...", "pairs": "RB", "goal": "longest"}),
        ),
        ("shogi probe TABLE startpos --line", json!({"sfen": "startpos", "line": true})),
        ("shogi stats TABLE --reachable", json!({"table": "shogi-1", "reachable": true})),
        ("puyo cycle AB,AC,BC", json!({"pairs": "AB,AC,BC", "width": null})),
        ("puyo map --widths 1 --colors 3", json!({"widths": "１", "colors": 3, "think": "1m"})),
        (
            "mastermind solve --pegs 3 --colors 4 --no-repeats --objective worst --consistent",
            json!({"pegs": 3, "colors": 4, "no_repeats": true, "objective": "Worst", "consistent": true}),
        ),
    ]
}

/// The command's route and its last line of JSON.
fn by_command(folder: &Path, command: &str, input: &str) -> (String, Value) {
    std::fs::copy(fixtures().join("shogi-1.table"), folder.join("TABLE")).unwrap();
    let (_, mut lines, _) = run(folder, &format!("{command} --threads 1"), input.as_bytes());
    (command.split(' ').take(2).collect::<Vec<_>>().join("/"), lines.pop().unwrap())
}

#[test]
fn results_and_pictures_are_those_of_the_command_line() {
    let server = Server::start("shogi-1.table");
    for (command, mut fields) in questions() {
        let folder = tempfile::tempdir().unwrap();
        let (route, mut expected) =
            by_command(folder.path(), &format!("{command} --svg svg --tikz tikz"), "");
        let reply = server.post(&route, &fields);
        assert_eq!((reply.status, reply.json()), (200, expected.clone()), "{command}");
        for format in ["svg", "tikz"] {
            fields["picture"] = format.into();
            expected["picture"] =
                std::fs::read_to_string(folder.path().join(format)).unwrap().into();
            assert_eq!(server.post(&route, &fields).json(), expected, "{command} as {format}");
        }
    }
}

#[test]
fn so_are_problems_matches_advice_and_failures() {
    let server = Server::start("shogi-1.table");
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (
            "cgt problems --count 1 --seed 7 --kind nimbers --difficulty easy",
            json!({"seed": 7, "kind": "nimbers", "difficulty": "easy"}),
            200,
        ),
        (
            "puyo play --width 1 --colors 1",
            json!({"width": 1, "colors": 1, "moves": ["AA", "aa"]}),
            200,
        ),
        (
            "mastermind assist --pegs 3 --colors 4 rrg=1,0 --think 1m",
            json!({"pegs": 3, "colors": 4, "clues": ["rrg=1,0"], "think": 60}),
            200,
        ),
        ("cgt analyze tile oL", json!({"ruleset": "tile", "position": "oL"}), 400),
        ("cgt construct {3|2|1}", json!({"value": "{3|2|1}"}), 400),
        ("shogi probe TABLE 3/3/3_b_-", json!({"sfen": "3/3/3_b_-"}), 400),
        ("puyo cycle AB --width 99", json!({"pairs": "AB", "width": 99}), 400),
        (
            "mastermind solve --pegs 3 --colors 4 --max-guesses 2",
            json!({"pegs": 3, "colors": 4, "max_guesses": 2}),
            422,
        ),
    ];
    for (command, fields, status) in cases {
        let input = if command.starts_with("puyo play") { "AA\naa\n" } else { "" };
        let (route, expected) = by_command(folder.path(), command, input);
        let reply = server.post(&route, &fields);
        let mut json = reply.json();
        json.as_object_mut().unwrap().remove("place");
        assert_eq!((reply.status, json), (status, expected), "{command}");
    }
}

#[test]
fn the_fields_of_the_api_alone() {
    let server = Server::start("shogi-1.table shogi-wide-1.table shogi-1.table");
    let names = |list: &Value| -> Value {
        list.as_array().unwrap().iter().map(|one| one["name"].clone()).collect()
    };
    let about = server.about();
    assert_eq!(names(&about["rulesets"]), hissho::cgt::rulesets().collect::<Value>());
    assert_eq!(names(&about["tables"]), json!(["shogi-1", "shogi-wide-1", "shogi-1-2"]));
    let probe = server.post("shogi/probe", &json!({"table": "Shogi-Wide-1", "sfen": "startpos"}));
    assert_eq!(probe.json()["sfen"], about["tables"][1]["start"]);

    let wrong = server.post("cgt/analyze", &json!({"ruleset": "tiles", "position": "Ｌoé|..."}));
    assert_eq!(wrong.json()["place"], json!({"before": "Lo", "at": "é", "after": "|..."}));

    let mut fields = json!({"ruleset": "domineering", "position": "....|....|...."});
    let whole = server.post("cgt/analyze", &fields).json();
    fields["abridge"] = 6.into();
    let short = server.post("cgt/analyze", &fields).json();
    let [whole, short] =
        [&whole, &short].map(|json| json["moves"]["left"][0]["value"].as_str().unwrap());
    assert_eq!(short, format!("{}...", &whole[..3]));

    fn guesses(step: &Value) -> u64 {
        step["secrets"].as_u64().unwrap()
            + step["next"].as_array().unwrap().iter().map(guesses).sum::<u64>()
    }
    let solved =
        server.post("mastermind/solve", &json!({"pegs": 3, "colors": 4, "tree": true})).json();
    assert_eq!((guesses(&solved["tree"]), &solved["total"]), (206, &json!(206)));
}

#[test]
fn a_body_is_decoded_as_a_file_is() {
    let server = Server::start("");
    let text = r#"{"ruleset": "tiles", "position": "Ｌo"}"#;
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = b"{\"ruleset\": \"tiles\",\r\n\"position\": \"\x82\x6bo\"}";
    for body in [format!("\u{feff}{text}").as_bytes(), &utf16] {
        assert_eq!(server.send("POST /api/cgt/analyze", &[JSON], body).json()["value"], "1");
    }
    assert_eq!(server.send("POST /api/cgt/analyze", &[JSON], shift_jis).status, 400);
}

#[test]
fn every_file_of_the_page_is_served() {
    let (server, root) =
        (Server::start(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/web"));
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !name.ends_with(".d.ts") {
            let reply = server.send(&format!("GET /{}", name.replace("index.html", "")), &[], b"");
            assert_eq!(reply.status, 200, "{name}");
            assert_eq!(reply.body, std::fs::read_to_string(&path).unwrap());
            assert!(reply.head.contains("content-security-policy: default-src 'none'"));
        }
    }
}

#[test]
fn a_bad_start_is_refused() {
    let server = Server::start("");
    let port = server.address.rsplit(':').next().unwrap();
    let cases = [
        (format!("--port {port}"), "cannot listen on 127.0.0.1"),
        ("--port 0 absent.table".to_owned(), "absent.table"),
        ("--port 0 player-1.proof".to_owned(), "not a Hissho table"),
        ("--port 65536".to_owned(), "0 to 65535"),
        ("--port 0 --host here".to_owned(), "an IP address"),
        ("--port 0 --allow-host a/b".to_owned(), "not a host name"),
    ];
    for (arguments, reason) in cases {
        let (status, _, errors) = run(fixtures(), &format!("serve {arguments}"), b"");
        assert!(status == 2 && errors.contains(reason), "{arguments}: {status}, {errors}");
    }
}

#[test]
fn a_proof_comes_with_its_answer() {
    let server = Server::start("shogi-1.table");
    let file = tempfile::NamedTempFile::new().unwrap();
    for (route, mut fields) in [
        ("cgt/analyze", json!({"ruleset": "tiles", "position": "LoRL"})),
        ("cgt/construct", json!({"value": "1/2"})),
        ("cgt/outcome", json!({"ruleset": "domineering", "position": "...|..."})),
        ("cgt/heaps", json!({"code": "0.137"})),
        ("shogi/search", json!({"variant": "4x4", "sfen": "2K1/kS2/g3/3g b S"})),
        ("puyo/puzzle", json!({"field": "RRR...", "pairs": "RB", "goal": "chain:1"})),
    ] {
        fields["with_file"] = true.into();
        let reply = server.post(route, &fields).json();
        std::fs::write(&file, reply["file"].as_str().expect(route)).unwrap();
        hissho::verify(&file, &hissho::Job::default()).expect(route);
    }
}
