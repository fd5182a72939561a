// An experiment, and no part of the race: it stretches each table's first wait, so that the tables do not start together.
// Usage: NODE_OPTIONS="--require $PWD/benchmarks/gentle_start.js" python benchmarks/race/run.py --tables 2000 --pause 3000 floor
const timers = require("timers/promises");

const STRETCH = 4;

if (process.argv[1]?.endsWith("load.js")) {
  const sleep = timers.setTimeout;
  let yetToStart = Number(process.argv[5]);
  timers.setTimeout = (ms) => sleep(yetToStart-- > 0 ? STRETCH * ms : ms);
}
