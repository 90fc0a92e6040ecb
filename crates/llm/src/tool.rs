//! Functions that a model may call.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde_json::{Value, json};

/// A function that the model may call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tool {
    /// What the model calls it by.
    pub name: String,
    /// When to call it.
    pub description: String,
    /// The JSON schema of its arguments.
    pub parameters: Value,
}

impl Tool {
    /// A tool whose arguments are a `T`, and whose descriptions are `T`'s doc comments.
    pub fn of<T: JsonSchema>(name: &str) -> Self {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        let description = schema.remove("description").unwrap_or_default();
        let mut parameters = schema.to_value();
        drop_annotations(&mut parameters);
        let properties =
            parameters["properties"].as_object_mut().into_iter().flat_map(|map| map.values_mut());
        properties.for_each(drop_annotations);
        parameters["additionalProperties"] = json!(false);
        Self {
            name: name.into(),
            description: description.as_str().unwrap_or_default().into(),
            parameters,
        }
    }

    /// A tool without arguments.
    pub fn plain(name: &str, description: &str) -> Self {
        let parameters = json!({ "type": "object", "properties": {} });
        Self { name: name.into(), description: description.into(), parameters }
    }
}

/// They cost tokens, and some services refuse a schema that has them.
fn drop_annotations(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, _| {
            !["$schema", "title", "format", "default"].contains(&keyword.as_str())
        });
    }
}
