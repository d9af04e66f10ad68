import { BLANK, skipBack, skipWhile } from '../bytes/ascii';
import { Memo } from '../bytes/memo';
import type { Line } from '../syntax/formats/line';

/** What a line looks like, which decides whether it starts a record or goes on with one. */
export enum Shape {
  Header,
  Blank,
  /** Part of a Go, Java or Python stack trace. */
  Frame,
  /** Starts like a line of JSON, YAML or a diff. */
  Data,
  /** Only dashes. */
  Rule,
  /** Starts a manifest, or a diff of one. */
  Manifest,
  /** A YAML key with nothing after it, or a word such as `to:` between two dumps. */
  Label,
  /** A YAML key with its value, or a comment. */
  Setting,
  /** Heads a playbook's output. */
  Banner,
  /** Closes a klog block. */
  BlockEnd,
  /** Closes a klog block and opens another. */
  BlockEndAndStart,
  /** Ends in the JSON fields of a zap record whose message has several lines. */
  Fields,
  /** A Markdown fence or a shell prompt, which ends any record. */
  Boundary,
  Text,
}

const FRAME = new RegExp(
  [
    // An inlined closure names several receivers.
    String.raw`(?:created by )?\w(?:[\w./@%~[\]*-]|(?<=\.)\([^ ()]+\)\.)*(?=[( ]|$)(?<=\.[\w[\]*-]*[\w\]])(?:\(.*\))?(?: in goroutine \d+)?$`,
    String.raw`\S+\.(?:go|s):\d+(?: \+0x[\da-f]+.*)?$`,
    String.raw`panic\(|goroutine \d+ |\[signal |runtime stack:|exit status \d|\.\.\.\d* ?(?:additional )?frames elided`,
    String.raw`at [\w$./<>]+\(|Caused by: |Suppressed: |\.\.\. \d+ (?:more|common)`,
    String.raw`Traceback \(most|File "|During handling of|The above exception|Reason: |HTTP response (?:headers|body): `,
    String.raw`(?:\w+\.)*[\w$]*(?:[a-z]Error|Exception)(?:: |$)|(?:[a-z_]\w*\.){2,}[A-Z][\w$]*: `,
  ]
    .map((pattern) => `^(?:${pattern})`)
    .join('|'),
);

const SHAPES: readonly (readonly [RegExp, Shape])[] = [
  [/^(?:```|~~~|\$ |\[?\.\.\.\]?$)/, Shape.Boundary],
  [/^>(?: .*)?=<$/s, Shape.BlockEndAndStart],
  [/^>(?: |$)/, Shape.BlockEnd],
  [/(?:\t| {2}|^)\{"[^"]*": .*\}$/s, Shape.Fields],
  [FRAME, Shape.Frame],
  [/^-{5,} ?Ansible /, Shape.Banner],
  [/^-{10,}$/, Shape.Rule],
  [/^[+-]?(?:---$|# Source: |apiVersion: \S+$)/, Shape.Manifest],
  [/^[{}[\])"+-]/, Shape.Data],
  [/^[a-z][\w./-]*:$/, Shape.Label],
  [/^(?!error|warning|fatal)(?:[a-z][\w./-]*: |#)/, Shape.Setting],
];

/** Enough of each end of a line to tell its shape. */
const SAMPLE_LENGTH = 2000;

const shapes = new Memo(4096, (line) => {
  const text = line.length > 2 * SAMPLE_LENGTH ? line.slice(0, SAMPLE_LENGTH) + line.slice(-SAMPLE_LENGTH) : line;
  return SHAPES.find(([pattern]) => pattern.test(text))?.[1] ?? Shape.Text;
});

export function shapeOf({ format, slab, start, firstEnd }: Line): Shape {
  if (format) return Shape.Header;
  start = skipWhile(slab.bytes, start, firstEnd, BLANK);
  return start === firstEnd ? Shape.Blank : shapes.get(slab, start, skipBack(slab.bytes, start, firstEnd, BLANK));
}
