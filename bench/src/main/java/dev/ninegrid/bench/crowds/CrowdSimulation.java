package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Position;
import java.util.List;

/** The agents of one {@link SceneLayout}, moved by Ninegrid or by Detour. They are numbered in the order of their starts. */
interface CrowdSimulation extends AutoCloseable {
    /** In thousandths of a tile. */
    int RADIUS = 400;

    /** In tiles a second. */
    int SPEED = 5;

    void walkTo(int agent, Position goal);

    /** Sends an agent after one that stands still, until their centres are that many tiles apart. */
    void follow(int agent, int target, double distance);

    /** Runs 40 ms, and returns where the agents are then. */
    List<Position> step();

    /** The time that all orders and steps so far have taken. */
    double nanos();

    @Override
    void close();
}
