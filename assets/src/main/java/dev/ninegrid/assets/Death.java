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
import java.util.stream.Stream;

/** A player who falls loses nothing. A friend can help them up; otherwise they wake at the map's entrance. */
final class Death implements Game {
    static final Attribute<Boolean> DEAD = Attribute.flag("dead").visibleToAll();

    private static final Duration WAIT_ALONE = Duration.ofSeconds(4);
    private static final Duration WAIT_FOR_HELP = Duration.ofSeconds(10);
    private static final Duration BETWEEN_HELP_CHECKS = Duration.ofSeconds(2);
    private static final double CALL_RANGE = 15;
    private static final double HELP_RANGE = 2;

    @Override
    public void define(Rules rules) {
        rules.declare(DEAD);
        rules.invariant(
                "a player is dead exactly when they have no health",
                zone -> zone.players().stream()
                        .allMatch(player -> player.get(DEAD) == (player.get(Health.HEALTH) == 0)));
        rules.on(Event.PlayerJoined.class, joined -> {
            // A player who logged out while dead is still dead.
            if (joined.player().get(Health.HEALTH) == 0) {
                fall(joined.player(), WAIT_ALONE);
            }
        });
        rules.onTimer("help", Death::checkForHelp);
        rules.onTimer("respawn", unit -> {
            rise(unit, unit.get(Health.MAX_HEALTH));
            ((Player) unit).moveTo(unit.zone().map());
        });
    }

    static Player requireAlive(Player player) {
        if (player.get(DEAD)) {
            throw new Refusal("You cannot do that until you are back on your feet.");
        }
        return player;
    }

    /** The players within a distance, nearest first, including the fallen. */
    static Stream<Player> playersNear(Unit unit, double distance) {
        // Every pickup and creature asks several times a second, and most zones are empty most of the time.
        if (unit.zone().players().isEmpty()) {
            return Stream.empty();
        }
        return unit.zone().near(unit.position(), distance).stream()
                .filter(Player.class::isInstance)
                .map(Player.class::cast);
    }

    static Stream<Player> livingNear(Unit unit, double distance) {
        return playersNear(unit, distance).filter(player -> !player.get(DEAD));
    }

    static void kill(Player player, String attacker) {
        fall(player, WAIT_ALONE);
        player.show("fall");
        player.tell("The " + attacker + " defeated you. You keep everything that you carry.");
        List<Player> friends = livingNear(player, CALL_RANGE).toList();
        if (friends.isEmpty()) {
            player.tell("You will wake at the entrance in a moment.");
        } else {
            player.tell("You will wake at the entrance, unless a friend reaches your grave first.");
            player.startTimer("respawn", WAIT_FOR_HELP);
            friends.forEach(friend -> friend.tell(player.name() + " has fallen. Stand by the grave to help them up."));
        }
    }

    private static void fall(Player player, Duration wait) {
        player.set(DEAD, true);
        player.setFrozen(true);
        player.closeDialog();
        player.startTimer("respawn", wait);
        player.startTimer("help", BETWEEN_HELP_CHECKS);
    }

    private static void checkForHelp(Unit fallen) {
        if (livingNear(fallen, HELP_RANGE).findAny().isPresent()) {
            rise(fallen, fallen.get(Health.MAX_HEALTH) / 2);
        } else {
            fallen.startTimer("help", BETWEEN_HELP_CHECKS.dividedBy(4));
        }
    }

    private static void rise(Unit player, int health) {
        List.of("respawn", "help", "fight").forEach(player::cancelTimer);
        player.set(DEAD, false);
        player.setFrozen(false);
        Health.heal(player, health);
        Health.startMending(player);
    }
}
