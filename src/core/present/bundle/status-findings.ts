import type { ApiObject, Ending, WarningEvent } from '../../bundle/cluster-state';
import type { EventTrouble, HealthTrouble } from '../../bundle/cluster-troubles';
import type { Quote, ToldFinding } from '../../bundle/digest';
import type { NodeTrouble } from '../../bundle/node-troubles';
import { ENDING_SLACK, type PodTrouble } from '../../bundle/pod-troubles';
import { causeOf } from '../../meaning/causes';
import { saysFailure } from '../../meaning/failures';
import { oneLine } from '../../syntax/payloads/printable';
import { shortenedError } from '../words/error-text';
import { isoOf } from '../words/times';
import { counted, formatDuration } from '../words/units';

const POINT_LENGTH = 300;
/** These only repeat what a pod's status says. */
const ECHO = /^Back-off |^Error: \w+$/;

/** Puts what pods, Events and health reports show into words. */
export class StatusTeller {
  /** `mask` is applied to their text before any of it is cut. `now` is the time of collection. */
  constructor(
    readonly mask: (text: string) => string,
    readonly now: number,
  ) {}

  /** `events` are the pod's Warning events, and `lastWords` those of the container's files. */
  pod(trouble: PodTrouble, events: readonly WarningEvent[], lastWords: readonly Quote[]): ToldFinding {
    const { kind, severity, standing, pod, container, reason, ending, since } = trouble;
    const said = ending && wordsBefore(ending, container!.isRunning ? lastWords.slice(0, -1) : lastWords);
    const event = events
      .filter(({ message }) => !ECHO.test(message))
      .reduce<WarningEvent | undefined>((a, b) => (a && a.seen >= b.seen ? a : b), undefined);
    const own = ECHO.test(trouble.message) ? '' : trouble.message;
    const why =
      said?.text ??
      this.#text(
        tellingLineOf(this.mask(ending?.message ?? '')) ||
          own ||
          (standing === 'over' ? '' : event?.message) ||
          trouble.message,
      );
    const state = [kind === 'restart' ? 'restarted' : oneLine(reason), ending && describeEnding(ending)]
      .filter(Boolean)
      .join(', ');
    const restarts = container?.restarts ? `; ${counted(container.restarts, 'restart')}` : '';
    const isWait = standing !== 'over' && !ending && this.now >= since;
    return {
      ...this.#about('Pod', pod, since, standing === 'over' ? since : this.now),
      ...(said && { file: said.file, line: said.line, lastLine: said.line }),
      kind,
      severity,
      standing,
      isSymptom: kind === 'pod-not-ready',
      cause: `${reason.replace(/ImagePullBackOff/, 'ErrImagePull')} ${ending?.reason ?? ''} ${causeOf(why, pod.name)}`,
      count: Math.max(container?.restarts ?? 0, 1),
      point: `${state}${why && (said ? `; last said: ${why}` : `: ${why}`)}`,
      extent: restarts + (isWait ? `; for ${formatDuration(this.now - since)}` : ''),
    };
  }

  runs({ kind, severity, standing, said, restarts }: NodeTrouble): ToldFinding {
    const { file, line, time, text } = said;
    return {
      ...this.#about('', { namespace: '', name: '', file, line }, time, standing === 'over' ? time : this.now),
      ...{ kind, severity, standing, object: undefined, isSymptom: false, count: Math.max(restarts, 1) },
      cause: causeOf(text, ''),
      point: `${kind === 'restart' ? 'restarted' : 'crash loop'}; last said: ${text}`,
      extent: restarts > 0 ? `; ${counted(restarts, 'restart')}` : '',
    };
  }

  event({ latest, first, count, cause, severity, standing }: EventTrouble): ToldFinding {
    return {
      ...this.#about(latest.kind, latest, first, latest.seen),
      kind: 'warning-event',
      ...{ severity, standing, cause, count, isSymptom: false },
      point: `${oneLine(latest.reason)}: ${this.#text(latest.message)}`,
      extent: count > 1 ? `; ${counted(count, 'time')}` : '',
    };
  }

  health({ report, condition, severity, standing }: HealthTrouble): ToldFinding {
    const { type, status, reason, message, since } = condition;
    const state = oneLine(status === 'True' ? type : status === 'False' ? `not ${type}` : `${type} is ${status}`);
    return {
      ...this.#about(report.kind, report, since, this.now),
      kind: 'condition',
      ...{ severity, standing, count: 1, isSymptom: report.kind !== 'Node' },
      cause: `${state} ${type === 'Progressing' ? '' : reason}`,
      point: `${state}: ${this.#text(message || reason)}`,
      extent: '',
    };
  }

  #text(text: string): string {
    return shortenedError(oneLine(this.mask(text.trim())), POINT_LENGTH);
  }

  #about(
    kind: string,
    { namespace, name, file, line }: Omit<ApiObject, 'uid' | 'seen'>,
    from: number,
    to: number,
  ): Omit<ToldFinding, 'kind' | 'severity' | 'standing' | 'isSymptom' | 'cause' | 'count' | 'point' | 'extent'> {
    const key = namespace ? `${namespace}/${name}` : name;
    const object = { label: oneLine(`${kind} ${key}`), key, group: undefined };
    return {
      isStatus: true,
      object,
      recovered: undefined,
      file,
      line,
      lastLine: line,
      from,
      to,
      time: isoOf(from),
      lastTime: isoOf(to),
    };
  }
}

function describeEnding({ reason, exitCode }: Ending): string {
  return `${/^(?:Error|Completed|)$/.test(reason) ? '' : `${oneLine(reason)}, `}exit code ${exitCode}`;
}

/** A termination message is often the end of the log, cut anywhere. */
function tellingLineOf(message: string): string {
  const lines = message.trim().split('\n');
  return lines.findLast(saysFailure) ?? lines[lines.length - 1];
}

function wordsBefore(ending: Ending, lastWords: readonly Quote[]): Quote | undefined {
  return lastWords.findLast(({ time }) => !(time > ending.time + ENDING_SLACK));
}
