package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.List;

/**
 * The Golem and the Colossus. A ring on the ground announces each of their attacks, and a player who leaves it in time
 * is not hurt. Both slam the ground. The Colossus also brings down rocks, and calls for help at half its health.
 */
final class Bosses implements Game {
    static final double SLAM_RADIUS = 3;
    static final double ROCK_RADIUS = 1.5;

    private static final Attribute<Boolean> BOSS = Attribute.flag("boss");
    private static final Attribute<Boolean> ENRAGED = Attribute.flag("enraged");
    private static final Duration WARNING = Duration.ofMillis(1_400);
    private static final Duration BETWEEN_SLAMS = Duration.ofSeconds(4);
    private static final double SLAM_WITHIN = 2.5;
    private static final double ARENA_RADIUS = 14;
    /** In a side passage, only a player who is near enough to strike the Colossus is in danger from rocks. */
    private static final double SHELTERED_BEYOND = 4;

    private static final int ROCK_DAMAGE = 30;
    private static final double HEALTH_PER_ALLY = 0.7;
    private static final int MOST_ALLIES = 4;

    @Override
    public void define(Rules rules) {
        rules.declare(BOSS, ENRAGED);
        rules.onTimer("slam", boss -> {
            boss.show("quake");
            if (isColossus(boss)) {
                boss.show("attack");
            }
            Death.livingNear(boss, SLAM_RADIUS)
                    .filter(player -> Creatures.sees(boss, player))
                    .forEach(player -> {
                        player.push(boss.position(), 3);
                        Health.hurt(player, boss.get(Creatures.DAMAGE), boss.name());
                    });
        });
        rules.onTimer("rock", ring -> {
            Death.livingNear(ring, ROCK_RADIUS).forEach(player -> Health.hurt(player, ROCK_DAMAGE, "Colossus"));
            ring.show("puff");
            ring.remove();
        });
    }

    static boolean isBoss(Unit creature) {
        return creature.get(BOSS);
    }

    /** Each further player adds less health than damage, so that a party wins sooner than one player does. */
    static double healthFactorOf(Unit creature) {
        if (!isBoss(creature)) {
            return 1;
        }
        long allies = Death.playersNear(creature, 2 * ARENA_RADIUS)
                .skip(1)
                .limit(MOST_ALLIES)
                .count();
        return 1 + HEALTH_PER_ALLY * (double) allies;
    }

    static void fight(Unit boss, Player prey) {
        if (isColossus(boss)) {
            enrageIfHurt(boss);
            dropRocks(boss);
        }
        if (boss.hasTimer("slam")) {
            return;
        }
        if (boss.hasTimer("recover") || boss.distanceTo(prey) > SLAM_WITHIN || !Creatures.sees(boss, prey)) {
            boss.follow(prey, SLAM_WITHIN - 0.5);
            return;
        }
        boss.stop();
        boss.face(prey.position());
        boss.show(isColossus(boss) ? "windup" : "attack");
        boss.show("warning", "Get out of the ring!");
        boss.startTimer("slam", WARNING);
        boss.startTimer("recover", BETWEEN_SLAMS);
    }

    private static boolean isColossus(Unit boss) {
        return boss.kind().equals("colossus");
    }

    private static void enrageIfHurt(Unit boss) {
        if (!boss.get(ENRAGED) && boss.get(Health.HEALTH) < boss.get(Health.MAX_HEALTH) / 2) {
            boss.set(ENRAGED, true);
            boss.say("Rise, my guards!");
            for (int side : List.of(-2, 2)) {
                boss.zone().spawn("skeleton", boss.position().plus(side, 0)).show("puff");
            }
        }
    }

    private static void dropRocks(Unit boss) {
        if (boss.hasTimer("rocks") || boss.hasTimer("slam")) {
            return;
        }
        boss.startTimer("rocks", Duration.ofSeconds(boss.get(ENRAGED) ? 5 : 8));
        Death.livingNear(boss, ARENA_RADIUS)
                .filter(player -> Creatures.sees(boss, player) && !isSheltered(player, boss))
                .forEach(player -> {
                    Unit ring = boss.zone().spawn("rockfall", player.position());
                    ring.show("rockfall");
                    ring.startTimer("rock", WARNING);
                });
    }

    private static boolean isSheltered(Player player, Unit boss) {
        return player.distanceTo(boss) > SHELTERED_BEYOND
                && player.zone().areas("passage").stream().anyMatch(passage -> passage.contains(player.position()));
    }
}
