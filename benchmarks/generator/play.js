// The load generator for every server. It reads a plan from standard input (see load.py), prints
// a line once the tables are warm, and then a line with the times of the commands after that.

const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { clients, fail } = require("./clients.js");

const PATIENCE_MS = 60_000;

const plan = JSON.parse(readFileSync(0, "utf8"));

/** Returns a function that plays the next command, and gives the time until every seat had it. */
async function seat(table) {
  const heard = table.tokens.map(() => 0);
  let step = table.step;
  let arrived;
  const everyoneHasIt = () => new Promise((resolve) => (arrived = resolve));
  const senders = table.tokens.map((_token, seat) =>
    clients[plan.client](plan.port, table, seat, (number) => {
      heard[seat] = number;
      if (heard.every((each) => each === step)) arrived(performance.now());
    }),
  );
  await everyoneHasIt();
  return async () => {
    const [seat, command] = plan.script[(step - 1) % plan.script.length];
    const [pushed, sent] = [everyoneHasIt(), performance.now()];
    await senders[seat](command, step++);
    return (await pushed) - sent;
  };
}

/** With a pause, each table's commands come at random, that many seconds apart on average. */
async function playUntil(tables, seconds, commands) {
  const [times, end] = [[], performance.now() + 1000 * seconds];
  const play = async (next) => {
    for (let played = 0; played < commands; played++) {
      const pause = -Math.log(1 - Math.random()) * 1000 * plan.pause;
      if (performance.now() + pause > end) break;
      if (pause) await sleep(pause);
      times.push(await next());
      stalled.refresh();
    }
  };
  await Promise.all(tables.map(play));
  return times;
}

const stalled = setTimeout(() => fail("The server has stopped answering."), PATIENCE_MS);

async function main() {
  const tables = [];
  for (const table of plan.tables) {
    tables.push(await seat(table));
    stalled.refresh();
  }
  const warmUp = await playUntil(tables, plan.warm_up, Infinity);
  console.log(warmUp.length);
  const start = performance.now();
  const times = await playUntil(tables, plan.seconds, plan.commands ?? Infinity);
  const seconds = (performance.now() - start) / 1000;
  process.stdout.write(`${JSON.stringify({ seconds, times })}\n`, () => process.exit());
}

main();
