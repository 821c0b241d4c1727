package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.List;

/** Damage and healing. */
final class Health implements Game {
    static final Attribute<Integer> HEALTH =
            Attribute.integer("health", 100).visibleToAll().saved();
    static final Attribute<Integer> MAX_HEALTH =
            Attribute.integer("max_health", 100).visibleToAll();

    private static final Duration FIGHT_LASTS = Duration.ofSeconds(5);
    private static final Duration BETWEEN_MENDS = Duration.ofSeconds(1);
    private static final int BERRY_HEALS = 40;
    private static final int POTION_HEALS = 70;
    private static final double POTION_REACH = 6;
    private static final int SPRING_HEALS = 20;
    private static final int REST_HEALS = 5;

    @Override
    public void define(Rules rules) {
        rules.declare(HEALTH, MAX_HEALTH);
        rules.invariant(
                "health is between 0 and the maximum",
                zone -> zone.units().stream().allMatch(Health::isInRange));
        rules.on(Event.PlayerJoined.class, joined -> startMending(joined.player()));
        rules.onTimer("mend", Health::mend);
        rules.action("eat", action -> eat(Death.requireAlive(action.player())));
        rules.action("drink", action -> drink(Death.requireAlive(action.player())));
    }

    /** Returns whether the damage killed the unit. */
    static boolean wound(Unit unit, int damage, String effect) {
        unit.show(effect, "-" + damage);
        return unit.add(HEALTH, -Math.min(damage, unit.get(HEALTH))) == 0;
    }

    /** Wounds a living player, by more in a deep dungeon and by less in armour. */
    static void hurt(Player player, int damage, String attacker) {
        double factor = Dungeon.difficultyOf(player.zone()) * (100 - player.get(Equipment.DEFENCE)) / 100;
        player.startTimer("fight", FIGHT_LASTS);
        if (wound(player, (int) Math.ceil(damage * factor), "hurt")) {
            Death.kill(player, attacker);
        } else {
            startMending(player);
        }
    }

    static boolean isFighting(Unit player) {
        return player.hasTimer("fight");
    }

    static void heal(Unit unit, int most) {
        int amount = Math.min(most, lacking(unit));
        if (amount > 0) {
            unit.add(HEALTH, amount);
            unit.show("heal", "+" + amount);
        }
    }

    static void startMending(Unit player) {
        if (lacking(player) > 0) {
            player.startTimer("mend", BETWEEN_MENDS);
        }
    }

    private static void mend(Unit player) {
        if (player.get(Death.DEAD)) {
            return;
        }
        if (player.zone().areas("spring").stream().anyMatch(spring -> spring.contains(player.position()))) {
            heal(player, SPRING_HEALS);
        } else if (!isFighting(player)) {
            player.add(HEALTH, Math.min(REST_HEALS, lacking(player)));
        }
        startMending(player);
    }

    private static void eat(Player player) {
        if (lacking(player) == 0) {
            throw new Refusal("You are not hurt.");
        }
        if (!player.take("berry", 1)) {
            throw new Refusal("You have no berries. They grow in the forest, and the Baker has some.");
        }
        heal(player, BERRY_HEALS);
    }

    private static void drink(Player player) {
        if (!player.take("potion", 1)) {
            throw new Refusal("You have no potions. The Baker sells them.");
        }
        List<Player> wounded = Death.livingNear(player, POTION_REACH)
                .filter(other -> lacking(other) > 0)
                .toList();
        if (wounded.isEmpty()) {
            // A refusal undoes the handler, so the player keeps the potion.
            throw new Refusal("Nobody here is hurt.");
        }
        wounded.forEach(other -> heal(other, POTION_HEALS));
    }

    private static boolean isInRange(Unit unit) {
        int health = unit.get(HEALTH);
        return health >= 0 && health <= unit.get(MAX_HEALTH);
    }

    private static int lacking(Unit unit) {
        return unit.get(MAX_HEALTH) - unit.get(HEALTH);
    }
}
