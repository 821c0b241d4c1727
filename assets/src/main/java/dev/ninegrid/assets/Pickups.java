package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;

/** Gems and berries go to whoever walks over them. Each is a unit whose kind is its item's name. */
final class Pickups implements Game {
    private static final Attribute<Boolean> PICKUP = Attribute.flag("pickup");
    private static final double REACH = 0.8;
    private static final Duration BETWEEN_CHECKS = Duration.ofMillis(80);

    @Override
    public void define(Rules rules) {
        rules.declare(PICKUP);
        rules.on(Event.UnitSpawned.class, spawned -> {
            if (spawned.unit().get(PICKUP)) {
                offer(spawned.unit());
            }
        });
        rules.onTimer("offer", Pickups::offer);
    }

    /** Searching around each pickup, and not around each player, keeps a crowd cheap. */
    private static void offer(Unit thing) {
        thing.startTimer("offer", BETWEEN_CHECKS);
        Death.livingNear(thing, REACH).findFirst().ifPresent(player -> {
            thing.remove();
            player.give(thing.kind(), 1);
            Score.award(player, thing);
        });
    }
}
