export function quantile(values, share) {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const median = (values) => quantile(values, 0.5);
export const megabytes = (bytes) => Math.round(bytes / 2 ** 20);
export const rounded = (value, digits = 0) => Number(value.toFixed(digits));
