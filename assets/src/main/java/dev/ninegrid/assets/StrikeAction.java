package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** The players' only attack. Every player nearby gets credit for a kill, so playing together costs nobody points. */
final class StrikeAction implements Game {
    static final Attribute<Integer> POWER =
            Attribute.integer("power", 10).visibleToOwner().saved();
    static final Attribute<Integer> KILLS = Attribute.integer("kills", 0).saved();

    private static final double SWEEP = 1.2;
    private static final double KNOCKBACK = 0.8;
    private static final double SHARED_WITHIN = 10;

    @Override
    public void define(Rules rules) {
        rules.declare(POWER, KILLS);
        rules.action("strike", action -> {
            Player player = action.player();
            Health.requireAlive(player);
            player.face(action.point());
            player.show("slash");
            player.zone().near(action.point(), SWEEP).stream()
                    .filter(Creatures::isCreature)
                    .filter(creature -> player.zone().canSee(action.target(), creature))
                    .forEach(creature -> hit(creature, player));
        });
    }

    private static void hit(Unit creature, Player player) {
        int power = player.get(POWER);
        if (Health.wound(creature, power + player.zone().random().nextInt(power / 3 + 1), "hit")) {
            slay(creature);
            return;
        }
        Creatures.provoke(creature, player);
        if (!creature.get(Creatures.GIANT)) {
            creature.push(player.position(), KNOCKBACK);
        }
    }

    private static void slay(Unit creature) {
        Health.livingNear(creature, SHARED_WITHIN).forEach(player -> {
            player.add(KILLS, 1);
            Score.award(player, creature);
            if (creature.get(Creatures.GIANT)) {
                player.give("diamond", 1);
                player.showCard(
                        "The Golem has fallen",
                        "Its heart is yours: a Diamond. Type [item:Diamond] in chat to show it off.\n\nThe gold arch here leads to town. The Golem is back in a minute.");
            }
        });
        creature.show("puff");
        creature.remove();
    }
}
