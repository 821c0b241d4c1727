package dev.ninegrid.assets;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;

/** Archers hold their posts and shoot at whoever they see. A wall or a pillar stops an arrow, and it can be dodged. */
final class Archers implements Game {
    private static final Duration DRAW = Duration.ofMillis(600);
    private static final Duration BETWEEN_SHOTS = Duration.ofSeconds(2);

    @Override
    public void define(Rules rules) {
        rules.onTimer(
                "shoot",
                archer -> Creatures.nearestSeen(archer).ifPresent(player -> {
                    archer.show("shoot");
                    archer.zone()
                            .launch("arrow", archer, player.position(), archer.get(Creatures.SIGHT) + 2)
                            .set(Creatures.DAMAGE, archer.get(Creatures.DAMAGE));
                }));
        rules.on(
                Event.Hit.class,
                hit -> hit.target().ifPresent(target -> {
                    if (target instanceof Player player && !player.get(Death.DEAD)) {
                        Health.hurt(player, hit.projectile().get(Creatures.DAMAGE), "Archer");
                    } else {
                        hit.passThrough();
                    }
                }));
    }

    static boolean isArcher(Unit creature) {
        return creature.kind().equals("archer");
    }

    static void fight(Unit archer) {
        if (!archer.hasTimer("recover")) {
            Creatures.nearestSeen(archer).ifPresent(player -> {
                archer.face(player.position());
                archer.show("attack");
                archer.startTimer("shoot", DRAW);
                archer.startTimer("recover", BETWEEN_SHOTS);
            });
        }
    }
}
