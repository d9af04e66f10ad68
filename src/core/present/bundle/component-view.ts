import type { Log } from '../../analysis/log';
import { isReady } from '../../bundle/cluster-state';
import { linePlaceIn } from '../../bundle/components';
import type { BundleFinding } from '../../bundle/ranking';
import { byUrgency } from '../../findings';
import type { Finding } from '../../findings/finding';
import { inNearestYear } from '../../syntax/formats/stamp';
import type { LogViews } from '../log-views';
import type { StatusDetails } from '../words/finding-kinds';
import type { Component } from './bundle';

/** Makes a component's own log say what its bundle says: its findings weigh the same, and its pod's status joins them. */
export function judgeAsPartOf(views: LogViews, component: Component): LogViews {
  const keyOf = ({ kind, cause, object, count }: Finding | BundleFinding): string =>
    JSON.stringify([kind, cause, object?.key, count]);
  const judged = new Map(component.findings.map((finding) => [keyOf(finding), finding]));
  const weighed = (finding: Finding): Finding => {
    const { severity, standing, recovered } = judged.get(keyOf(finding)) ?? finding;
    return { ...finding, severity, standing, recovered };
  };
  const own = views.summary.findings.map((group) => group.map(weighed).sort(byUrgency));
  const ofStatus = component.findings
    .filter(({ isStatus }) => isStatus)
    .map((finding) => [statusFinding(views.analysis.log, component, finding)]);
  return views.with({
    findings: [...ofStatus, ...own].sort(([a], [b]) => byUrgency(a, b)),
    notes: [...describePod(component), ...views.summary.notes],
  });
}

/** The first record from a time on the bundle's clock, or else the last. */
export function recordFrom(log: Log, time: number): number {
  const moment = inNearestYear(time, log.latestTime);
  const record = log.time.findIndex((each) => each >= moment);
  return record >= 0 && record < log.count ? record : log.count - 1;
}

/** It is pinned to the line that it quotes, or else to where the log was then. */
function statusFinding(log: Log, { parts }: Component, finding: BundleFinding): Finding<StatusDetails> {
  const { kind, severity, standing, isSymptom, cause, count, point, extent, to } = finding;
  const said = linePlaceIn(parts, finding);
  const record = said
    ? log.recordAt(said.part, log.files[said.part].table.segmentAtLine(said.line))
    : recordFrom(log, to);
  return {
    ...{ kind: 'pod-status', severity, standing, isSymptom, cause, count },
    object: undefined,
    recovered: undefined,
    records: [record],
    details: { text: `${kind === 'warning-event' ? 'Event' : 'pod status'}: ${point}`, extent },
  };
}

function describePod({ pod }: Component): string[] {
  if (!pod) return [];
  const state =
    pod.phase === 'Succeeded' || pod.phase === 'Failed'
      ? `has ${pod.phase.toLowerCase()}, so what it logged is over`
      : isReady(pod)
        ? 'is ready, so errors count only as far as they hold up its work'
        : 'is not ready';
  return [`pod ${pod.namespace}/${pod.name} ${state}`];
}
