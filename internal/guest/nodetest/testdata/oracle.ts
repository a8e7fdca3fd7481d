// Reads calls of built-ins as JSON, and prints what each gives in Node.

/** A string, undefined (as null), or a number in a box, since JSON has no NaN. */
type Argument = string | null | { number: string };
type Call = { kind: string; name: string; args: Argument[] };
type Members = Record<string, unknown>;

declare function require(name: 'node:fs'): { readFileSync(descriptor: number, encoding: 'utf8'): string };

function decode(argument: Argument): unknown {
  return typeof argument === 'object' && argument !== null ? Number(argument.number) : (argument ?? undefined);
}

function evaluate({ kind, name, args }: Call): unknown {
  const values = args.map(decode);
  const path = name.split('.');
  if (kind === 'method') {
    const [first, ...rest] = values;
    const receiver = path[0] === 'Date' ? new Date(first as number) : first;
    return ((receiver as Members)[path[1] as string] as CallableFunction).apply(receiver, rest);
  }
  const target = path.reduce((owner: unknown, key) => (owner as Members)[key], globalThis);
  if (kind === 'const') return target;
  if (kind === 'construct') return Number(Reflect.construct(target as CallableFunction, values));
  return Reflect.apply(target as CallableFunction, undefined, values);
}

function describe(call: Call): string {
  try {
    const result = evaluate(call);
    return Object.is(result, -0) ? '-0' : String(result);
  } catch (error) {
    return `throws ${(error as Error).name}`;
  }
}

const calls: Call[] = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
console.log(JSON.stringify(calls.map(describe)));
