// boardgame.io serving Watch on 127.0.0.1: `node server.js [--folder FOLDER] --port PORT`.
// With a folder it uses the FlatFile store, and without one the memory store.
const { parseArgs } = require("node:util");
const { FlatFile, Server } = require("boardgame.io/server");

const { values } = parseArgs({ options: { folder: { type: "string" }, port: { type: "string" } } });
const db = values.folder ? new FlatFile({ dir: values.folder }) : undefined;

// The inner object goes to `listen`, which is the only way to name a host.
Server({ games: [require("./watch")], db, origins: [] }).run({ port: { host: "127.0.0.1", port: Number(values.port) } });
