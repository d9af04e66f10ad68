import type { BuiltInProfile } from '../built-in';

const line = (message: string): string => `2024-03-05 10:15:30,123 o.a.f.k.o.Controller [INFO ][demo/alpha] ${message}`;

/** The first column of an audit line. Up to 1.9 it has no `[Job]`. */
const STATUS = '^>>> Status(?:\\[Job\\])? *\\| ';
const EVENT = '^>>> Event(?:\\[\\w+\\])? *\\| ';
const JOB_STATUS = 'Job status changed (?:from (?<previous>\\w+) )?to (?<status>\\w+)';
/** JSON with a message, or in older versions plain text. */
const ERROR = '(?:\\{.*?"message":"(?<quotedReason>(?:[^"\\\\]|\\\\.)*)|(?<reason>.*\\S))';

export const flink: BuiltInProfile = {
  name: 'Flink operator',
  signs:
    'flink\\.kubernetes\\.operator|o\\.a\\.f\\.k\\.|flink\\.apache\\.org|Flink(?:Deployment|SessionJob)|Resource fully reconciled, nothing to do|\\n>>> (?:Event|Status)(?:\\[\\w+\\])? *\\| (?:Info|Warning|Error) ',
  // A job that is stopped with a savepoint is FINISHED too.
  states: {
    FINISHED: 'unknown',
    CANCELED: 'suspended',
    DEPLOYED: 'pending',
    UPGRADING: 'pending',
    ROLLING_BACK: 'pending',
  },
  rules: [
    { sample: line('Job status changed from CREATED to RUNNING'), message: `^${JOB_STATUS}$` },
    {
      sample: line('>>> Event[Job]       | Info    | JOBSTATUSCHANGED | Job status changed to RUNNING'),
      message: `${EVENT}\\w+ *\\| JOBSTATUSCHANGED *\\| ${JOB_STATUS}`,
    },
    {
      sample: line('>>> Event  | Warning | MISSING         | Missing JobManager deployment'),
      message: `${EVENT}Warning`,
      cycle: 'inside',
      notice: 'warning',
    },
    {
      sample: line('>>> Status[Job]      | Error   | FAILED          | {"type":"a.B","message":"no slots"} '),
      message: `${STATUS}(?:Error *\\| FAILED *\\| ${ERROR}|Info *\\| FAILED)`,
      set: { status: 'FAILED' },
    },
    {
      sample: line('>>> Status[Job]      | Error   | UPGRADING       | {"type":"a.B","message":"no savepoint"} '),
      message: `^>>> Status(?:\\[\\w+\\])? *\\| (?:Error|FAILED) `,
      cycle: 'inside',
      notice: 'warning',
    },
    {
      sample: line('>>> Status | Info    | STABLE          | The resource deployment is considered to be stable'),
      message: `${STATUS}Info *\\| STABLE `,
      set: { status: 'RUNNING' },
    },
    {
      sample: line('>>> Status[Job]      | Info    | SUSPENDED       | The resource (job) has been suspended'),
      message: `${STATUS}Info *\\| (?<status>\\w+)`,
    },
    {
      sample: line('Resource fully reconciled, nothing to do...'),
      message: '^Resource fully reconciled',
      cycle: 'end',
    },
  ],
  checked: { sourceOnly: 'All' },
};
