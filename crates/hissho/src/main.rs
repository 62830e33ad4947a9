//! The `hissho` program.

fn main() -> std::process::ExitCode {
    hissho::cli::main()
}
