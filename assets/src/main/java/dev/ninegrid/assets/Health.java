package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.stream.Stream;

/** Players' damage, healing, death and respawning. */
final class Health implements Game {
    static final Attribute<Integer> HEALTH =
            Attribute.integer("health", 100).visibleToAll().saved();
    static final Attribute<Integer> MAX_HEALTH =
            Attribute.integer("max_health", 100).visibleToAll();
    static final Attribute<Boolean> DEAD = Attribute.flag("dead").visibleToAll();

    private static final Duration DEATH_LASTS = Duration.ofSeconds(4);
    private static final Duration FIGHT_LASTS = Duration.ofSeconds(5);
    private static final Duration BETWEEN_MENDS = Duration.ofSeconds(1);
    private static final int BERRY_HEALS = 40;
    private static final int SPRING_HEALS = 20;
    private static final int REST_HEALS = 2;

    @Override
    public void define(Rules rules) {
        rules.declare(HEALTH, MAX_HEALTH, DEAD);
        rules.on(Event.PlayerJoined.class, joined -> {
            // A player who logged out while dead is still dead.
            if (joined.player().get(HEALTH) == 0) {
                die(joined.player());
            } else {
                joined.player().startTimer("mend", BETWEEN_MENDS);
            }
        });
        rules.onTimer("mend", Health::mend);
        rules.onTimer("respawn", unit -> respawn((Player) unit));
        rules.action("eat", action -> eat(action.player()));
        rules.action("home", action -> {
            if (action.player().hasTimer("fight")) {
                throw new Refusal("Not in the middle of a fight.");
            }
            action.player().moveTo("town");
        });
    }

    static void requireAlive(Player player) {
        if (player.get(DEAD)) {
            throw new Refusal("You are dead. It will pass.");
        }
    }

    static Stream<Player> livingNear(Unit unit, double distance) {
        return unit.zone().near(unit.position(), distance).stream()
                .filter(Player.class::isInstance)
                .map(Player.class::cast)
                .filter(player -> !player.get(DEAD));
    }

    /** Returns whether the damage killed the unit. */
    static boolean wound(Unit unit, int damage, String effect) {
        unit.show(effect, "-" + damage);
        return unit.add(HEALTH, -Math.min(damage, unit.get(HEALTH))) == 0;
    }

    static void hurt(Player player, int damage, Unit attacker) {
        player.startTimer("fight", FIGHT_LASTS);
        player.startTimer("mend", BETWEEN_MENDS);
        if (wound(player, damage, "hurt")) {
            die(player);
            player.tell("The " + attacker.name() + " got you. You keep your gems, and wake in a moment.");
        }
    }

    private static void die(Player player) {
        player.set(DEAD, true);
        player.setFrozen(true);
        player.cancelTimer("mend");
        player.startTimer("respawn", DEATH_LASTS);
    }

    /** The cave is far from town, so players who die there respawn at the forest's camp. */
    private static void respawn(Player player) {
        player.set(DEAD, false);
        player.set(HEALTH, player.get(MAX_HEALTH));
        player.setFrozen(false);
        player.cancelTimer("fight");
        player.moveTo("forest");
    }

    private static void mend(Unit player) {
        if (player.zone().areas("spring").stream().anyMatch(spring -> spring.contains(player.position()))) {
            heal(player, SPRING_HEALS);
        } else if (!player.hasTimer("fight")) {
            player.add(HEALTH, Math.min(REST_HEALS, lacking(player)));
        }
        if (lacking(player) > 0) {
            player.startTimer("mend", BETWEEN_MENDS);
        }
    }

    private static void eat(Player player) {
        requireAlive(player);
        if (lacking(player) == 0) {
            throw new Refusal("You are not hurt.");
        }
        if (!player.take("berry", 1)) {
            throw new Refusal("You have no berries. They grow in the forest, and the Baker has some.");
        }
        heal(player, BERRY_HEALS);
    }

    static void heal(Unit unit, int most) {
        int amount = Math.min(most, lacking(unit));
        if (amount > 0) {
            unit.add(HEALTH, amount);
            unit.show("heal", "+" + amount);
        }
    }

    private static int lacking(Unit unit) {
        return unit.get(MAX_HEALTH) - unit.get(HEALTH);
    }
}
