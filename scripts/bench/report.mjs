import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { projectRoot } from '../lib/paths.mjs';

const PAGE = join(projectRoot, 'docs', 'performance.md');

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const whole = (value) => Math.round(value).toLocaleString('en-US');
export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
export const milliseconds = (ms) => `${ms < 10 ? ms.toFixed(1) : whole(ms)} ms`;
export const size = (bytes) => (bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${whole(bytes / 1e6)} MB`);
export const ratio = (value) => `${value.toFixed(2)}×`;

export function table(heading, rows) {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function conditions(section, { runs, megabytes }, versions) {
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${whole(totalmem() / 2 ** 30)} GiB, ${type()}`;
  const command = `npm run bench -- ${section} --runs ${runs} --megabytes ${megabytes}`;
  return `\`${command}\` on ${machine}; ${versions}.`;
}

/** Replaces what stands between a section's two marks in the docs. */
export async function writeSection(section, markdown) {
  const page = readFileSync(PAGE, 'utf8');
  const [opening, closing] = [`<!-- bench:${section} -->`, `<!-- /bench:${section} -->`];
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md has no ${opening} … ${closing}`);
  const updated = `${page.slice(0, start)}${opening}\n\n${markdown}\n\n${page.slice(end)}`;
  writeFileSync(PAGE, await format(updated, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
}
