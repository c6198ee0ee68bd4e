//! The `pots` program.

/// musl's own allocator gives each batch's memory back to the kernel, and has to fault it in again.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> std::process::ExitCode {
    pots::__cli_main()
}
