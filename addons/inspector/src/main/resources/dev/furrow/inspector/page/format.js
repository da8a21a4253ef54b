// Numbers as people read them.

export const count = (n) => n.toLocaleString('en-US');

export const plural = (n, one, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

/** By digits. Making one takes far longer than using it. */
const formats = [];

export function brief(n, digits = 3) {
  const size = Math.abs(n);
  return size >= 1e9 || (size < 1e-4 && size > 0)
    ? n.toExponential(digits - 1).replace(/\.?0+e/, 'e')
    : (formats[digits] ??= new Intl.NumberFormat('en-US', { maximumSignificantDigits: digits })).format(n);
}

/** Lines up in a column, unless it is very large or small. */
export function rounded(n) {
  const size = Math.abs(n);
  return size >= 1e6 || (size < 5e-4 && size > 0) ? n.toExponential(2) : n.toFixed(3);
}

function scaled(n, factor, units) {
  const power = Math.min(units.length - 1, Math.floor(Math.log(Math.max(1, n)) / Math.log(factor)));
  return `${brief(n / factor ** power)} ${units[power]}`;
}

export const bytes = (n) => scaled(n, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);

export const nanos = (n) => scaled(n, 1000, ['ns', 'µs', 'ms', 's']);

export const percent = (share) => `${brief(100 * share)}%`;
