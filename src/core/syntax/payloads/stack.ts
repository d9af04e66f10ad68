interface Frame {
  readonly text: string;
  /** The runtime or library that the frame is in; undefined for the operator's own code. */
  readonly library: string | undefined;
  readonly lineCount: number;
}

export interface Stack {
  readonly text: string;
  readonly hiddenFrames: number;
}

/** Longer lines are not frames, which also bounds the patterns below. */
const MAX_FRAME_LENGTH = 1000;
const MAX_NAMED_LIBRARIES = 4;

const GO_LOCATION = /^\s*(\S+\.(?:go|s):\d+)(?: \+0x.*)?$/;
const GO_FUNCTION = /^(created by )?(\S+?)(?:\([^()]*\))?(?: in goroutine \d+)?$/;
const GO_FRAMEWORK =
  /^(?:sigs\.k8s\.io\/(controller-runtime)|k8s\.io\/(client-go|apimachinery|apiserver|component-base|klog|utils)|go\.uber\.org\/(\w+)|github\.com\/(?:go-logr|sirupsen)\/(\w+)|(golang\.org\/x)|(runtime|testing|reflect|sync|net|internal|panic)(?=$|[./]))/;
const GO_DEPENDENCY = /\/(?:pkg\/mod|vendor)\/[^/]+\/(?:[^/@]+\/)?([^/@]+)|\/(?:local\/go|lib\/golang)\/src\/(\w+)/;
const JAVA_FRAME = /^\s*at (?:\S*\/)?([^\s(/]+(?:\/0x[^\s(]+)?)\(([^()]*)\)/;
const JAVA_FRAMEWORK =
  /^(?:javax?|jakarta|jdk|sun|kotlin|scala|okhttp3|io\.(?:vertx|netty|fabric8|javaoperatorsdk|quarkus|smallrye|micrometer)|org\.(?:springframework|jboss)|com\.(?:sun|fasterxml))(?=\.)/;
const PYTHON_FRAME = /^\s*File "([^"]+)", line (\d+)(?:, in (.+))?$/;
const PYTHON_LIBRARY = /(?:site|dist)-packages\/(\w+)|\/lib\/(python)[\d.]*\/(?!site-|dist-)/;

/** Lays out Go, Java and Python frames one a line, and keeps the lines between them. Undefined when there are none. */
export function layOutStack(lines: readonly string[], summarise: boolean): Stack | undefined {
  const output: string[] = [];
  let frames: Frame[] = [];
  let hiddenFrames = 0;
  let found = false;
  for (let index = 0; index <= lines.length;) {
    const frame = readFrame(lines, index);
    if (frame) {
      found = true;
      frames.push(frame);
      index += frame.lineCount;
      continue;
    }
    const own = frames.filter(({ library }) => !library);
    const shown = summarise && own.length > 0 ? own : frames;
    for (const { text } of shown) output.push(`  ${text}`);
    if (shown.length < frames.length) output.push(`  ${summaryOf(frames)}`);
    hiddenFrames += frames.length - shown.length;
    frames = [];
    output.push(lines[index++] ?? '');
  }
  return found ? { text: output.join('\n').trimEnd(), hiddenFrames } : undefined;
}

function summaryOf(frames: readonly Frame[]): string {
  const hidden = frames.flatMap(({ library }) => library ?? []);
  const names = [...new Set(hidden)];
  const more = names.length > MAX_NAMED_LIBRARIES ? ' and others' : '';
  const count = `${hidden.length} framework frame${hidden.length === 1 ? '' : 's'}`;
  return `… and ${count} in ${names.slice(0, MAX_NAMED_LIBRARIES).join(', ')}${more}`;
}

function readFrame(lines: readonly string[], index: number): Frame | undefined {
  const [line, next, third] = [0, 1, 2].map((offset) => {
    const text = lines[index + offset] ?? '';
    return text.length > MAX_FRAME_LENGTH ? '' : text.trimEnd();
  });
  return readGoFrame(line, next) ?? readJavaFrame(line) ?? readPythonFrame(line, next, third);
}

function readGoFrame(line: string, next: string): Frame | undefined {
  const location = GO_LOCATION.exec(next)?.[1];
  const call = location && !GO_LOCATION.test(line) && GO_FUNCTION.exec(line.trim());
  if (!call) return undefined;
  const [, createdBy = '', name] = call;
  const library = firstGroup(GO_FRAMEWORK, name) ?? firstGroup(GO_DEPENDENCY, location);
  return { text: `${createdBy}${name.slice(name.lastIndexOf('/') + 1)}  ${location}`, library, lineCount: 2 };
}

function readJavaFrame(line: string): Frame | undefined {
  const frame = JAVA_FRAME.exec(line);
  return frame
    ? { text: `${frame[1]}  ${frame[2]}`, library: JAVA_FRAMEWORK.exec(frame[1])?.[0], lineCount: 1 }
    : undefined;
}

function readPythonFrame(line: string, next: string, third: string): Frame | undefined {
  const frame = PYTHON_FRAME.exec(line);
  if (!frame) return undefined;
  const [, path, lineNumber, name = '?'] = frame;
  const hasCode = next.search(/\S/) > line.search(/\S/);
  const hasCarets = hasCode && /^\s+[~^]+$/.test(third);
  return {
    text: `${name}  ${path}:${lineNumber}${hasCode ? `  ${next.trim()}` : ''}`,
    library: firstGroup(PYTHON_LIBRARY, path),
    lineCount: 1 + Number(hasCode) + Number(hasCarets),
  };
}

function firstGroup(pattern: RegExp, text: string): string | undefined {
  return pattern.exec(text)?.slice(1).find(Boolean);
}
