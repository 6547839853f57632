//! The `tilesh` binary: flags in, exit status out.

fn main() -> std::process::ExitCode {
    tilesh::run_binary(std::env::args_os().collect())
}
