//! Bytes to text, and what is wrong with one that is no JSON.

use std::borrow::Cow;

use serde_json::error::Category;

/// Decodes the text, and drops a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    // Neither XML nor JSON allows a zero, of which wide text without a mark is full.
    let text = decode(bytes).filter(|text| !text.contains('\0'));
    text.ok_or("the file is not valid UTF-8: save it as UTF-8, as Tiled and LDtk do")
}

/// UTF-8, or the UTF-16 that a mark announces.
#[cfg(not(target_family = "wasm"))]
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then_some(text)
}

/// UTF-8 alone, since `encoding_rs` would add its tables of Asian encodings, 120 kB, to a game's download.
#[cfg(target_family = "wasm")]
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').into())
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
