const unitMs: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, us: 1e-3, µs: 1e-3, ns: 1e-6 };

/** A Go duration such as `1m30s` or `1.5s`, in milliseconds. */
export function parseDuration(text: string): number | undefined {
  if (text === '0') return 0;
  const parts = [...text.matchAll(/(\d{1,15}(?:\.\d{1,15})?)(ms|us|µs|ns|h|m|s)/gy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== text) return undefined;
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (unitMs[unit] ?? 0), 0);
}

/** The plainest form that both Go and Gateway API read: whole units of at most five digits. */
export function formatDuration(milliseconds: number): string {
  let left = Math.min(Math.ceil(milliseconds), 99_999 * 3_600_000);
  if (left % 1000 === 0 && left <= 99_999_000) return `${left / 1000}s`;
  if (left <= 99_999) return `${left}ms`;
  let text = '';
  for (const unit of ['h', 'm', 's', 'ms']) {
    const size = unitMs[unit] ?? 1;
    if (left >= size) text += `${Math.floor(left / size)}${unit}`;
    left %= size;
  }
  return text;
}
