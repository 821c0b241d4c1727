package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;

/** A scene's map, and where each of its agents starts. */
record SceneLayout(Bounds bounds, List<Bounds> walls, List<Position> starts) {}
