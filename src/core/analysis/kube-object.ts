export const NONE = -1;

/** Only the stage that finds objects writes to them. */
export class KubeObject {
  first = NONE;
  last = NONE;
  /** The API group, if the log shows it; empty for the core group. */
  group: string | undefined = undefined;
  /** Another group has an object of this kind and name. */
  hasRival = false;
  owner: KubeObject | undefined = undefined;
  replicaType: string | undefined = undefined;
  /** The next object with this namespace and name, and the next with this name in any namespace. */
  twin: KubeObject | undefined = undefined;
  namesake: KubeObject | undefined = undefined;

  constructor(
    readonly id: number,
    /** Empty when the log does not show it. */
    public kind: string,
    readonly namespace: string,
    readonly name: string,
    readonly nameId: number,
  ) {}

  /** The kind, with its group where only that tells two objects apart: `Cluster.example.com`. */
  get distinctKind(): string {
    return this.hasRival && this.group ? `${this.kind}.${this.group}` : this.kind;
  }

  /** What a process holds while it leads. Its comings and goings are no reconciles. */
  get isLease(): boolean {
    return this.kind === 'Lease';
  }

  get key(): string {
    return this.namespace ? `${this.namespace}/${this.name}` : this.name;
  }
}

/** A name, and those of the objects that it may be named after: `web-1-a`, `web-1`, `web`. */
export function namesWithin(name: string): string[] {
  const parts = name.split('-');
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-'));
}
