import { statSync } from 'node:fs';
import { findEditor } from '../lib/editor/find-editor.mjs';
import { runInEditor } from '../lib/editor/run-in-editor.mjs';
import { grown, MAIN_LOGS } from './inputs.mjs';
import { median, milliseconds, size, table } from './report.mjs';

const [LOG] = MAIN_LOGS;
const FOLDED_MEGABYTES = 10;
/** Room for the lines that are held back and then appended. */
const APPENDED_MEGABYTES = 13;

/** Each guest gives the editor's version and its samples, in milliseconds, by what they measure. */
function measure(guest, plan) {
  return runInEditor({ entry: `scripts/bench/guest/${guest}.ts`, env: { LOOPFOLD_BENCH: JSON.stringify(plan) } });
}

async function section(subject, results) {
  const rows = Object.keys(results[0].samples).map((label) => {
    const values = results.flatMap(({ samples }) => samples[label]);
    return [label, milliseconds(median(values)), milliseconds(Math.max(...values)), values.length];
  });
  const { kind } = await findEditor();
  return {
    tables: [table([subject, 'Median', 'Worst', 'Samples'], rows)],
    versions: `VS Code ${results[0].version} (${kind})`,
  };
}

/** An extension is activated once, so each sample takes an editor of its own. */
export async function startup({ runs }) {
  const results = [];
  while (results.length < runs) results.push(await measure('startup', {}));
  return section('A new editor', results);
}

export async function editor({ runs, megabytes }) {
  const plan = {
    runs,
    small: grown(LOG, Math.min(FOLDED_MEGABYTES, megabytes)),
    large: grown(LOG, 10 * megabytes),
  };
  return section(`${LOG.label}, ${size(statSync(plan.large).size)}`, [await measure('large-log', plan)]);
}

export async function live({ runs, megabytes }) {
  const plan = { runs, large: grown(LOG, megabytes + APPENDED_MEGABYTES) };
  return section(`${LOG.label}, followed from ${megabytes} MB`, [await measure('live-log', plan)]);
}
