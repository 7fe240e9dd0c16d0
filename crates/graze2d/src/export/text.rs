//! Numbers and users' text, made safe for JSON and XML.

use core::fmt::{self, Display, Write};

/// The shortest digits that read back to the same bits, with an exponent only where plain digits would be long.
pub fn exact(value: f32) -> impl Display {
    fmt::from_fn(move |out| {
        if value == 0.0 || (1e-5..1e9).contains(&value.abs()) {
            write!(out, "{value}")
        } else {
            write!(out, "{value:e}")
        }
    })
}

/// Text for the inside of a JSON string.
pub fn json(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        text.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(out, "\\{character}"),
            _ if character.is_control() => write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.write_char(character),
        })
    })
}

/// Text for the inside of an XML element. Characters that XML cannot hold are spelled out.
pub fn xml(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        text.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => write!(out, "{}", character.escape_unicode()),
            _ => out.write_char(character),
        })
    })
}
