//! The `pots` program.

/// musl's own allocator is slow here. It gives the memory of each batch back to the kernel, and then
/// has to fault it in again for the next.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> std::process::ExitCode {
    pots::__cli_main()
}
