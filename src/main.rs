#[global_allocator]
static ALLOCATOR: cgt_census::Meter = cgt_census::Meter;

fn main() -> std::process::ExitCode {
    cgt_census::main()
}
