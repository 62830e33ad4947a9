//! Prints what `scripts/generate-types` turns into the page's and Python's types.

use serde_json::{Map, Value};

fn main() {
    let mut schema = hissho::operations::schema();
    schema.add_operation::<hissho_papers::Reproduce>();
    hissho_server::add_types(&mut schema);
    let routes: Map<String, Value> = hissho_server::ROUTES
        .iter()
        .map(|route| (route.path.to_owned(), route.endpoint.name().into()))
        .collect();
    let mut json = schema.into_json();
    json["routes"] = routes.into();
    println!("{json}");
}
