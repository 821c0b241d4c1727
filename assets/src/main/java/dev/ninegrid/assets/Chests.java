package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.time.Duration;
import java.util.List;

/** The bank shows each player their own storage. A treasure chest has one stock for all, and refills. */
final class Chests implements Game {
    /** Set on a chest, a lever, a gate or a door. It chooses the sprite, and lets units through a gate or a door. */
    static final Attribute<Boolean> OPEN = Attribute.flag("open").visibleToAll().saved();
    /** Set by the map: {@code key} for the chest that holds the dungeon's key. */
    static final Attribute<String> LOOT = Attribute.text("loot", "");

    private static final List<String> TREASURE = List.of("potion", "sapphire");
    private static final int OF_EACH = 2;
    private static final Duration REFILL = Duration.ofMinutes(10);

    @Override
    public void define(Rules rules) {
        rules.declare(OPEN, LOOT);
        rules.onTimer("refill", chest -> chest.set(OPEN, false));
    }

    static void open(Player player, Unit chest) {
        player.playSound("chest");
        if (chest.kind().equals("bank")) {
            player.openStorage(chest);
        } else if (chest.get(LOOT).equals("key")) {
            chest.set(OPEN, true);
            Dungeon.giveKey(player);
        } else {
            fillIfClosed(chest);
            player.openContainer(chest);
        }
    }

    private static void fillIfClosed(Unit chest) {
        if (!chest.get(OPEN)) {
            TREASURE.forEach(item -> chest.give(item, Math.max(0, OF_EACH - chest.count(item))));
            chest.set(OPEN, true);
            chest.startTimer("refill", REFILL);
        }
    }
}
