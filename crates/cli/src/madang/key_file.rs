//! A file that holds the key: alone, or as a line of a `.env` file.

use std::{fs, io, path::Path};

use madang_llm::bare_key;

const VARIABLE: &str = "OPENAI_API_KEY";

/// None of these quotes the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it holds more than a key; leave only the key, or start its line with {VARIABLE}=")]
    Ambiguous,
}

pub fn read(file: &Path) -> Result<Option<String>, Error> {
    Ok(key_in(&fs::read_to_string(file)?)?.map(Into::into))
}

fn key_in(text: &str) -> Result<Option<&str>, Error> {
    // Notepad starts a file with a byte-order mark.
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let is_ours = |line: &&&str| variable(line).is_some_and(|it| it.eq_ignore_ascii_case(VARIABLE));
    let line = match (lines.iter().rfind(is_ours), &lines[..]) {
        (Some(line), _) => line,
        // Another service's key must not go to this one. Signs at the end are Base64's.
        (None, [line]) if variable(line.trim_end_matches(['=', '"', '\''])).is_none() => line,
        (None, []) => return Ok(None),
        (None, _) => return Err(Error::Ambiguous),
    };
    Ok(Some(bare_key(line)).filter(|key| !key.is_empty()))
}

/// The variable that a line sets, in any shell's manner.
fn variable(line: &str) -> Option<&str> {
    line.split_once('=')?.0.trim().rsplit([' ', ':']).next()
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
                "openai_api_key=KEY # until June\nazure_openai_api_key=other",
            ] {
                let text = form.replace("KEY", &key);
                prop_assert_eq!(key_in(&text).unwrap(), Some(key.as_str()));
            }
        }
    }

    #[test]
    fn it_does_not_guess_among_lines() {
        assert!(matches!(key_in("mine\nsk-1"), Err(Error::Ambiguous)));
        assert!(matches!(key_in("GEMINI_API_KEY=abc"), Err(Error::Ambiguous)));
        assert!(matches!(key_in("A=1\nOPENAI_API_KEY=\n"), Ok(None)));
    }
}
