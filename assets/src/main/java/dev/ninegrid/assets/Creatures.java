package dev.ninegrid.assets;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.Optional;

/** Creatures roam, chase players that they see, and strike after a wind-up that a quick player can dodge. */
final class Creatures implements Game {
    static final Attribute<Integer> DAMAGE = Attribute.integer("damage", 0);
    /** How far it notices players. At 0 it only fights back. */
    static final Attribute<Double> SIGHT = Attribute.decimal("sight", 0);

    private static final int NOBODY = 0;
    private static final Attribute<Integer> PREY = Attribute.integer("prey", NOBODY);
    /** A member of a pack calls the others of its kind to its fight. */
    private static final Attribute<Boolean> PACK = Attribute.flag("pack");
    /** The kind's own health, which {@link #scaleHealth} multiplies. */
    private static final Attribute<Integer> BASE_HEALTH = Attribute.integer("base_health", 0);
    /** Where the creature appeared. */
    private static final Attribute<Double> POST_X = Attribute.decimal("post_x", 0);

    private static final Attribute<Double> POST_Y = Attribute.decimal("post_y", 0);

    private static final double LEASH = 12;
    private static final double PACK_RANGE = 9;
    private static final double REACH = 1.8;
    private static final double CLOSE = 1.2;
    private static final Duration WIND_UP = Duration.ofMillis(400);
    private static final Duration BETWEEN_BLOWS = Duration.ofMillis(1_300);
    private static final Duration BETWEEN_THOUGHTS = Duration.ofMillis(240);
    private static final int THOUGHTS_BETWEEN_STROLLS = 16;

    @Override
    public void define(Rules rules) {
        rules.declare(DAMAGE, SIGHT, PREY, PACK, BASE_HEALTH, POST_X, POST_Y);
        rules.on(Event.UnitSpawned.class, spawned -> {
            Unit unit = spawned.unit();
            if (isCreature(unit)) {
                unit.set(BASE_HEALTH, unit.get(Health.MAX_HEALTH));
                unit.set(POST_X, unit.position().x());
                unit.set(POST_Y, unit.position().y());
                unit.startTimer("think", Duration.ofSeconds(1));
            }
        });
        rules.onTimer("think", Creatures::think);
        rules.onTimer(
                "blow",
                creature -> preyOf(creature)
                        .filter(prey -> creature.distanceTo(prey) <= REACH && sees(creature, prey))
                        .ifPresent(prey -> Health.hurt(prey, creature.get(DAMAGE), creature.name())));
    }

    static boolean isCreature(Unit unit) {
        return unit.get(DAMAGE) > 0 && !unit.isProjectile();
    }

    /** A creature attacks whoever provoked it last, so friends can draw it away from each other. */
    static void provoke(Unit creature, Player player) {
        boolean wasIdle = isIdle(creature);
        creature.set(PREY, player.id());
        if (!wasIdle) {
            return;
        }
        scaleHealth(creature);
        creature.show("alert");
        if (creature.get(PACK)) {
            creature.show("howl");
            creature.zone().near(creature.position(), PACK_RANGE).stream()
                    .filter(other -> other.kind().equals(creature.kind()) && isIdle(other))
                    .forEach(other -> {
                        scaleHealth(other);
                        other.set(PREY, player.id());
                    });
        }
    }

    /** The nearest living player whom the creature can see. */
    static Optional<Player> nearestSeen(Unit creature) {
        return Death.livingNear(creature, creature.get(SIGHT))
                .filter(player -> sees(creature, player))
                .findFirst();
    }

    static boolean sees(Unit creature, Player player) {
        return creature.zone().canSee(creature, player);
    }

    /** Empty once the prey has fallen or left the zone. */
    static Optional<Player> preyOf(Unit creature) {
        return creature.zone().unit(creature.get(PREY)).map(Player.class::cast).filter(prey -> !prey.get(Death.DEAD));
    }

    private static boolean isIdle(Unit creature) {
        return creature.get(PREY) == NOBODY;
    }

    /** A creature is tougher in a deep dungeon, and a boss against a party. It keeps the fraction of health it had. */
    private static void scaleHealth(Unit creature) {
        double factor = Dungeon.difficultyOf(creature.zone()) * Bosses.healthFactorOf(creature);
        int most = (int) (creature.get(BASE_HEALTH) * factor);
        double fraction = (double) creature.get(Health.HEALTH) / creature.get(Health.MAX_HEALTH);
        creature.set(Health.MAX_HEALTH, most);
        creature.set(Health.HEALTH, (int) Math.ceil(most * fraction));
    }

    private static void think(Unit creature) {
        creature.startTimer("think", BETWEEN_THOUGHTS);
        if (isIdle(creature)) {
            nearestSeen(creature).ifPresentOrElse(player -> provoke(creature, player), () -> roam(creature));
            return;
        }
        preyOf(creature)
                .filter(prey -> creature.distanceTo(prey) < LEASH)
                .or(() -> nearestSeen(creature))
                .filter(prey -> creature.position().distanceTo(postOf(creature)) < LEASH)
                .ifPresentOrElse(prey -> fight(creature, prey), () -> giveUp(creature));
    }

    private static void roam(Unit creature) {
        if (!creature.isMoving() && creature.zone().random().nextInt(THOUGHTS_BETWEEN_STROLLS) == 0) {
            Health.heal(creature, creature.get(Health.MAX_HEALTH) / 10);
            Respawns.homeOf(creature).map(Area::randomPoint).ifPresent(creature::walkTo);
        }
    }

    private static void fight(Unit creature, Player prey) {
        creature.set(PREY, prey.id());
        if (Bosses.isBoss(creature)) {
            Bosses.fight(creature, prey);
        } else if (Archers.isArcher(creature)) {
            Archers.fight(creature);
        } else {
            // Followers with a radius spread round their target, which is how a pack surrounds it.
            creature.follow(prey, CLOSE);
            if (creature.distanceTo(prey) <= REACH && sees(creature, prey) && !creature.hasTimer("recover")) {
                creature.show("attack");
                creature.startTimer("blow", WIND_UP);
                creature.startTimer("recover", BETWEEN_BLOWS);
            }
        }
    }

    /** The creature ignores players on its way home, or a player could lead it across the map. */
    private static void giveUp(Unit creature) {
        creature.set(PREY, NOBODY);
        creature.walkTo(postOf(creature));
        creature.startTimer("think", Duration.ofSeconds(3));
    }

    private static Point postOf(Unit creature) {
        return new Point(creature.get(POST_X), creature.get(POST_Y));
    }
}
