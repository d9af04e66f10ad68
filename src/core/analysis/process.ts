import { NONE } from './kube-object';

/** One running program, while its records are put in cycles. A restart makes a new one. */
export class Process {
  /** The loop that was last active, and the one before it. */
  latest: Loop | undefined = undefined;
  earlier: Loop | undefined = undefined;
  /** By controller: the loop that was last active. */
  readonly latestOf = new Map<number, Loop>();
  /** By controller: the last record with no object that waits for an end. */
  readonly waiting = new Map<number, number>();
  /** Records with no object that came in a pause of the latest loop, and are its own if it goes on. */
  readonly inPause: number[] = [];
  lastElision = NONE;
  pass = NONE;

  constructor(
    readonly number: number,
    /** Differs between the lives of a process. */
    readonly life: number,
  ) {}
}

/** The latest cycle of one object under one controller. */
export class Loop {
  cycle = NONE;
  startRecord = NONE;
  lastRecord = NONE;
  lastTime = NaN;
  format = '';
  awaitsEnd = false;
  /** One of its cycles had no end, so the lack of one does not show it to be at work. */
  skipsEnds = false;

  constructor(
    readonly process: Process,
    readonly controller: number,
    public next: Loop | undefined,
  ) {}
}
