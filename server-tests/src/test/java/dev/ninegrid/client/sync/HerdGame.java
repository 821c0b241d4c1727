package dev.ninegrid.client.sync;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.util.random.RandomGenerator;

/** Wandering sheep on a map of three by three cells, so that a player sees most of them but not all. */
record HerdGame(int sheep, RandomGenerator random) implements Game {
    /** The rest stand, which keeps a long run affordable. */
    private static final int MAX_WALKERS = 200;

    LoadedGame loadIn(Path folder) {
        TwoMapGame.write(folder.resolve("game.json"), "{ \"units\": { \"sheep\": { \"speed\": 1 } } }");
        TwoMapGame.write(folder.resolve("maps/meadow.tmx"), """
                <map orientation='orthogonal' width='48' height='48' tilewidth='10' tileheight='10'>
                 <properties><property name='cellSize' value='22'/></properties>
                 <objectgroup name='Collisions'><object x='200' y='100' width='10' height='100'/></objectgroup>
                 <objectgroup name='Spawn'><object x='300' y='300'><point/></object></objectgroup>
                </map>""");
        return TwoMapGame.load(folder, null, this);
    }

    @Override
    public void define(Rules rules) {
        rules.on(Event.ZoneStarted.class, started -> {
            for (int count = 0; count < sheep; count++) {
                Unit one = started.zone().spawn("sheep", anywhere());
                if (count < MAX_WALKERS) {
                    wander(one);
                }
            }
        });
        rules.on(Event.UnitArrived.class, arrived -> wander(arrived.unit()));
    }

    private void wander(Unit unit) {
        if (!(unit instanceof Player)) {
            unit.walkTo(anywhere());
        }
    }

    private Point anywhere() {
        return new Point(random.nextDouble(1, 47), random.nextDouble(1, 47));
    }
}
