import type { Compilable, CompiledQuery, Kysely, RawBuilder } from 'kysely';

/** A query may be given any subset of many columns, so the shapes that are kept are limited. */
const MAX_SHAPES = 200;

/** Stands for a value while its query is built. */
class Placeholder {
  constructor(readonly name: string) {}
}

type Build<Tables, Values, Row> = (db: Kysely<Tables>, values: Values) => Compilable<Row>;

/**
 * For the queries that every request or message makes: Kysely takes longer to build one than
 * SQLite to run it. `build` is called once for each set of defined values, and with placeholders,
 * so it must pass each to the query as it is, and neither test it nor compute with it.
 */
export function compiled<Tables, Row, Values extends object | void = void>(
  build: Build<Tables, Values, Row>,
): (db: Kysely<Tables>, values: Values) => Promise<Row[]> {
  const shapes = new Map<string, CompiledQuery<Row>>();
  return async (db, values) => {
    const given = (values ?? {}) as Record<string, unknown>;
    const names = Object.keys(given).filter((name) => given[name] !== undefined);
    const shape = names.join();
    let query = shapes.get(shape);
    if (!query) {
      const placeholders = Object.fromEntries(names.map((name) => [name, new Placeholder(name)]));
      query = build(db, placeholders as Values).compile();
      if (shapes.size >= MAX_SHAPES) shapes.clear();
      shapes.set(shape, query);
    }
    const parameters = query.parameters.map((one) =>
      one instanceof Placeholder ? given[one.name] : one,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** The same for SQL that is written out. */
export const compiledSql = <Tables, Row, Values extends object | void = void>(
  write: (values: Values) => RawBuilder<Row>,
): ((db: Kysely<Tables>, values: Values) => Promise<Row[]>) =>
  compiled((db, values) => ({ compile: () => write(values).compile(db) }));
