import { ensure } from '../bytes/tables';
import type { Finding } from '../findings/finding';
import { causeOf } from '../meaning/causes';
import {
  type ClusterState,
  type Condition,
  earliestOf,
  type HealthReport,
  latestOf,
  type WarningEvent,
} from './cluster-state';
import { PATIENCE } from './pod-troubles';

/** A recorder that has used up its burst writes one Event in five minutes. */
const EVENT_SPACING = 360_000;
const RECENT = 60_000;
const RECURRING = 3;

/** The Warning events of one object with one reason and cause. */
export interface EventTrouble extends Pick<Finding, 'severity' | 'standing' | 'cause' | 'count'> {
  readonly latest: WarningEvent;
  readonly first: number;
}

export interface HealthTrouble extends Pick<Finding, 'severity' | 'standing'> {
  readonly report: HealthReport;
  readonly condition: Condition;
}

/** An Event about a pod is history where the pods are known, since a pod's own status tells what is still wrong. */
export function findEventTroubles({ warnings, pods }: ClusterState, now: number): EventTrouble[] {
  const namespacesWithPods = new Set(pods.map(({ namespace }) => namespace));
  const alike = new Map<string, { cause: string; events: WarningEvent[] }>();
  for (const event of warnings) {
    const cause = `${event.reason} ${causeOf(event.message.replace('(combined from similar events): ', ''), event.name)}`;
    ensure(alike, `${event.kind} ${event.namespace} ${event.name} ${cause}`, () => ({ cause, events: [] })).events.push(
      event,
    );
  }
  return [...alike.values()].map(({ cause, events }): EventTrouble => {
    const latest = events.reduce((a, b) => (b.seen > a.seen ? b : a));
    const first = earliestOf(events.map((event) => event.first));
    const count = events.reduce((sum, event) => sum + event.count, 0);
    const base = { cause, latest, first, count };
    const [lasted, quiet] = [latest.seen - first, now - latest.seen];
    if (latest.kind === 'Pod' && namespacesWithPods.has(latest.namespace))
      return { ...base, severity: 'warning', standing: 'over' };
    if (count >= RECURRING && lasted >= RECENT && quiet <= Math.min(Math.max(lasted, RECENT), EVENT_SPACING)) {
      const isBlocking = lasted + quiet >= PATIENCE && count > 2 * RECURRING && /Fail|BackOff|Err/.test(latest.reason);
      return { ...base, severity: isBlocking ? 'error' : 'warning', standing: 'ongoing' };
    }
    return quiet <= RECENT
      ? { ...base, severity: 'info', standing: 'unsettled' }
      : { ...base, severity: 'warning', standing: 'over' };
  });
}

/** The conditions of Nodes and ClusterOperators that are not as they should be. */
export function findHealthTroubles(reports: readonly HealthReport[]): HealthTrouble[] {
  return reports.flatMap((report) =>
    report.conditions.flatMap((condition): HealthTrouble[] => {
      const { type, status } = condition;
      const base = { report, condition, standing: 'ongoing' } as const;
      if (type === 'Ready' || type === 'Available' ? status !== 'True' : type === 'Degraded' && status === 'True')
        return [{ ...base, severity: 'error' }];
      if (status !== 'True') return [];
      if (/Pressure$|^NetworkUnavailable$/.test(type)) return [{ ...base, severity: 'warning' }];
      return type === 'Progressing' ? [{ ...base, severity: 'warning', standing: 'unsettled' }] : [];
    }),
  );
}

export function lastSeenIn({ pods, warnings, reports }: ClusterState): number {
  return latestOf([...pods, ...warnings, ...reports].map(({ seen }) => seen));
}
