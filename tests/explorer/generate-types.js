// Prints the types of the server's requests and replies, from the schema in the file that is named.

import { readFileSync } from "node:fs";

import { compile } from "json-schema-to-typescript";
import { format } from "prettier";

const { operations, definitions, routes } = JSON.parse(readFileSync(process.argv[2], "utf8"));

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const byRoute = (pick) =>
  object(
    Object.fromEntries(
      Object.entries(routes).map(([path, name]) => [
        path,
        pick(operations.find((operation) => operation.name === name)),
      ]),
    ),
  );

const roots = {
  Requests: byRoute(({ request }) => ({ type: "object", properties: request.properties })),
  Replies: byRoute(({ answer }) => answer),
};
const named = [...Object.keys(roots), "About", "Progress", "Failure"];
const api = object(
  Object.fromEntries(named.map((name) => [name, { $ref: `#/definitions/${name}` }])),
);

// The manual and the library describe the fields; here, their descriptions would only make aliases.
const bare = JSON.parse(
  JSON.stringify({ ...api, definitions: { ...definitions, ...roots } }),
  (key, value) => (key === "description" || key === "default" ? undefined : value),
);
const types = await compile(bare, "Api", {
  additionalProperties: false,
  bannerComment: "// Generated from the library's types by scripts/generate-types.",
  format: false,
});
// Without exports the declarations are global, so the page's modules need not import them.
const declarations = types.replaceAll(/^export /gm, "");
process.stdout.write(await format(declarations, { parser: "typescript", printWidth: 100 }));
