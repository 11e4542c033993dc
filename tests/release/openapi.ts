// Compares two OpenAPI documents as a program written against the first would feel the second.
type Node = ReturnType<typeof JSON.parse>;
type Side = 'request' | 'reply';

/** A released client refuses a whole reply over one value of these that it does not know. */
const FROZEN = ['decision', 'handoff_reason', 'role', 'author', 'status'];
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

/** The alternatives that a schema allows, with references followed. */
function casesOf(schema: Node, document: Node): Node[] {
  if (schema.$ref)
    return casesOf(document.components.schemas[schema.$ref.split('/').at(-1)], document);
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.flatMap((each) => casesOf(each, document));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

/** Undefined when any value of the type will do. */
function valuesOf(cases: Node[]): unknown[] | undefined {
  const lists = cases
    .filter(({ type }) => type !== 'null')
    .map((each) => each.enum ?? ('const' in each ? [each.const] : undefined));
  return lists.includes(undefined) ? undefined : lists.flat();
}

const lacking = <Item>(these: Item[], among: Item[]) =>
  these.filter((each) => !among.includes(each));

/** An operation's parameters and body, as the fields of one object. */
function requestOf({ parameters = [], requestBody }: Node): Node {
  const bodies = Object.entries<Node>(requestBody?.content ?? {}).map(([name, { schema }]) => ({
    name,
    schema,
    required: requestBody.required,
  }));
  const fields = [...parameters, ...bodies];
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}

export function breakingChanges(released: Node, today: Node): string[] {
  function* compare(side: Side, at: string, before: Node, after: Node): Generator<string> {
    if (!after) return yield `${at} has gone`;
    const [oldCases, newCases] = [casesOf(before, released), casesOf(after, today)];
    const [oldTypes, newTypes] = [oldCases, newCases].map((cases) => cases.map(({ type }) => type));
    const types =
      side === 'request' ? lacking(oldTypes!, newTypes!) : lacking(newTypes!, oldTypes!);
    for (const type of types) yield `${at} ${side === 'request' ? 'refuses' : 'may be'} ${type}`;

    const [oldValues, newValues] = [valuesOf(oldCases), valuesOf(newCases)];
    if (side === 'request' && !oldValues && newValues) yield `${at} takes only some values`;
    if (oldValues && newValues) {
      for (const value of lacking(oldValues, newValues)) yield `${at} has lost ${value}`;
    }
    if (side === 'reply' && oldValues && FROZEN.includes(at.split('.').at(-1)!)) {
      for (const value of lacking(newValues ?? ['any value'], oldValues))
        yield `${at} has gained ${value}`;
    }

    for (const old of oldCases) {
      const candidates = newCases.filter(({ type }) => type === old.type);
      const faults = candidates.map((now) => [...compareCase(side, at, old, now)]);
      if (faults.every(({ length }) => length > 0)) yield* faults[0] ?? [];
    }
  }

  function* compareCase(side: Side, at: string, old: Node, now: Node): Generator<string> {
    if (side === 'request') {
      const tighter = [
        ...FLOORS.filter((limit) => now[limit] > (old[limit] ?? -Infinity)),
        ...CEILINGS.filter((limit) => now[limit] < (old[limit] ?? Infinity)),
      ];
      for (const limit of tighter) yield `${at} has a tighter ${limit}`;
      for (const name of lacking(now.required ?? [], old.required ?? []))
        yield `${at}.${name} has become required`;
    } else {
      for (const name of lacking<string>(old.required ?? [], now.required ?? [])) {
        if (now.properties?.[name]) yield `${at}.${name} may be absent`;
      }
    }
    if (old.items) yield* compare(side, `${at}[]`, old.items, now.items);
    for (const [name, field] of Object.entries(old.properties ?? {})) {
      yield* compare(side, `${at}.${name}`, field, now.properties?.[name]);
    }
  }

  function* compareRoute(at: string, old: Node, now: Node): Generator<string> {
    if (!now) return yield `${at} has gone`;
    const schemesOf = ({ security = [] }: Node) => security.flatMap(Object.keys).join();
    if (schemesOf(old) !== schemesOf(now)) yield `${at} asks for other credentials`;
    yield* compare('request', `${at} request`, requestOf(old), requestOf(now));
    for (const [status, { content = {} }] of Object.entries<Node>(old.responses)) {
      for (const [type, { schema }] of Object.entries<Node>(content)) {
        yield* compare(
          'reply',
          `${at} ${status}`,
          schema,
          now.responses[status]?.content?.[type]?.schema,
        );
      }
    }
  }

  return Object.entries<Node>(released.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, old]) => [
      ...compareRoute(`${method} ${path}`, old, today.paths[path]?.[method]),
    ]),
  );
}
