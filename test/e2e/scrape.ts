/** A process's metrics, by their names and labels as Prometheus writes them. */
export async function scrape(url: string): Promise<Record<string, number>> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  const samples = lines.flatMap((line) => (/^\w/.test(line) ? [line.split(/ (?=\S+$)/)] : []));
  return Object.fromEntries(samples.map(([name, value]) => [name, Number(value)]));
}
