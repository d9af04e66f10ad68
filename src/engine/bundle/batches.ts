import type { ComponentPlan } from '../../core/bundle/components';
import { ensure } from '../../core/bytes/tables';
import type { Member } from './members';

/** Each log of a batch pays for the size of their shared dictionary, and a batch is one thread's work. */
const MAX_BATCH = { bytes: 12 << 20, components: 64 };

export type Batch = readonly ComponentPlan<Member>[];

export function sizeOf(batch: Batch): number {
  return batch.flatMap(({ parts }) => parts).reduce((sum, { range }) => sum + range.size, 0);
}

/** Containers with one name mostly run one program, so what their lines mean is worked out once for them all. */
export function batchesOf(plans: readonly ComponentPlan<Member>[]): Batch[] {
  const byProgram = new Map<string, { plans: ComponentPlan<Member>[]; bytes: number }[]>();
  for (const plan of plans) {
    const batches = ensure(byProgram, plan.place?.container || plan.name.replace(/[-_.\d][^/]*$/, ''), () => []);
    const [latest, bytes] = [batches.at(-1), sizeOf([plan])];
    if (latest && latest.plans.length < MAX_BATCH.components && latest.bytes + bytes <= MAX_BATCH.bytes) {
      latest.plans.push(plan);
      latest.bytes += bytes;
    } else batches.push({ plans: [plan], bytes });
  }
  return [...byProgram.values()].flat().map(({ plans }) => plans);
}
