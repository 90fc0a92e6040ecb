//! The sandbox, and the examination that a module has to pass.
#![cfg(test)]

use madang_games::{Bundled, Fault, Job, Query, Report, Rules};

fn examine(source: &str) -> Result<Report, Fault> {
    let rules = Rules::Module { source: source.into(), size: None };
    Job { rules, moves: Vec::new(), task: Query::Examine }.run(&mut || false)
}

/// Gonu, with something done at the start of one of its functions.
fn spoiled(function: &str, mischief: &str) -> Fault {
    let renamed =
        Bundled::Gonu.source().replace(&format!("function {function}("), "function honest(");
    let source = format!(
        "{renamed}\nlet count = 0;\nfunction {function}(state, move) {{ {mischief}; return honest(state, move); }}"
    );
    examine(&source).unwrap_err()
}

#[test]
fn the_bundled_games_pass_however_they_were_saved() {
    for game in Bundled::ALL {
        assert!(matches!(examine(game.source()), Ok(Report::Passed(_))), "{game:?}");
    }
    let saved = format!(
        "\u{feff}{}// the end",
        Bundled::Gonu.source().replace("export ", "").replace('\n', "\r\n")
    );
    assert_eq!(examine(&saved), examine(Bundled::Gonu.source()));
}

#[test]
fn limits_end_a_runaway() {
    assert_eq!(spoiled("apply", "for (;;);"), Fault::TooSlow);
    assert_eq!(spoiled("apply", "for (;;) try { for (;;); } catch {}"), Fault::TooSlow);
    assert_eq!(spoiled("view", "/(a+)+b/.test('a'.repeat(60))"), Fault::TooSlow);
    assert_eq!(
        spoiled("moves", "for (const all = [];;) all.push(new Array(1e5).fill(1))"),
        Fault::Memory
    );
    assert_eq!(spoiled("result", "return 1 + result(state)"), Fault::Stack);
    assert_eq!(examine("while (true);"), Err(Fault::TooSlow));
    assert_eq!(examine(&" ".repeat(Rules::MAX_BYTES + 1)), Err(Fault::TooLarge));
}

#[test]
fn nothing_outside_is_in_reach() {
    for name in ["fetch", "self", "postMessage", "indexedDB", "Date", "Math.random"] {
        let fault = spoiled("apply", &format!("{name}()"));
        assert!(matches!(&fault, Fault::Threw(message) if message.contains(name)), "{fault:?}");
    }
    assert!(matches!(examine("import 'os';"), Err(Fault::Threw(_))));
}

#[test]
fn what_is_thrown_is_quoted_with_its_place() {
    assert!(
        spoiled("view", "throw new Error('Oh no')").to_string().contains("Oh no at view (game.js:")
    );
    assert_eq!(spoiled("view", "throw 7"), Fault::Threw("7".into()));
    for source in ["function (", "", "\0", "await new Promise(() => {})"] {
        assert!(matches!(examine(source), Err(Fault::Threw(_))), "{source}");
    }
}

#[test]
fn nonsense_is_named() {
    for (function, mischief, words) in [
        ("view", "return '<b>board</b>'", "in view"),
        ("view", "return { board: [[null], []] }", "differ in length"),
        ("view", "return { board: [[{ owner: 2 }]] }", "0 or 1"),
        ("moves", "return 5", "moves()"),
        ("moves", "return [{ to: [9, 9] }]", "not on"),
        ("moves", "return [{}, {}]", "two moves"),
        ("result", "return 'black'", "result()"),
        ("result", "return null", "result() is null"),
        ("result", "return { winner: 0, reason: '' }", "before its first move"),
    ] {
        let fault = spoiled(function, mischief);
        assert!(
            matches!(&fault, Fault::Nonsense(message) if message.contains(words)),
            "{mischief}: {fault:?}"
        );
    }
}

#[test]
fn a_module_has_to_end_to_be_steady_and_to_leave_its_input_alone() {
    assert!(matches!(spoiled("apply", "return { ...state }"), Fault::Endless(_)));
    assert_eq!(
        spoiled("apply", "return { ...honest(state, move), count: count++ }"),
        Fault::Unsteady
    );
    assert_eq!(spoiled("apply", "state.played++"), Fault::Mutates("apply".into()));
}
