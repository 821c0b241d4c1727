package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.util.List;

/** The players' attacks. Everyone near a kill gets the whole reward, so playing together costs nobody anything. */
final class Attacks implements Game {
    static final Attribute<Integer> KILLS = Attribute.integer("kills", 0).saved();

    /** The item that a creature leaves to each player; empty for none. */
    private static final Attribute<String> DROP = Attribute.text("drop", "");

    private static final double STRIKE_RADIUS = 1.2;
    private static final double WHIRL_RADIUS = 2.8;
    private static final double SHARED_WITHIN = 16;
    private static final int GOLD_PER_POINT = 2;

    @Override
    public void define(Rules rules) {
        rules.declare(KILLS, DROP);
        rules.action("strike", action -> {
            Player player = Death.requireAlive(action.player());
            player.face(action.point());
            player.show("slash");
            creaturesAround(action.target(), STRIKE_RADIUS).forEach(creature -> hit(creature, player, 1, 0.4));
        });
        rules.action("whirl", action -> {
            Player player = Death.requireAlive(action.player());
            player.show("whirl");
            creaturesAround(player, WHIRL_RADIUS).forEach(creature -> hit(creature, player, 2, 2.5));
        });
    }

    private static List<Unit> creaturesAround(Unit center, double radius) {
        return center.zone().near(center.position(), radius).stream()
                .filter(unit -> Creatures.isCreature(unit) && center.zone().canSee(center, unit))
                .toList();
    }

    private static void hit(Unit creature, Player player, int multiplier, double knockback) {
        Creatures.provoke(creature, player);
        int attack = multiplier * player.get(Equipment.ATTACK);
        if (Health.wound(creature, attack + player.zone().random().nextInt(attack / 3 + 1), "hit")) {
            slay(creature);
        } else if (!Bosses.isBoss(creature)) {
            creature.push(player.position(), knockback);
        }
    }

    private static void slay(Unit creature) {
        boolean boss = Bosses.isBoss(creature);
        // A dungeon holds only one party, so a member who fell and is on the way back shares in its kills too.
        List<Player> players = creature.zone().instanceKey().isPresent()
                ? creature.zone().players()
                : Death.playersNear(creature, SHARED_WITHIN).toList();
        for (Player player : players) {
            player.add(KILLS, 1);
            player.add(Score.GOLD, GOLD_PER_POINT * Score.award(player, creature));
            if (!creature.get(DROP).isEmpty()) {
                player.give(creature.get(DROP), 1);
            }
            if (boss) {
                player.playSound("victory");
                Dungeon.recordVictory(player);
            }
            Story.recordKill(player, creature.kind());
        }
        creature.show("puff");
        creature.remove();
    }
}
