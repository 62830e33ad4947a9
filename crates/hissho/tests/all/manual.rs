//! The `console` examples of the README and the manual.

use std::path::Path;

#[test]
fn examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    // The examples write files, so they run on copies of the pages.
    let folder = tempfile::tempdir().unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("hissho", Path::new(env!("CARGO_BIN_EXE_hissho")));
    for page in pages
        .chain([root.join("README.md")])
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
        let copy = folder.path().join(page.file_name().unwrap());
        std::fs::copy(&page, &copy).unwrap();
        // trycmd runs a page in the folder of its name, if there is one.
        std::fs::create_dir(copy.with_extension("in")).unwrap();
        cases.case(copy);
    }
    cases.run();
}
