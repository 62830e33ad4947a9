//! Prints the type stubs of the Python extension whose path it is given.

use std::error::Error;

use pyo3_introspection::{introspect_cdylib, module_stub_files};

fn main() -> Result<(), Box<dyn Error>> {
    let extension = std::env::args_os().nth(1).ok_or("give the path of the extension")?;
    println!("# Generated from the extension by scripts/generate-types.");
    for stubs in module_stub_files(&introspect_cdylib(extension, "_native")?).values() {
        print!("{stubs}");
    }
    Ok(())
}
