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

/** Creatures roam their dens, chase players that they see, and strike after a wind-up that a quick player can dodge. */
final class Creatures implements Game {
    /** A giant is not knocked back, and its blow hits everyone round it. */
    static final Attribute<Boolean> GIANT = Attribute.flag("giant");

    private static final int NOBODY = 0;
    private static final Attribute<Integer> PREY = Attribute.integer("prey", NOBODY);
    private static final Attribute<Integer> DAMAGE = Attribute.integer("damage", 0);
    private static final Attribute<Double> SIGHT = Attribute.decimal("sight", 0);
    /** Where the creature's current chase began. */
    private static final Attribute<Double> POST_X = Attribute.decimal("post_x", 0);

    private static final Attribute<Double> POST_Y = Attribute.decimal("post_y", 0);

    private static final double LEASH = 11;
    private static final double REACH = 1.6;
    private static final double GIANT_REACH = 3;
    private static final Duration BETWEEN_THOUGHTS = Duration.ofMillis(240);
    private static final int THOUGHTS_BETWEEN_STROLLS = 16;

    @Override
    public void define(Rules rules) {
        rules.declare(GIANT, PREY, DAMAGE, SIGHT, POST_X, POST_Y);
        rules.on(Event.UnitSpawned.class, spawned -> {
            if (isCreature(spawned.unit())) {
                spawned.unit().show("puff");
                spawned.unit().startTimer("think", Duration.ofSeconds(1));
            }
        });
        rules.onTimer("think", Creatures::think);
        rules.onTimer("blow", Creatures::landBlow);
    }

    static boolean isCreature(Unit unit) {
        return unit.get(DAMAGE) > 0;
    }

    /** A creature attacks whoever provoked it last, so friends can draw it away from each other. */
    static void provoke(Unit creature, Player player) {
        if (creature.get(PREY) == NOBODY) {
            creature.set(POST_X, creature.position().x());
            creature.set(POST_Y, creature.position().y());
            creature.show("alert");
        }
        creature.set(PREY, player.id());
    }

    private static void think(Unit creature) {
        creature.startTimer("think", BETWEEN_THOUGHTS);
        if (creature.get(PREY) == NOBODY) {
            roam(creature);
        } else {
            preyOf(creature)
                    .filter(prey -> creature.position().distanceTo(postOf(creature)) < LEASH
                            && creature.distanceTo(prey) < 2 * LEASH)
                    .ifPresentOrElse(prey -> chase(creature, prey), () -> giveUp(creature));
        }
    }

    private static Optional<Player> preyOf(Unit creature) {
        return creature.zone().unit(creature.get(PREY)).map(Player.class::cast).filter(prey -> !prey.get(Health.DEAD));
    }

    private static Point postOf(Unit creature) {
        return new Point(creature.get(POST_X), creature.get(POST_Y));
    }

    private static void roam(Unit creature) {
        Optional<Player> seen = Health.livingNear(creature, creature.get(SIGHT))
                .filter(player -> sees(creature, player))
                .findFirst();
        if (seen.isPresent()) {
            provoke(creature, seen.get());
        } else if (!creature.isMoving() && creature.zone().random().nextInt(THOUGHTS_BETWEEN_STROLLS) == 0) {
            Health.heal(creature, creature.get(Health.MAX_HEALTH) / 4);
            Respawns.homeOf(creature).map(Area::randomPoint).ifPresent(creature::walkTo);
        }
    }

    private static void chase(Unit creature, Player prey) {
        double near = 0.75 * reachOf(creature);
        if (creature.distanceTo(prey) > near || !sees(creature, prey)) {
            creature.follow(prey, near);
            return;
        }
        Duration windUp = Duration.ofMillis(creature.get(GIANT) ? 1_000 : 400);
        creature.stop();
        creature.face(prey.position());
        creature.show("attack");
        creature.startTimer("blow", windUp);
        creature.startTimer("think", windUp.plusMillis(900));
    }

    /** The creature ignores players on its way home, or a player could lead it across the map. */
    private static void giveUp(Unit creature) {
        creature.set(PREY, NOBODY);
        creature.walkTo(Respawns.homeOf(creature).map(Area::randomPoint).orElse(postOf(creature)));
        creature.startTimer("think", Duration.ofSeconds(4));
    }

    private static boolean sees(Unit creature, Player player) {
        return creature.zone().canSee(creature, player);
    }

    private static double reachOf(Unit creature) {
        return creature.get(GIANT) ? GIANT_REACH : REACH;
    }

    private static void landBlow(Unit creature) {
        boolean giant = creature.get(GIANT);
        if (giant) {
            creature.show("quake");
        }
        Health.livingNear(creature, reachOf(creature))
                .filter(player -> (giant || player.id() == creature.get(PREY)) && sees(creature, player))
                .forEach(player -> {
                    Health.hurt(player, creature.get(DAMAGE), creature);
                    if (giant) {
                        player.push(creature.position(), 3);
                    }
                });
    }
}
