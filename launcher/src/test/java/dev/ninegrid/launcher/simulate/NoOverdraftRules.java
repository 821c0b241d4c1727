package dev.ninegrid.launcher.simulate;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;

/** {@link OverdraftRules} with its bug fixed. */
public final class NoOverdraftRules implements Game {
    private static final Attribute<Integer> GOLD = Attribute.integer("gold", 10);

    @Override
    public void define(Rules rules) {
        rules.declare(GOLD);
        rules.invariant("no debt", zone -> zone.players().stream().allMatch(player -> player.get(GOLD) >= 0));
        rules.command("spend", "Spends 6 gold.", (player, none) -> {
            if (player.get(GOLD) < 6) {
                throw new Refusal("You need 6 gold.");
            }
            player.add(GOLD, -6);
        });
    }
}
