import type { Analysis } from '../analysis/analysis';
import { namesWithin, NONE } from '../analysis/kube-object';
import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { oncePerAnalysis } from './once';

/** Whether a record's object, or one that is named after it, later says something new that is no problem. */
export function getsOnAfter(analysis: Analysis, record: number): boolean {
  const object = analysis.objectIdOf(record);
  return object !== NONE && lastNewsOf(analysis)[object] > record;
}

/** By object: its last such record. */
const lastNewsOf = oncePerAnalysis((analysis): Int32Array => {
  const { log, objects, sayings } = analysis;
  const isWork = log.flagsOf(({ problem, traits }) => !problem && !traits.isSetback);
  const said = new PairTable();
  const own = new Int32Array(objects.list.length).fill(NONE);
  for (let record = 0; record < log.count; record++) {
    const object = analysis.objectIdOf(record);
    if (object === NONE || log.statement[record] === PIECE || isWork[log.statement[record]] === 0) continue;
    if (said.isNew(object, sayings.ofRecord[record])) own[object] = record;
  }
  const last = own.slice();
  for (const { id, name, namespace, kind } of objects.list)
    for (const ownerName of namesWithin(name).slice(1)) {
      const owner = objects.resolver.named(ownerName, namespace);
      if (owner && owner.kind !== kind) last[owner.id] = Math.max(last[owner.id], own[id]);
    }
  return last;
});
