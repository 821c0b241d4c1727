package dev.ninegrid.fx.quest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;
import org.junit.jupiter.api.Test;

class QuestRouteTest {
    private static final Position START = Position.ofTiles(5, 5);
    private static final Position GOAL = Position.ofTiles(15, 5);

    private final NavMesh open = field();
    private final NavMesh walled = open.with(new Bounds(9_000, 0, 11_000, 15_000));
    private final QuestRoute route = new QuestRoute(Runnable::run);
    private long nanos;

    @Test
    void leadsAroundAWallAndStraightOnceItIsGone() {
        assertTrue(settledWaypoint(walled, START).tileY() >= 15);
        assertEquals(GOAL, settledWaypoint(open, START));
    }

    @Test
    void skipsABendThatThePlayerHasReached() {
        assertTrue(settledWaypoint(walled, Position.ofTiles(8.5, 14.8)).tileX() >= 11);
    }

    @Test
    void forgetsThePathOnAnotherMap() {
        settledWaypoint(walled, START);
        assertEquals(GOAL, route.nextWaypoint(field(), START, GOAL, nanos));
    }

    private Position settledWaypoint(NavMesh mesh, Position from) {
        nanos += QuestRoute.SEARCH_PERIOD.toNanos();
        route.nextWaypoint(mesh, from, GOAL, nanos);
        return route.nextWaypoint(mesh, from, GOAL, nanos);
    }

    private static NavMesh field() {
        return NavMesh.bake(new Bounds(0, 0, 20_000, 20_000), List.of(), 300);
    }
}
