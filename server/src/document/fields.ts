/**
 * The same as `{ ...object, ...fields }`, for objects that every edit makes anew. V8 gives such a
 * spread's results ever new hidden classes, and must then compile all that reads them again.
 */
export const withFields = <T extends object>(object: T, fields: Partial<T>): T =>
  Object.assign({}, object, fields);
