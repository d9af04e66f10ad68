import { ensure } from '../../bytes/tables';
import type { Target } from './overview';

/** Where something in a view of a bundle leads. With `time`, that is the component's log at that time. `isGood` is for a line of the good run. */
export type Lead = (Target & { readonly time?: number; readonly isGood?: boolean }) | 'merged';

/** A bundle keeps no records, so its pages, tree and timeline name their leads by number instead. */
export class Leads {
  readonly #numbers = new Map<string, number>();
  readonly #leads: Lead[] = [];

  numberOf(lead: Lead): number {
    const key =
      lead === 'merged'
        ? lead
        : JSON.stringify([lead.component, lead.source?.file, lead.source?.line, lead.time, lead.isGood]);
    return ensure(this.#numbers, key, () => this.#leads.push(lead) - 1);
  }

  at(number: number): Lead | undefined {
    return this.#leads[number];
  }
}
