//! A file that holds the key: alone, or as a line of a `.env` file.

use std::{fs, io, path::Path};

const VARIABLE: &str = "OPENAI_API_KEY";

/// None of these quotes the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it has several lines; leave only the key, or start its line with {VARIABLE}=")]
    Ambiguous,
}

pub fn read(file: &Path) -> Result<Option<String>, Error> {
    Ok(key_in(&fs::read_to_string(file)?)?.map(Into::into))
}

fn key_in(text: &str) -> Result<Option<&str>, Error> {
    // Notepad starts a file with a byte-order mark.
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let assigned = lines.iter().rev().find_map(|line| {
        let (name, value) = line.trim_start_matches("export ").split_once('=')?;
        name.trim().eq_ignore_ascii_case(VARIABLE).then_some(value)
    });
    let value = match (assigned, &lines[..]) {
        (Some(value), _) | (None, &[value]) => value,
        (None, []) => "",
        (None, _) => return Err(Error::Ambiguous),
    };
    let key = value.trim().trim_matches(['"', '\'']).trim_start_matches("Bearer ");
    Ok(Some(key).filter(|key| !key.is_empty()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_key_reads_the_same_however_it_was_saved(key in "[-_A-Za-z0-9]{8,40}={0,2}") {
            for form in [
                "KEY",
                "\u{feff}\r\n KEY \r\n\r\n",
                "# for Madang\r\"KEY\"\r",
                "Bearer KEY",
                "OTHER=1\nexport openai_api_key = 'KEY'\n",
            ] {
                let text = form.replace("KEY", &key);
                prop_assert_eq!(key_in(&text).unwrap(), Some(key.as_str()));
            }
        }
    }

    #[test]
    fn it_does_not_guess_among_lines() {
        assert!(matches!(key_in("mine\nsk-1"), Err(Error::Ambiguous)));
        assert!(matches!(key_in("\nOPENAI_API_KEY=\n"), Ok(None)));
    }
}
