//! Game records.
#![cfg(test)]

use std::fs;

use madang_omok::{Format, Game, Illegal, Outcome, Record, RecordError, Rule, Size};
use proptest::prelude::*;

fn moves(text: &str) -> Result<String, RecordError> {
    Record::read(text.as_bytes())?.write(Format::Moves)
}

#[test]
fn other_programs_files_read_as_their_list_says() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/outside/records");
    let Ok(list) = fs::read_to_string(format!("{folder}/sources.tsv")) else {
        return eprintln!("skipped: {folder} is absent");
    };
    for line in list.lines().skip(1) {
        let [file, _, _, size, _, count, _, ending] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let record = Record::read(&fs::read(format!("{folder}/{file}")).unwrap()).unwrap();
        let end = match record.game().ok().and_then(|game| game.outcome().cloned()) {
            Some(Outcome::Win { winner, line }) => format!("{winner} {} in a row", line.len()),
            _ => "no five".into(),
        };
        assert_eq!(
            [record.size().lines().to_string(), record.moves().len().to_string(), end],
            [size, count, ending],
            "{file}"
        );
        assert_eq!(Record::read(record.write(Format::Sgf).unwrap().as_bytes()), Ok(record));
    }
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    for text in [
        "h8i9j10",
        "\u{feff}H8, I9, J10\r\n",
        "ｈ８　ｉ９、Ｊ１０",
        "Moves: h8 i9\nj10",
        "수순：h8i9j10",
        "2026-12-25T10:30\n15x15\nOpening: D4\n1h8 2i9 3j10",
        "(;PB[山田［東京］（三段）];B[hh];W[ig]C[［参考］（白有利）];B[jf])",
        "\"Piskvorky 15x15\",\"11:11\"\n\"8\",\"8\",\"0\"\n9,7,1,234\n10,6,0,",
        "My best game, 2026\n\n1. h8 2. i9\n3.j10",
        "Notes (mine)\n(;gm[1]C[a \\] b ) \\\\];B[HH]\r\n(;W[ig];B[jf])(;W[aa]))(;B[aa])",
        "\u{feff}PISKVORKY 15x15, 11:11, 0\r\r8,8,0\r9;7;15\r10\t6\t0\rpbrain-1.exe\r-1\r1,Renju",
    ] {
        assert_eq!(moves(text).as_deref(), Ok("h8 i9 j10"), "{text}");
    }
}

#[test]
fn a_bad_record_names_its_move() {
    let h8 = "h8".parse().unwrap();
    for (text, error) in [
        ("h8 i9 h8", RecordError::Illegal(3, Illegal::Occupied(h8))),
        ("h8a1i8a2j8a3k8a4l8a5", RecordError::Illegal(10, Illegal::GameOver)),
        ("h8 i9j0", RecordError::NotAPoint(3, "j0".into())),
        ("(;B[hh];B[ii])", RecordError::OutOfTurn(2)),
        ("(;B[hh];W[pp])", RecordError::NotAPoint(2, "pp".into())),
        ("(;B[hh];W[i", RecordError::CutOff),
        ("(;SZ[9])", RecordError::Size("9".into())),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n16,1,0", RecordError::NotAPoint(2, "16,1,0".into())),
        ("Game h8 i9\nj10", RecordError::NotAPoint(1, "g".into())),
        ("Hello", RecordError::NoGame),
    ] {
        assert_eq!(moves(text), Err(error), "{text}");
    }
}

#[test]
fn comments_in_shift_jis_swallow_no_move() {
    // 代表, 可能, and 余 before a bracket.
    let file = b"(;EV[\x91\xe3\x95\\];B[hh]C[\x89\xc2\x94\\]N[];W[ig]C[\x97]x)];B[jf])";
    assert_eq!(Record::read(file).unwrap().write(Format::Moves).unwrap(), "h8 i9 j10");
}

#[test]
fn stones_that_are_set_up_come_in_any_order() {
    let file = b"(;RU[Renju]AB[fh][gh][hf][hg][hh][jj]AW[aa][ca][ea][ga][eh][he])";
    assert_eq!(Record::read(file).unwrap().game().unwrap().moves().len(), 12);
}

#[test]
fn a_renju_game_may_end_in_a_foul() {
    let record =
        Record::read(b"(;RU[4];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh])").unwrap();
    assert_eq!((record.moves().len(), record.game().unwrap().moves().len()), (9, 8));
}

proptest! {
    #[test]
    fn each_format_reads_back(rule in prop::sample::select(&Rule::ALL), lines in 15..=20_u8, spots in prop::collection::vec((0..15_u8, 0..15_u8), 1..80)) {
        let mut game = Game::new(rule, Size::try_from(lines).unwrap());
        for (x, y) in spots {
            _ = game.play(game.size().point_at(x, y).unwrap());
        }
        let again = |format| Record::read(Record::from(&game).write(format).unwrap().as_bytes()).unwrap();
        prop_assert_eq!(&again(Format::Sgf).game().unwrap(), &game);
        prop_assert_eq!(&again(Format::Psq).game().unwrap(), &game);
        prop_assert_eq!(again(Format::Moves).moves().to_vec(), game.moves());
    }

    #[test]
    fn whatever_is_read_can_be_written(text in "(\\(;|;[BW]\\[[a-p]{2}\\]|A[BW]\\[[a-c]{2}\\]|\\)|piskvorky 15x15\n|[0-9],[0-9],0\n|h8|\\PC){0,12}") {
        if let Ok(record) = Record::read(text.as_bytes()) {
            prop_assert_eq!(Record::read(record.write(Format::Sgf).unwrap().as_bytes()).unwrap().moves().to_vec(), record.moves());
        }
    }
}
