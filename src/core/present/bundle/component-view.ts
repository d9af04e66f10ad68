import type { Log } from '../../analysis/log';
import { isReady } from '../../bundle/cluster-state';
import { linePlaceIn } from '../../bundle/components';
import type { BundleFinding } from '../../bundle/ranking';
import { byUrgency } from '../../findings';
import { type Finding, firstOf } from '../../findings/finding';
import { inNearestYear } from '../../syntax/formats/stamp';
import type { LogViews } from '../log-views';
import type { StatusDetails } from '../words/finding-kinds';
import type { Bundle, Component } from './bundle';
import { BundleWords } from './words';

/** Makes a component's own log say what its bundle says: its findings weigh the same, and its pod's status joins them. */
export function judgeAsPartOf(views: LogViews, bundle: Bundle, component: Component): LogViews {
  const keyOf = ({ kind, cause, object, count }: Finding | BundleFinding): string =>
    JSON.stringify([kind, cause, object?.key, count]);
  const judged = new Map(component.findings.map((finding) => [keyOf(finding), finding]));
  const weighed = (finding: Finding): Finding => {
    const { severity, standing, recovered } = judged.get(keyOf(finding)) ?? finding;
    return { ...finding, severity, standing, recovered };
  };
  const words = new BundleWords(bundle, 'utc');
  const ofStatus = (areEvents: boolean): Finding[][] =>
    component.findings
      .filter(({ isStatus, kind }) => isStatus && (kind === 'warning-event') === areEvents)
      .map((finding) => [statusFinding(views.analysis.log, component, finding, words)]);
  const [ofPod, ofEvents] = [ofStatus(false), ofStatus(true)];
  // The bundle tells a container's last words with its status, and not again by themselves.
  const isRetold = (finding: Finding): boolean =>
    !judged.has(keyOf(finding)) && ofPod.some(([status]) => finding.records.includes(firstOf(status)));
  const own = views.summary.findings
    .map((group) =>
      group
        .filter((finding) => !isRetold(finding))
        .map(weighed)
        .sort(byUrgency),
    )
    .filter((group) => group.length > 0);
  return views.with({
    // Among equals, as in the bundle, a pod's status is surer than its log.
    findings: [...ofPod, ...own, ...ofEvents].sort(([a], [b]) => byUrgency(a, b)),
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
function statusFinding(
  log: Log,
  { parts }: Component,
  finding: BundleFinding,
  words: BundleWords,
): Finding<StatusDetails> {
  const { kind, severity, standing, isSymptom, cause, count, point, extent, from, to } = finding;
  const said = linePlaceIn(parts, finding);
  const record = said
    ? log.recordAt(said.part, log.files[said.part].table.segmentAtLine(said.line))
    : recordFrom(log, to);
  const span = words.span(from, to);
  return {
    ...{ kind: 'pod-status', severity, standing, isSymptom, cause, count },
    object: undefined,
    recovered: undefined,
    records: [record],
    details: { text: `${kind === 'warning-event' ? 'Event' : 'pod'} ${point}`, extent, when: span && `${span} UTC` },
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
  return [`its pod ${state} (${pod.namespace}/${pod.name})`];
}
