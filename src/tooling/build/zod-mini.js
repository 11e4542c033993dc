// What the pages use of zod; their build fails on a name that is missing here. Parcel drops a
// module's unused exports but not what those exports call, and would ship 10 kB more of zod's core.
// So the resolver has esbuild, which follows the calls, bundle this file in place of `zod/mini`.
export {
  array,
  boolean,
  catch,
  discriminatedUnion,
  enum,
  extend,
  literal,
  minLength,
  nullable,
  number,
  object,
  omit,
  optional,
  partial,
  pick,
  pipe,
  string,
  transform,
  unknown,
} from 'zod/mini';
