//! The `askworld` command.

#[global_allocator]
static ALLOCATOR: askworld::MeteredAllocator = askworld::MeteredAllocator;

fn main() -> std::process::ExitCode {
    askworld::run_command_line()
}
