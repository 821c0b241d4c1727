package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.server.saving.SqlWorldStore;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;

/** What a node needs to run zones. */
public record ZoneHostDependencies(
        ZoneRunner.ZoneStarter starter, ZoneSimulation.Dependencies zones, SqlWorldStore sqlStore) {}
