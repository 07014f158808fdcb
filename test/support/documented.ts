import { Validator } from "@cfworker/json-schema";

/** The document leaves its objects open, so that they can grow. Here a field that it does not name is a fault. */
const closed = (document) =>
  JSON.parse(JSON.stringify(document), (_, value) =>
    [value?.type].flat().includes("object") && value.properties ? { additionalProperties: false, ...value } : value,
  );

const patternOf = (path: string) => new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+")}$`);

/** Makes a function that lists the ways in which an answer departs from an OpenAPI document. */
export function departuresFrom(document) {
  const { paths, components } = closed(document);
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { responses }]) => ({ pattern: patternOf(path), method, responses })),
  );
  const validators = new Map();
  function mismatches(schema, body) {
    if (!validators.has(schema)) {
      validators.set(schema, new Validator(structuredClone({ ...schema, components }), "2020-12"));
    }
    return validators
      .get(schema)
      .validate(body)
      .errors.map((error) => `${error.instanceLocation}: ${error.error}`);
  }

  return (method: string, path: string, { status, headers, body }): string[] => {
    const operation = operations.find((known) => known.method === method.toLowerCase() && known.pattern.test(path));
    if (!operation) {
      const isRoute = path.startsWith("/api/") && path !== "/api/openapi.json" && !["HEAD", "OPTIONS"].includes(method);
      return isRoute && status !== 404 ? ["the route is not documented"] : [];
    }
    const described = operation.responses[status];
    if (!described) return [`the status is not documented (${body?.code})`];
    const type = headers.get("content-type")?.split(";")[0];
    if (!described.content) return type ? ["no body is documented"] : [];
    if (!described.content[type]) return [`${type} is not documented`];
    if (status >= 400 && !described.description.includes(`\`${body.code}\``)) return [`${body.code} is not documented`];
    const { schema } = described.content[type];
    return schema ? mismatches(schema, body) : [];
  };
}
