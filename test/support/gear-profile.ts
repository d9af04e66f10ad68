import { zap } from './lines';

/** A user's profile that reads `steady`'s field as a count of replicas, so that rows say "Gear running 1→2". */
export const GEAR_PROFILE = {
  name: 'mine',
  rules: [
    {
      sample: zap(0, 'checked', { ready: 1 }),
      fields: { ready: '^(?<running>\\d+)$' },
      set: { replicaType: 'Gear', expected: '2' },
    },
  ],
};
