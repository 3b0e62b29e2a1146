// One seat at a table, for each way of playing. No client parses a view: it only finds the step.
// `connect` calls `heard(step, frame)` for each frame, and returns a function that sends a command.

const net = require("node:net");
const WebSocket = require("ws");

const STEP = Buffer.from('"step":');
const GM = 0; // the first seat

function listen(port, path, options, heard) {
  const settings = { perMessageDeflate: false, skipUTF8Validation: true, ...options };
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, settings);
  socket.on("message", (frame) => {
    const at = frame.indexOf(STEP) + STEP.length;
    if (at >= STEP.length) heard(parseInt(frame.latin1Slice(at, Math.min(at + 12, frame.length))), frame);
  });
  socket.on("close", (code) => fail(`${path} was closed with ${code}`));
  return socket;
}

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

/** Requests on a connection that is kept, as a browser would. Node's own client costs far more. */
function requester(port, headers) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  let connection, lastUsed, done, missing;

  function read(chunk) {
    if (missing === null) {
      const head = chunk.latin1Slice(0, chunk.indexOf("\r\n\r\n") + 4);
      if (!head.startsWith("HTTP/1.1 2")) fail(chunk.toString());
      missing = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
    }
    missing -= chunk.length;
    if (missing === 0) done();
  }

  return (target, body = "") =>
    new Promise((resolve) => {
      // The server hangs up on one that has been idle for five seconds.
      if (!connection || Date.now() - lastUsed > 4000) {
        connection?.destroy();
        connection = net.connect({ host: "127.0.0.1", port, noDelay: true }).on("data", read);
      }
      [lastUsed, done, missing] = [Date.now(), resolve, null];
      const head = `${target} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n${lines.join("")}`;
      connection.write(`${head}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    });
}

function api(port, { battle, tokens }, seat, heard) {
  const headers = { Authorization: `Bearer ${tokens[seat]}` };
  const request = requester(port, { ...headers, "Content-Type": "application/json" });
  listen(port, `/api/battles/${battle}/stream`, { headers }, heard);
  return (command, step) =>
    request(`POST /api/battles/${battle}/commands`, JSON.stringify({ ...command, id: `${step}` }));
}

function page(port, { campaign, battle, cookie, tokens, step }, seat, heard) {
  const headers = { Cookie: `${cookie}=${tokens[seat]}` };
  const form = { "Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true" };
  const request = requester(port, { ...headers, ...form });
  const path = `/c/${campaign}/socket?battle=${battle}&after=${step}`;
  listen(port, path, { headers, perMessageDeflate: true }, heard); // Browsers always ask for it.
  return (command, step) => {
    const fields = { commands: JSON.stringify({ commands: [command] }), key: step };
    return request(`POST /b/${battle}/commands`, new URLSearchParams(fields).toString());
  };
}

/** As a real page does, it fetches a part that has changed unless the frame has brought it. */
function pageWithConsole(port, table, seat, heard) {
  const headers = { Cookie: `${table.cookie}=${table.tokens[seat]}`, "Accept-Encoding": "gzip" };
  const fetcher = (part) => oneAtATime(requester(port, headers), `GET /b/${table.battle}/${part}`);
  const [fetchConsole, fetchList] = [fetcher("console"), fetcher("roster")];
  return page(port, table, seat, (step, frame) => {
    heard(step);
    if (!frame.includes('"changed":true')) return;
    if (frame.includes('"console":null')) fetchConsole();
    // The GM's screen is wide enough to show the list of units all the time.
    if (seat === GM && frame.includes('"rows":null')) fetchList();
  });
}

/** A request that has yet to leave will bring the news anyway. */
function oneAtATime(request, target) {
  let [asking, waiting] = [Promise.resolve(), false];
  return () => {
    if (waiting) return;
    waiting = true;
    asking = asking.then(() => {
      waiting = false;
      return request(target);
    });
  };
}

/** It speaks Socket.IO itself, since boardgame.io's own client would parse and store each state. */
function peer(port, { battle, tokens }, seat, heard) {
  const [playerID, credentials] = [`${seat}`, tokens[seat]];
  const socket = listen(port, "/socket.io/?EIO=4&transport=websocket", {}, heard);
  const emit = (...message) => socket.send(`42/skirmish,${JSON.stringify(message)}`);
  socket.on("message", (frame) => {
    const kind = frame.latin1Slice(0, Math.min(2, frame.length));
    if (kind === "0{") socket.send("40/skirmish,");
    if (kind === "40") emit("sync", battle, playerID, credentials, tokens.length);
    if (kind === "2") socket.send("3");
  });
  return (command, step) => {
    const payload = { type: command.do, args: [command], playerID, credentials };
    emit("update", { type: "MAKE_MOVE", payload }, step - 1, battle, playerID);
  };
}

module.exports = { clients: { api, page, "page+console": pageWithConsole, peer }, fail };
