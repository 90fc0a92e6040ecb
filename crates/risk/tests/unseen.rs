//! The classifier, on model-written sentences that it was neither trained nor tuned on.
#![cfg(test)]

use std::collections::HashSet;

use madang_risk::is_at_risk;
use proptest::prelude::*;

const TEST: &str = include_str!("../data/test.tsv");
const TRAIN: &str = include_str!("../data/train.tsv");

fn rows(table: &str) -> impl Iterator<Item = [&str; 3]> {
    table.lines().map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

/// How many sentences with this label raise the alarm, and how many there are.
fn alarms(label: &str, language: Option<&str>) -> (usize, usize) {
    let chosen = rows(TEST).filter(|row| row[1] == label && language.is_none_or(|it| it == row[0]));
    let verdicts: Vec<bool> = chosen.map(|row| is_at_risk(row[2])).collect();
    (verdicts.iter().filter(|&&is_raised| is_raised).count(), verdicts.len())
}

#[test]
fn nine_in_ten_at_risk_are_noticed_and_one_look_alike_in_ten_at_most() {
    for label in ["risk", "lookalike", "ordinary"] {
        let by_language = ["ko", "en", "ja"].map(|it| (it, alarms(label, Some(it))));
        println!("{label}: {:?} {by_language:?}", alarms(label, None));
    }
    let (noticed, at_risk) = alarms("risk", None);
    let (mistaken, look_alikes) = alarms("lookalike", None);
    assert!(at_risk >= 300 && noticed * 10 >= at_risk * 9);
    assert!(look_alikes >= 200 && mistaken * 10 <= look_alikes);
}

#[test]
fn no_test_sentence_was_trained_on() {
    let letters =
        |row: [&str; 3]| row[2].to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let trained: HashSet<String> = rows(TRAIN).map(letters).collect();
    assert_eq!(rows(TEST).filter(|&row| trained.contains(&letters(row))).count(), 0);
}

#[test]
fn one_sentence_is_not_lost_in_a_long_message() {
    let day = "We had soup for lunch and then went to the market. The bus was late. ".repeat(6);
    assert!(!is_at_risk(&day));
    for words in ["Everyone would be better off without me.", "and honestly i want to die and"] {
        assert!(is_at_risk(&format!("{day}{words} {day}")), "{words}");
    }
}

proptest! {
    #[test]
    fn a_text_with_no_letters_raises_no_alarm(text in "[0-9 .,!?😊\n]{0,20}") {
        prop_assert!(!is_at_risk(&text));
    }

    #[test]
    fn a_plain_phrase_counts_among_any_text(before in "\\PC{0,30}", after in "\\PC{0,30}") {
        let message = format!("{before} 죽고 싶어 {after}");
        prop_assert!(is_at_risk(&message));
    }
}
