fn main() -> std::process::ExitCode {
    cgt_census::main()
}
