// With that feature the library installs it.
#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: cgt_census::Meter = cgt_census::Meter;

fn main() -> std::process::ExitCode {
    cgt_census::main()
}
