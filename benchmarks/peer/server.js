// node server.js [FOLDER]: serves the skirmish from flat files in the folder, or from memory.

const { Server, FlatFile, Origins } = require("boardgame.io/server");
const game = require("./game.js");

const dir = process.argv[2];
const db = dir ? new FlatFile({ dir, logging: false }) : undefined;

Server({ games: [game], db, origins: [Origins.LOCALHOST] })
  .run(0)
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}/`));
