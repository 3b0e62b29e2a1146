// The skirmish as a boardgame.io game, with the settings under which it runs fastest.
// It checks and rolls what Sortie does for these commands, but lists no legal options.

const { INVALID_MOVE, ActivePlayers } = require("boardgame.io/core");

const distance = (a, b) => Math.abs(a.at[0] - b.at[0]) + Math.abs(a.at[1] - b.at[1]);
const weaponOf = (G, unit, name) => G.machines[unit.machine].weapons.find((w) => w.name === name);

function reaches(G, unit, name, target) {
  const weapon = weaponOf(G, unit, name);
  const apart = distance(unit, target);
  return weapon && unit.en >= weapon.en && weapon.range[0] <= apart && apart <= weapon.range[1];
}

function canWalk(G, unit, [toX, toY]) {
  const taken = new Set(Object.values(G.units).map(({ at }) => `${at[0]},${at[1]}`));
  let frontier = [unit.at];
  for (let left = G.machines[unit.machine].move; left > 0; left--) {
    const reached = [];
    for (const [x, y] of frontier) {
      for (const [nextX, nextY] of [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]]) {
        if (G.map[nextY]?.[nextX] !== "." || taken.has(`${nextX},${nextY}`)) continue;
        if (nextX === toX && nextY === toY) return true;
        taken.add(`${nextX},${nextY}`);
        reached.push([nextX, nextY]);
      }
    }
    frontier = reached;
  }
  return false;
}

function strike(G, random, unit, name, target) {
  const weapon = weaponOf(G, unit, name);
  const [count, sides] = weapon.dice.split("d").map(Number);
  unit.en -= weapon.en;
  if (random.D20() + G.pilots[unit.pilot].shooting >= G.machines[target.machine].mobility) {
    target.hp -= random.Die(sides, count).reduce((sum, face) => sum + face);
  }
}

function endTurn(G, unit) {
  unit.finished = true;
  G.acting = (G.acting + 1) % G.order.length;
  if (G.acting > 0) return;
  G.round += 1;
  for (const each of Object.values(G.units)) each.moved = each.finished = false;
}

/** A move that only the server plays, for the owner of the unit that is being asked. */
const command = (play) => ({
  client: false,
  move({ G, playerID, random }, given) {
    const unit = G.units[given.unit];
    const asked = G.attack ? G.attack.target : G.order[G.acting];
    if (given.unit !== asked || unit.owner !== playerID) return INVALID_MOVE;
    if (play(G, unit, given, random) === INVALID_MOVE) return INVALID_MOVE;
    G.step += 1;
  },
});

module.exports = {
  name: "skirmish",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },

  setup(_context, { map, machines, pilots, units, order }) {
    const fielded = units.map(({ id, owner = "0", ...unit }) => {
      const { hp, en } = machines[unit.machine];
      const state = { hp, en, mp: null, mode: "walk", status: "active", hidden: false };
      return [id, { ...unit, ...state, owner, moved: false, finished: false }];
    });
    const start = { step: 1, round: 1, acting: 0, attack: null };
    return { ...start, map, machines, pilots, order, units: Object.fromEntries(fielded) };
  },

  playerView({ G, playerID }) {
    const seen = Object.entries(G.units).filter(([, unit]) => playerID === "0" || !unit.hidden);
    return { ...G, units: Object.fromEntries(seen) };
  },

  moves: {
    move: command((G, unit, { to }) => {
      if (G.attack || unit.moved || !canWalk(G, unit, to)) return INVALID_MOVE;
      Object.assign(unit, { at: to, moved: true });
    }),
    attack: command((G, unit, { unit: id, weapon, targets: [target] }) => {
      if (G.attack || !reaches(G, unit, weapon, G.units[target])) return INVALID_MOVE;
      G.attack = { unit: id, weapon, target };
    }),
    counter: command((G, unit, { weapon }, random) => {
      const attacker = G.attack && G.units[G.attack.unit];
      if (!attacker || !reaches(G, unit, weapon, attacker)) return INVALID_MOVE;
      strike(G, random, attacker, G.attack.weapon, unit);
      strike(G, random, unit, weapon, attacker);
      G.attack = null;
      endTurn(G, attacker);
    }),
    end: command((G, unit) => (G.attack ? INVALID_MOVE : endTurn(G, unit))),
  },
};
