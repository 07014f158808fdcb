declare const written: unique symbol;

/** A value that is already written out, so that it can be passed on without being read. */
export type Json<Value> = string & { readonly [written]: Value };

export const toJson = <Value>(value: Value): Json<Value> => JSON.stringify(value) as Json<Value>;

export const fromJson = <Value>(json: Json<Value>): Value => JSON.parse(json);
