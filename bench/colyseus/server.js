// Colyseus in its cheapest form: a click sends a start and a destination, and no position is ever patched.
// Usage: node server.js TILES. It answers each line of input with its frame counts, and ends with the input.
import { createInterface } from "node:readline";
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const PERIOD_MS = 40;
const STRIDE = 0.2;
const CELL = 32;
const MARGIN = CELL / 16;
const columns = Math.ceil(Number(process.argv[2]) / CELL);
// Where everyone sees everyone, one patch serves all, which is far cheaper than a view for each.
const filtered = columns > 1;
let frames = 0;
let lateFrames = 0;

Encoder.BUFFER_SIZE = 16 * 1024 * 1024;

const Player = schema(
  { name: t.string(), x: t.float32(), y: t.float32(), goalX: t.float32(), goalY: t.float32() },
  "Player",
);
// Only the clients that time the frames see it. In a crowd, they get it as a message.
const Clock = schema({ stamp: t.string() }, "Clock");
const World = filtered
  ? schema({ players: t.map(Player).view(), clocks: t.map(Clock).view() }, "World")
  : schema({ players: t.map(Player) }, "World");

const indexOf = (coordinate) => Math.min(columns - 1, Math.floor(coordinate / CELL));
const isWithin = (index, coordinate) => coordinate >= index * CELL - MARGIN && coordinate < (index + 1) * CELL + MARGIN;
const sees = (one, other) => one && other && Math.abs(one.x - other.x) <= 1 && Math.abs(one.y - other.y) <= 1;

const cells = Array.from({ length: columns * columns }, (_, index) => ({
  x: index % columns,
  y: Math.floor(index / columns),
  walkers: new Set(),
}));
for (const cell of cells) {
  cell.view = cells.filter((other) => sees(cell, other));
}

function moveTo(walker, next) {
  const before = walker.cell;
  before?.walkers.delete(walker);
  for (const cell of before?.view.filter((seen) => !sees(next, seen)) ?? []) {
    for (const other of cell.walkers) {
      other.view.remove(walker.player);
      walker.view.remove(other.player);
    }
  }
  for (const cell of next?.view.filter((seen) => !sees(before, seen)) ?? []) {
    for (const other of cell.walkers) {
      other.view.add(walker.player);
      walker.view.add(other.player);
    }
  }
  next?.walkers.add(walker);
  walker.cell = next;
}

const cellOf = (walker) => cells[indexOf(walker.x) + columns * indexOf(walker.y)];

function step(walker) {
  const dx = walker.goalX - walker.x;
  const dy = walker.goalY - walker.y;
  const share = Math.min(1, STRIDE / Math.sqrt(dx * dx + dy * dy));
  walker.x += dx * share;
  walker.y += dy * share;
  if (filtered && !(isWithin(walker.cell.x, walker.x) && isWithin(walker.cell.y, walker.y))) {
    moveTo(walker, cellOf(walker));
  }
}

class Town extends Room {
  walkers = new Map();
  timers = new Set();
  frameClock = new Clock();

  onCreate() {
    this.autoDispose = false;
    this.patchRate = null;
    this.state = new World();
    this.state.clocks?.set("clock", this.frameClock);
    this.onMessageBytes(0, (client, bytes) => {
      const walker = this.walkers.get(client);
      walker.goalX = bytes.readInt32BE(0) / 1000;
      walker.goalY = bytes.readInt32BE(4) / 1000;
      walker.player.assign({ x: walker.x, y: walker.y, goalX: walker.goalX, goalY: walker.goalY });
    });
    this.tickFrom(performance.now(), 0);
  }

  // On absolute deadlines, as the other two servers. A frame whose turn has wholly passed is late, and is left out.
  tickFrom(start, last) {
    const frame = Math.floor((performance.now() - start) / PERIOD_MS);
    if (frame > last) {
      frames += frame - last;
      lateFrames += frame - last - 1;
      this.walkers.forEach(step);
      this.frameClock.stamp = `<<${frame}>>`;
      this.broadcastPatch();
      if (!filtered) {
        this.timers.forEach((client) => client.send(0, this.frameClock.stamp));
      }
    }
    setTimeout(() => this.tickFrom(start, frame), Math.max(0, start + (frame + 1) * PERIOD_MS - performance.now()));
  }

  onJoin(client, { name, x, y, timesFrames }) {
    const player = new Player().assign({ name, x, y, goalX: x, goalY: y });
    const walker = { player, x, y, goalX: x, goalY: y, view: null, cell: null };
    this.state.players.set(client.sessionId, player);
    this.walkers.set(client, walker);
    if (filtered) {
      walker.view = client.view = new StateView();
      walker.view.add(player);
      moveTo(walker, cellOf(walker));
    }
    if (timesFrames) {
      this.timers.add(client);
      client.view?.add(this.frameClock);
    }
  }

  onLeave(client) {
    moveTo(this.walkers.get(client), null);
    this.walkers.delete(client);
    this.timers.delete(client);
    this.state.players.delete(client.sessionId);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("town", Town);
await server.listen(0, "127.0.0.1");
console.log(`listening on 127.0.0.1:${transport.server.address().port}`);
createInterface({ input: process.stdin })
  .on("line", () => console.log(`${frames} ${lateFrames}`))
  .on("close", () => process.exit());
