package dev.ninegrid.bench.crowds;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.bench.harness.SteppedServer;
import dev.ninegrid.server.gate.ViewerByteCounter;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.world.Position;
import java.util.List;

/** A crowd in a real zone, ordered through the game API. Its time covers whole frames, with their path searches. */
final class NinegridCrowd implements CrowdSimulation {
    private final SteppedServer server;
    private final List<Unit> units;
    private long nanos;

    /**
     * Spawns the units.
     *
     * @param kind one of {@link SceneGame}'s
     * @param viewers they stand in the middle of the map, and start counting once they have their first snapshots
     */
    NinegridCrowd(SceneLayout arena, String kind, List<ViewerByteCounter> viewers) {
        server = new SteppedServer(SceneGame.load(arena), RecordingConfig.NONE);
        units = arena.starts().stream()
                .map(start -> server.zone().spawn(kind, pointOf(start)))
                .toList();
        for (int i = 0; i < viewers.size(); i++) {
            server.join("Viewer" + i, viewers.get(i), viewers.get(i).sync());
        }
        Point size = server.zone().size();
        server.zone().players().forEach(viewer -> viewer.teleport(new Point(size.x() / 2, size.y() / 2)));
        server.runFrame();
        server.runFrame();
        viewers.forEach(ViewerByteCounter::reset);
    }

    private static Point pointOf(Position position) {
        return new Point(position.tileX(), position.tileY());
    }

    @Override
    public void walkTo(int agent, Position goal) {
        time(() -> units.get(agent).walkTo(pointOf(goal)));
    }

    @Override
    public void follow(int agent, int target, double distance) {
        time(() -> units.get(agent).follow(units.get(target), distance));
    }

    @Override
    public List<Position> step() {
        time(server::runFrame);
        return units.stream()
                .map(Unit::position)
                .map(point -> Position.ofTiles(point.x(), point.y()))
                .toList();
    }

    private void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        nanos += System.nanoTime() - start;
    }

    @Override
    public double nanos() {
        return (double) nanos;
    }

    @Override
    public void close() {
        server.close();
    }
}
