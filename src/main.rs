//! The `moonring` command.

#[global_allocator]
static ALLOCATOR: moonring::CountingAllocator = moonring::CountingAllocator;

fn main() -> std::process::ExitCode {
    moonring::cli::run(std::env::args_os()).into()
}
