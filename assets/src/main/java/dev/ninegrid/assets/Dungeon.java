package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The private dungeon: a lever opens the gate, a key from behind the gate opens the door, and the Colossus waits behind
 * the door. Each victory unlocks a greater depth, which is the same map with stronger creatures and larger rewards.
 */
final class Dungeon implements Game {
    static final String MAP = "dungeon";
    /** The greatest depth at which the player has beaten the Colossus. */
    static final Attribute<Integer> DEEPEST = Attribute.integer("deepest", 0).saved();

    private static final double DIFFICULTY_PER_DEPTH = 0.35;
    private static final int RECENT_DEPTHS_OFFERED = 4;

    @Override
    public void define(Rules rules) {
        rules.declare(DEEPEST);
        rules.invariant(
                "nobody has two keys", zone -> zone.players().stream().allMatch(player -> player.count("key") <= 1));
        // The instance's key starts with the depth, so that the zone needs no other record of it.
        rules.onChoice("descend", choice -> {
            Player player = Death.requireAlive(choice.player());
            String depth = choice.option().substring("depth_".length());
            player.playSound("travel");
            player.moveToInstance(MAP, depth + " " + player.party().orElse(player.name()));
        });
        // The dungeon may have started afresh since the logout, with its creatures back and its gate and door shut.
        rules.on(Event.PlayerJoined.class, joined -> {
            if (joined.fromMap().isEmpty() && joined.player().zone().map().equals(MAP)) {
                joined.player().moveTo(MAP);
            }
        });
        // A key fits only the dungeon in which it was found.
        rules.on(
                Event.PlayerLeft.class,
                left -> left.toMap().ifPresent(map -> left.player().take("key", 1)));
        rules.on(Event.ItemsExchanged.class, exchange -> {
            if (exchange.gave().containsKey("key")) {
                throw new Refusal("The key stays with you.");
            }
        });
    }

    static Dialog entranceDialog(Player player, Unit entrance) {
        Dialog dialog = Dialog.of("descend", "The dungeon", """
                        The Colossus waits below. Bring armour and potions.
                        To go together, form a party (/party invite NAME) and choose the same depth.""").about(entrance);
        int deepest = player.get(DEEPEST) + 1;
        for (int depth = deepest; depth >= 1; depth--) {
            if (depth > deepest - RECENT_DEPTHS_OFFERED || depth == 1) {
                dialog = dialog.option("depth_" + depth, "Enter at depth " + depth);
            }
        }
        return dialog;
    }

    /** The factor for creatures' health, damage and worth: 1 at the first depth and outside the dungeon. */
    static double difficultyOf(Zone zone) {
        return 1 + DIFFICULTY_PER_DEPTH * Math.max(0, depthOf(zone) - 1);
    }

    static void recordVictory(Player player) {
        int depth = depthOf(player.zone());
        if (depth > player.get(DEEPEST)) {
            player.set(DEEPEST, depth);
            player.tell("You have cleared depth " + depth + ".");
        }
    }

    /** Everyone can take a key, so that a party is not stuck when the member who had it leaves. */
    static void giveKey(Player player) {
        if (player.count("key") > 0 || closed(player.zone(), "door").isEmpty()) {
            throw new Refusal("The chest is empty.");
        }
        player.give("key", 1);
        player.show("gain", "Key");
    }

    /** The next step toward the Colossus, from outside the dungeon or within it. */
    static Quest questOf(Player player, String title) {
        Zone zone = player.zone();
        if (zone.map().equals("cave")) {
            return Quest.of(title, "Take the stairs in the Golem's hall").toKind("stairs");
        }
        if (!zone.map().equals(MAP)) {
            return Quest.of(title, "Use the waystone to enter the dungeon").toKind("waystone");
        }
        if (unitsOf(zone, "colossus").findAny().isEmpty()) {
            return Quest.of(title, "This depth is cleared. Go back to town").onMap("town");
        }
        if (closed(zone, "gate").isPresent()) {
            return Quest.of(title, "Find the lever that opens the gate").toKind("lever");
        }
        if (closed(zone, "door").isEmpty()) {
            return Quest.of(title, "Defeat the Colossus").toKind("colossus");
        }
        if (player.count("key") > 0) {
            return Quest.of(title, "Unlock the door").toKind("door");
        }
        Unit chest = unitsOf(zone, "chest")
                .filter(unit -> unit.get(Chests.LOOT).equals("key"))
                .findFirst()
                .orElseThrow();
        return Quest.of(title, "Find the key behind the gate").toUnit(chest);
    }

    private static int depthOf(Zone zone) {
        return zone.instanceKey()
                .map(key -> Integer.parseInt(key.substring(0, key.indexOf(' '))))
                .orElse(0);
    }

    static void pull(Player player, Unit lever) {
        if (lever.get(Chests.OPEN)) {
            throw new Refusal("The lever has been pulled already.");
        }
        lever.set(Chests.OPEN, true);
        lever.show("lever");
        unitsOf(player.zone(), "gate").forEach(Dungeon::open);
        player.zone().players().forEach(member -> member.tell("The gate has opened."));
    }

    static void unlock(Player player, Unit barrier) {
        if (barrier.get(Chests.OPEN)) {
            // The click was meant for the doorway.
            player.walkTo(barrier.position());
        } else if (barrier.kind().equals("gate")) {
            throw new Refusal("The gate is shut. A lever opens it.");
        } else if (player.count("key") == 0) {
            throw new Refusal("The door is locked. Its key is in a chest.");
        } else {
            player.zone().players().forEach(member -> member.take("key", 1));
            open(barrier);
        }
    }

    private static void open(Unit barrier) {
        barrier.set(Chests.OPEN, true);
        barrier.show("door");
    }

    private static Optional<Unit> closed(Zone zone, String kind) {
        return unitsOf(zone, kind).filter(unit -> !unit.get(Chests.OPEN)).findFirst();
    }

    private static Stream<Unit> unitsOf(Zone zone, String kind) {
        return zone.units().stream().filter(unit -> unit.kind().equals(kind));
    }
}
