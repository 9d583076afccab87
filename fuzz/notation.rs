//! Any text is read or refused, with no panic and no hang, and whatever is printed reads back.
#![no_main]

use cgt_census::rulesets::{domineering, hackenbush, heaps, toads_and_frogs};
use cgt_census::{Engine, Ruleset, reprint_game, reprint_scoring_game};

const BUDGET: u64 = 200_000;

fn round_trip<R: Ruleset>(ruleset: &R, text: &str) {
    match ruleset.parse(text) {
        Ok(position) => {
            let mut printed = String::new();
            ruleset.print(&position, &mut printed);
            assert!(
                ruleset.parse(&printed).is_ok_and(|again| again == position),
                "{text:?} prints as {printed:?}"
            );
        }
        Err(error) => assert!(error.at() <= text.chars().count(), "{error}"),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip(&toads_and_frogs::ToadsAndFrogs::new(true), text);
    round_trip(&domineering::Domineering::default(), text);
    round_trip(&hackenbush::Hackenbush::default(), text);
    round_trip(
        &heaps::Heaps::new(text)
            .or_else(|_| heaps::Heaps::new("nim"))
            .expect("Nim is a rule"),
        text,
    );

    if let Ok(printed) = reprint_scoring_game(text, BUDGET) {
        let again = reprint_scoring_game(&printed, u64::MAX).ok();
        assert_eq!(again.as_ref(), Some(&printed), "{text:?}");
    }

    // This takes loopy games and functions too.
    if let Ok(printed) = reprint_game(text, BUDGET) {
        let again = reprint_game(&printed, u64::MAX).ok();
        assert_eq!(again.as_ref(), Some(&printed), "{text:?}");
    }

    let mut engine = Engine::with_budget(BUDGET);
    let value = match engine.read(text) {
        Ok(value) => value,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    if let Ok(tree) = engine
        .read_form(text)
        .and_then(|form| Ok(engine.value_of(form)?))
    {
        assert_eq!(tree, value, "the tree of {text:?} has another value");
    }
    engine.set_budget(BUDGET);
    if let Ok(printed) = engine.text(value) {
        engine.set_budget(u64::MAX);
        assert_eq!(
            engine.read(&printed),
            Ok(value),
            "{text:?} prints as {printed:?}"
        );
    }
});
