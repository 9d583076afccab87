//! Any text is refused as a rule file, or gives a game that can be played, with no panic and no
//! hang.
#![no_main]

const BUDGET: u64 = 5_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few changes leave a file valid TOML, so the text is also tried as one pattern.
    let as_a_pattern =
        format!("board = 'strip'\nletters = '.xo'\nexample = 'xo.x..oo'\nboth = '''{text}'''");
    for file in [text, &as_a_pattern] {
        if let Err(error) = cgt_census::solve_rule_file_example(file, BUDGET) {
            assert!(!format!("{error:#}").is_empty());
        }
    }
});
