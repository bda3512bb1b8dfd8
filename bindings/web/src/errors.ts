/** In the order of `SunderStatus`, from one. */
export const errorCodes = [
  'invalid_argument',
  'stale_id',
  'not_found',
  'bad_mesh',
  'bad_data',
  'newer_version',
  'limit_exceeded',
  'system',
  'incompatible',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** What every call throws when it fails. The message gives the cause and the cure. */
export class SunderError extends Error {
  override readonly name = 'SunderError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}

export function invalid(message: string): SunderError {
  return new SunderError('invalid_argument', message);
}

export function expected(name: string, what: string, value: unknown): SunderError {
  return invalid(`${name} must be ${what}, not ${describe(value)}`);
}

export function unknownKey(name: string, key: string, known: readonly string[]): SunderError {
  const nearest = known.reduce((best, next) => (editDistance(key, next) < editDistance(key, best) ? next : best));
  const isSlip = editDistance(key, nearest) <= Math.max(1, key.length / 3);
  const cure = isSlip ? `did you mean "${nearest}"?` : `the keys are ${known.join(', ')}`;
  return invalid(`${name} has an unknown key "${key}"; ${cure}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = (value.constructor as { name: string } | undefined)?.name ?? 'Object';
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}${'length' in value ? ` of ${String(value.length)}` : ''}`;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; ++i) {
    const next = [i + 1];
    for (let j = 0; j < b.length; ++j) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
