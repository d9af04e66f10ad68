import { setTimeout as delay } from 'node:timers/promises';

const POLL_MS = 25;

/**
 * Repeats `check` until it neither throws nor returns `false`, and gives its result.
 * When time runs out, its last error is the test's failure.
 */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeoutMs = 20_000): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      const result = await check();
      if (result === false) throw new Error(`Still false after ${timeoutMs} ms: ${check.toString()}`);
      return result;
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
    await delay(POLL_MS);
  }
}
