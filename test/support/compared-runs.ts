import { failure, reconcile, times } from './lines';

/** Two runs of one operator. In the bad one a limit is lower, a step is gone, and from its fifth round a widget fails. */
export const goodRun = (from: number) =>
  times(8, (n) =>
    ['alpha', 'beta'].flatMap((name) =>
      reconcile(from + n * 30, name, ['sizing the pool', { limit: 220 }], 'checking the seal', 'Reconcile successful'),
    ),
  );

export const GOOD_RUN = goodRun(0);

export const badRun = (error = 'the ledger is locked') =>
  times(8, (n) =>
    ['gamma', 'delta'].flatMap((name) =>
      reconcile(
        7200 + n * 30,
        name,
        ['sizing the pool', { limit: 90 }],
        n >= 4 && name === 'delta' ? failure(error) : 'Reconcile successful',
      ),
    ),
  );
