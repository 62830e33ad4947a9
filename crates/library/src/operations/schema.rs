//! JSON Schema for the requests and answers, from which the page's and Python's types are generated.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::operation::Operation;

/// The types of some operations.
pub struct Schema {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
    operations: Vec<Value>,
}

impl Default for Schema {
    fn default() -> Self {
        Self {
            requests: SchemaSettings::draft07().for_deserialize().into_generator(),
            answers: SchemaSettings::draft07().for_serialize().into_generator(),
            operations: Vec::new(),
        }
    }
}

impl Schema {
    /// Adds an operation's request and answer.
    pub fn add_operation<O: Operation<Answer: JsonSchema> + JsonSchema>(&mut self) {
        self.operations.push(json!({
            "name": O::NAME,
            "required": O::REQUIRED,
            "defaults": O::default(),
            "request": O::json_schema(&mut self.requests),
            "answer": self.answers.subschema_for::<O::Answer>(),
        }));
    }

    /// Adds a type that is sent, but is no answer of an operation.
    pub fn add_type<T: JsonSchema>(&mut self) {
        self.answers.subschema_for::<T>();
    }

    /// The `operations`, and the `definitions` that they refer to.
    pub fn into_json(mut self) -> Value {
        let mut definitions = self.requests.take_definitions(true);
        definitions.extend(self.answers.take_definitions(true));
        json!({ "operations": self.operations, "definitions": definitions })
    }
}
