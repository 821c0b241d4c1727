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
        rules.on(Event.Frame.class, frame -> frame.zone().players().forEach(Pickups::gather));
    }

    /** Handlers run one at a time, so of two who reach a gem in one frame, the second finds it gone. */
    private static void gather(Player player) {
        for (Unit thing : player.zone().near(player.position(), REACH)) {
            if (thing.get(PICKUP) && !player.get(Health.DEAD)) {
                thing.remove();
                player.give(thing.kind(), 1);
                Score.award(player, thing);
            }
        }
    }
}
