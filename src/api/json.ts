declare const written: unique symbol;

/** A value that is already written out, so that it can be passed on without being read. */
export type Json<Value> = string & { readonly [written]: Value };

export const toJson = <Value>(value: Value): Json<Value> => JSON.stringify(value) as Json<Value>;

export const fromJson = <Value>(json: Json<Value>): Value => JSON.parse(json);

/** Adds fields to an object that is already written out, without reading it. */
export function withFields<Value extends object, Fields extends object>(
  json: Json<Value>,
  fields: Fields,
): Json<Value & Fields> {
  const added = JSON.stringify(fields).slice(1, -1);
  return (added ? `${json.slice(0, -1)},${added}}` : json) as Json<Value & Fields>;
}
