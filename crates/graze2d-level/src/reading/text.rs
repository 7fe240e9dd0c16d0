//! Bytes to text, however an editor saved them, and what is wrong with one that is no JSON.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde_json::error::Category;

/// Decodes an XML or JSON file, and drops its byte-order mark. Gives the text and, if the encoding had to be
/// guessed, a warning.
///
/// Both formats start with an ASCII character, so the zero bytes around it tell UTF-16 and UTF-32 even without a mark.
pub fn decode_text(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<&'static str>), String> {
    let (encoding, body) = match bytes {
        [0xFF, 0xFE, 0, 0, body @ ..] => return utf_32(body, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, body @ ..] => return utf_32(body, u32::from_be_bytes),
        [1..=0x7F, 0, 0, 0, ..] => return utf_32(bytes, u32::from_le_bytes),
        [0, 0, 0, 1..=0x7F, ..] => return utf_32(bytes, u32::from_be_bytes),
        [0xEF, 0xBB, 0xBF, body @ ..] => (Some(UTF_8), body),
        [0xFF, 0xFE, body @ ..] => (Some(UTF_16LE), body),
        [0xFE, 0xFF, body @ ..] => (Some(UTF_16BE), body),
        [1..=0x7F, 0, ..] => (Some(UTF_16LE), bytes),
        [0, 1..=0x7F, ..] => (Some(UTF_16BE), bytes),
        _ => (declared_encoding(bytes), bytes),
    };
    match (encoding.unwrap_or(UTF_8).decode_without_bom_handling_and_without_replacement(body), encoding) {
        (Some(text), _) => Ok((text, None)),
        (None, Some(encoding)) => Err(format!("the file is not valid {}; it may be cut off", encoding.name())),
        (None, None) => {
            let warning = "the file is not UTF-8 and was read as Windows-1252; if names look wrong, save it as UTF-8";
            Ok((WINDOWS_1252.decode_without_bom_handling(body).0, Some(warning)))
        }
    }
}

fn utf_32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<(Cow<'_, str>, Option<&'static str>), String> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().map(|&bytes| char::from_u32(unit(bytes))).collect();
    let text = text.filter(|_| rest.is_empty()).ok_or("the file is not valid UTF-32; it may be cut off")?;
    Ok((text.into(), None))
}

/// The encoding named by an XML declaration, unless it is a form of Unicode: editors that convert a file leave
/// those declarations as they were.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = std::str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let encoding = Encoding::for_label_no_replacement(rest.split(['"', '\'']).nth(1)?.as_bytes())?;
    (![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)).then_some(encoding)
}

/// Puts a parser's error into words, with the usual reasons for a syntax error.
pub fn explain_json_error(text: &str, error: &serde_json::Error) -> String {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line.floor_char_boundary(error.column().saturating_sub(1));
    // In `nan` the parser stops only at the second letter, having hoped for `null`.
    let word_start = line[..column].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let word: String = line[word_start..].chars().take(3).map(|c| c.to_ascii_lowercase()).collect();
    let hint = match &*word {
        "nan" | "inf" => "; numbers must be finite, not NaN or Infinity",
        "```" => "; remove the Markdown fence around it",
        _ if word.starts_with('/') => "; JSON has no comments",
        _ if word.starts_with([']', '}']) && line[..column].trim_end().ends_with(',') => "; there is a comma too many",
        _ => "",
    };
    match error.classify() {
        Category::Eof => format!("the file is cut off: {error}"),
        Category::Syntax => format!("malformed JSON: {error}{hint}"),
        Category::Data | Category::Io => error.to_string(),
    }
}
