import { iso, times, zap } from './lines';

const clock = (n: number) => iso(n).replace('T', ' ').replace('Z', '');

/** Logs in formats that Loopfold reads, with words that an operator uses too, of programs that are none. */
export const ORDINARY_LOGS: Record<string, string[]> = {
  'a web shop': times(6, (n) => [
    zap(n, 'order placed', { controller: 'OrdersController', path: '/cart/checkout', type: 'application/json' }),
    zap(n, 'reconciling payments', { operator: 'night-batch', orders: n }),
  ]),
  'a web shop that says where it runs': times(6, (n) => [
    zap(n, 'order placed', { logger: 'shop.CartController', kubernetes: { namespace: 'shop', pod_name: 'web-1' } }),
    zap(n, 'reconciled the ledger', { pod: 'web-1' }),
  ]),
  'a Go service with logrus': times(6, (n) => [
    `time="${iso(n)}" level=info msg="request served" route=users/list status=200`,
    `time="${iso(n)}" level=error msg="TaskRunner gave up" error="dial tcp 10.0.0.4:5432: connection refused"`,
  ]),
  'a Go service with slog': times(
    6,
    (n) => `time=${iso(n)} level=INFO msg="elected leader" namespace=billing node=${n}`,
  ),
  'a Go service with the standard logger': times(
    6,
    (n) => `${clock(n).replaceAll('-', '/')} podcast ${n} added by the operator`,
  ),
  'a Rust service': times(6, (n) => [
    `${iso(n + 0.123)}  INFO request{method=GET uri=/items}: tower_http::trace: finished latency=3 ms`,
    `${iso(n + 0.456)}  WARN stock::controller: pool is nearly empty idle=1`,
  ]),
  'a C++ program with glog': times(6, (n) => `I0305 10:00:0${n}.000000  4242 trainer.cc:88] step ${n} done`),
  'a chat about Kubernetes': times(6, (n) =>
    JSON.stringify({
      time: iso(n),
      user: 'ada',
      message: 'the kubelet restarted my pod, and controller-runtime hangs',
    }),
  ),
  'a game': times(6, (n) => [
    `${clock(n)},120 INFO  [game.Leaderboard] (main) Leaderboard updated for the volcano level`,
    `${clock(n)},480 INFO  [game.PlayerController] (main) Escape pod launched`,
  ]),
};
