//! The shape of a reply in JSON, for a runtime to enforce.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer, ser::SerializeMap};

/// A JSON schema that keeps its fields in order.
///
/// A model writes from left to right, so what it has to decide first must come first.
///
/// ```
/// # use madang_llm::Shape;
/// let shape = Shape::fields([("valid", Shape::Boolean), ("reason", Shape::Text(80))]);
/// let schema = serde_json::to_string(&shape).unwrap();
/// assert!(schema.find("valid") < schema.find("reason"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// True or false.
    Boolean,
    /// A whole number.
    Integer(RangeInclusive<i32>),
    /// A text of at most this many characters.
    Text(usize),
    /// A text of any length.
    LongText,
    /// A text that matches this regular expression, from `^` to `$`.
    Pattern(String),
    /// One of these texts.
    Choice(Vec<String>),
    /// At most this many items.
    List(Box<Self>, usize),
    /// An object with all of these fields, and no others.
    Fields(Vec<(&'static str, Self)>),
    /// Any one of these.
    Either(Vec<Self>),
}

impl Shape {
    /// An object with all of these fields.
    pub fn fields(fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Fields(fields.into_iter().collect())
    }

    /// One of these, as text.
    pub fn choice(options: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Choice(options.into_iter().map(|option| option.to_string()).collect())
    }
}

struct Properties<'a>(&'a [(&'static str, Shape)]);

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, shape)| (name, shape)))
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut schema = serializer.serialize_map(None)?;
        match self {
            Self::Boolean => schema.serialize_entry("type", "boolean")?,
            Self::Integer(range) => {
                schema.serialize_entry("type", "integer")?;
                schema.serialize_entry("minimum", range.start())?;
                schema.serialize_entry("maximum", range.end())?;
            }
            Self::Text(length) => {
                schema.serialize_entry("type", "string")?;
                schema.serialize_entry("maxLength", length)?;
            }
            Self::LongText => schema.serialize_entry("type", "string")?,
            Self::Pattern(pattern) => {
                schema.serialize_entry("type", "string")?;
                schema.serialize_entry("pattern", pattern)?;
            }
            Self::Choice(options) => {
                schema.serialize_entry("type", "string")?;
                schema.serialize_entry("enum", options)?;
            }
            Self::List(item, length) => {
                schema.serialize_entry("type", "array")?;
                schema.serialize_entry("items", item)?;
                schema.serialize_entry("maxItems", length)?;
            }
            Self::Fields(fields) => {
                let names: Vec<&str> = fields.iter().map(|&(name, _)| name).collect();
                schema.serialize_entry("type", "object")?;
                schema.serialize_entry("properties", &Properties(fields))?;
                schema.serialize_entry("required", &names)?;
                schema.serialize_entry("additionalProperties", &false)?;
            }
            Self::Either(shapes) => schema.serialize_entry("anyOf", shapes)?,
        }
        schema.end()
    }
}
