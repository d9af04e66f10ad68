/** Only this much of a record is read; the rest stays in the file. Runtimes split lines at 16 KiB. */
export const MAX_RECORD_BYTES = 1 << 20;

/** A week of a busy operator is under 10 GB. Also caps what a compressed log may expand to. */
export const MAX_LOG_BYTES = 16 * 2 ** 30;

/** Keeps the index within the memory of a laptop. 16 GiB of klog lines is about 100 million. */
export const MAX_RECORDS = 120_000_000;

/** Messages that differ in more than their volatile values. Each costs about 200 bytes of heap. */
export const MAX_STATEMENTS = 8_000_000;

/** Kubernetes itself is specified for 150,000 pods. */
export const MAX_OBJECTS = 2_000_000;

/** Fields past this many are read as part of the last one. */
export const MAX_FIELDS = 500;

/** A must-gather of a large cluster has about 30,000 files. */
export const MAX_BUNDLE_ENTRIES = 200_000;

/** A gzipped log in a tar.gz in a node's zip in a bundle's zip is five. */
export const MAX_PACKING_LAYERS = 8;

/** A list of objects or a test report is parsed whole. The pods of one large namespace are under 100 MB. */
export const MAX_PARSED_BYTES = 256 << 20;

/** An input that Loopfold will not read. The message is for the user and names the cause. */
export class Refusal extends Error {}

export function refuseOver(limit: number, amount: number, unit: string): void {
  if (amount > limit) throw new Refusal(`the log is over the limit of ${limit.toLocaleString('en-US')} ${unit}`);
}
