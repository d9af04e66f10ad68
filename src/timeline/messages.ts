import * as z from 'zod';
import type { TimelineData } from '../core/present/timeline-data';
import { MAX_LANES_PER_QUERY, MAX_SLICES } from './limits';

const timeRange = z.object({ from: z.number(), to: z.number() }).refine(({ from, to }) => from <= to);
const index = z.int().nonnegative();

/** What the page sends. The host validates each message, and answers each query with `data` or `error`. */
export const pageMessage = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('query'),
    id: index,
    query: z.object({
      range: timeRange.optional(),
      slices: z.int().min(1).max(MAX_SLICES),
      firstLane: index,
      laneCount: index.max(MAX_LANES_PER_QUERY),
    }),
  }),
  z.object({ type: z.literal('reveal'), bookmark: z.string() }),
  z.object({ type: z.literal('filter'), range: timeRange.optional() }),
]);

export type PageMessage = z.infer<typeof pageMessage>;

/** A click sends back the bookmark of its record, which still finds it when the log has grown. */
export type BookmarkedData = TimelineData & { readonly bookmarks: Readonly<Record<number, string | undefined>> };

export type HostMessage =
  | { readonly type: 'data'; readonly id: number; readonly data: BookmarkedData }
  /** The log, its filter or its time zone changed, so the page should ask again. */
  | { readonly type: 'changed' }
  | { readonly type: 'error'; readonly message: string };
