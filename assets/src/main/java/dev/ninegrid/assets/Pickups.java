package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** Gems and berries go to whoever walks over them. Each is a unit whose kind is its item's name. */
final class Pickups implements Game {
    private static final Attribute<Boolean> PICKUP = Attribute.flag("pickup");
    private static final double REACH = 0.8;

    @Override
    public void define(Rules rules) {
        rules.declare(PICKUP);
        rules.on(
                Event.Frame.class,
                frame -> frame.zone().units().stream()
                        .filter(unit -> unit.get(PICKUP))
                        .forEach(Pickups::offer));
    }

    /**
     * Gives the pickup to the nearest player in reach. Searching around each pickup, and not each player, keeps a crowd
     * cheap.
     */
    private static void offer(Unit thing) {
        for (Unit unit : thing.zone().near(thing.position(), REACH)) {
            if (unit instanceof Player player && !player.get(Health.DEAD)) {
                thing.remove();
                player.give(thing.kind(), 1);
                Score.award(player, thing);
                return;
            }
        }
    }
}
