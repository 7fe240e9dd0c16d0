//! The pairs of a level, for people and for programs.

use std::fmt::{self, Display};
use std::io::{self, Write};

use graze2d::{Collide, Contact, Pair, Relation};

use crate::level::{Level, name};
use crate::output::printable;

fn contact(level: &Level, pair: &Pair) -> Option<Contact> {
    // Every body is at position zero, so its own shape is its placed shape.
    level.body(pair.a).local_shape().contact(level.body(pair.b).local_shape())
}

/// A number that JSON can hold too. Adding 0 turns -0 into 0.
fn number(value: f32) -> impl Display {
    fmt::from_fn(move |out| match value + 0.0 {
        value if value.fract() == 0.0 && value.abs() < 1e9 => write!(out, "{value}"),
        value => write!(out, "{value:?}"),
    })
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `left_out` is the number of seams that are not among `pairs`.
pub fn text(out: &mut dyn Write, level: &Level, pairs: &[Pair], left_out: usize) -> io::Result<()> {
    for pair in pairs {
        let [a, b] = [pair.a, pair.b].map(|id| printable(name(level.body(id))));
        write!(out, "{a} {} {b}", if pair.relation == Relation::Overlapping { "overlaps" } else { "touches" })?;
        if let Some(Contact { depth, normal, .. }) = contact(level, pair) {
            write!(out, ": depth {}, normal ({}, {})", number(depth), number(normal.x), number(normal.y))?;
        }
        writeln!(out)?;
    }
    let overlapping = pairs.iter().filter(|pair| pair.relation == Relation::Overlapping).count();
    let shapes = counted(level.world.len(), "shape");
    let total = counted(pairs.len(), "pair");
    writeln!(out, "{shapes}, {total}: {overlapping} overlapping, {} touching", pairs.len() - overlapping)?;
    if left_out > 0 {
        let seams = counted(left_out, "pair");
        writeln!(out, "Left out: {seams} of tiles, or parts of one object, that merely touch; --all lists them")?;
    }
    Ok(())
}

pub fn json(out: &mut dyn Write, level: &Level, pairs: &[Pair]) -> io::Result<()> {
    write!(out, r#"{{"shapes": {}, "pairs": ["#, level.world.len())?;
    for (index, pair) in pairs.iter().enumerate() {
        let separator = if index == 0 { "" } else { "," };
        let a = pair.a.index();
        let b = pair.b.index();
        let relation = if pair.relation == Relation::Overlapping { "overlapping" } else { "touching" };
        write!(out, "{separator}\n  {{\"a\": {a}, \"b\": {b}, \"relation\": \"{relation}\"")?;
        if let Some(Contact { depth, normal, .. }) = contact(level, pair) {
            write!(out, r#", "depth": {}, "normal": [{}, {}]"#, number(depth), number(normal.x), number(normal.y))?;
        }
        for (before, id) in [(r#", "names": ["#, pair.a), (", ", pair.b)] {
            out.write_all(before.as_bytes())?;
            serde_json::to_writer(&mut *out, &format_args!("{}", name(level.body(id))))?;
        }
        out.write_all(b"]}")?;
    }
    writeln!(out, "{}]}}", if pairs.is_empty() { "" } else { "\n" })
}
