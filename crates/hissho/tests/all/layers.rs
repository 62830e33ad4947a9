//! The rules of the layout, which the compiler alone would not keep.

use std::path::Path;

/// The workspace's crates that this one depends on.
fn uses(name: &str) -> Vec<String> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("Cargo.toml");
    let manifest: toml::Table = std::fs::read_to_string(manifest).unwrap().parse().unwrap();
    let all = manifest["dependencies"].as_table().unwrap().keys();
    all.filter(|name| name.starts_with("hissho")).cloned().collect()
}

#[test]
fn the_faces_see_no_engine() {
    let allowed = ["hissho", "hissho-cli", "hissho-papers", "hissho-server", "hissho-text"];
    for face in ["cli", "papers", "python", "server"] {
        let used = uses(face);
        assert!(used.contains(&"hissho".to_owned()), "{face}");
        assert!(used.iter().all(|name| allowed.contains(&name.as_str())), "{face}: {used:?}");
    }
}

#[test]
fn the_checker_sees_no_engine() {
    let mut used = uses("check");
    used.sort();
    assert_eq!(used, ["hissho-files", "hissho-job", "hissho-text"]);
}

/// `cargo package` takes only what is in a crate's own folder, so each has links to the licences.
#[test]
fn every_published_crate_has_both_licences() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for entry in std::fs::read_dir(crates).unwrap() {
        let folder = entry.unwrap().path();
        let Ok(manifest) = std::fs::read_to_string(folder.join("Cargo.toml")) else { continue };
        if manifest.contains("publish = false") {
            continue;
        }
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(folder.join(licence).is_file(), "{} lacks {licence}", folder.display());
        }
    }
}
