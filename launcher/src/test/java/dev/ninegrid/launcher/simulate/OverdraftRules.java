package dev.ninegrid.launcher.simulate;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;

/** A game that prints as it runs, and lets a player spend more than they have. */
public final class OverdraftRules implements Game {
    private static final Attribute<Integer> GOLD = Attribute.integer("gold", 10);

    @Override
    public void define(Rules rules) {
        System.out.println("defining");
        rules.declare(GOLD);
        rules.invariant("no debt", zone -> zone.players().stream().allMatch(player -> player.get(GOLD) >= 0));
        rules.command("spend", "Spends 6 gold.", (player, none) -> player.add(GOLD, -6));
    }
}
