//! The `undercroft` program.

fn main() -> std::process::ExitCode {
    undercroft::cli::run()
}
