//! Custom properties.

use std::collections::BTreeMap;

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
///
/// ```
/// use graze2d_level::Property;
///
/// let speed = Property::Int(40);
/// assert_eq!(speed.as_f64(), Some(40.0));
/// assert_eq!(speed.as_str(), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`. It may be infinite or NaN.
    Float(f64),
    /// A `string`, or the value of a type that is newer than this crate.
    String(String),
    /// A `color` as written: `#AARRGGBB`, or empty if unset.
    Color(String),
    /// A `file` as written: relative to the file that holds the property.
    File(String),
    /// An `object`: the [`id`](crate::Source::id) of another object, or 0 for none.
    Object(u32),
    /// A `class`: those members that differ from their defaults. The defaults are not in the map.
    Class(Properties),
    /// A `list`.
    List(Vec<Property>),
}

impl Property {
    /// The value of a `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of a `float` or an `int`.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Int(value) => Some(*value as f64),
            _ => None,
        }
    }

    /// The text of a `string`, `color` or `file`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::Color(text) | Self::File(text) = self { Some(text) } else { None }
    }
}
