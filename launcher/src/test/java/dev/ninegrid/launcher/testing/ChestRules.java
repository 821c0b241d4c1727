package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A game for real servers to load: east has a saved chest with 50 coins, which players empty ten at a time. */
public final class ChestRules implements Game {
    public static final String DATA = """
            {"id": "treasury", "start": "east", "maps": {"west": {}}, "units": {"chest": {"saved": true}}, "items": {"coin": {}, "gem": {}}}""";

    private static final Attribute<Integer> LOOTED =
            Attribute.integer("looted", 0).saved();
    private static final Attribute<Integer> LEVEL =
            Attribute.integer("level", 0).visibleToOwner().saved();
    private static final Attribute<String> MOTTO =
            Attribute.text("motto", "").visibleToOwner().saved();

    public static Path writeIn(Path folder) throws IOException {
        Files.writeString(TestGameFolder.write(folder, ChestRules.class, "").resolve("game.json"), DATA);
        return folder;
    }

    @Override
    public void define(Rules rules) {
        rules.declare(LOOTED, LEVEL, MOTTO);
        rules.on(Event.ZoneStarted.class, started -> {
            if (started.zone().map().equals("east")) {
                started.zone().spawn("chest", new Point(8, 5)).give("coin", 50);
            }
        });
        rules.command("loot", "Takes ten coins, and tells how many are left.", (player, none) -> {
            Unit chest = player.zone().units().stream()
                    .filter(unit -> unit.kind().equals("chest"))
                    .findFirst()
                    .orElseThrow();
            if (chest.take("coin", 10)) {
                player.give("coin", 10);
                player.add(LEVEL, 1);
                player.zone().add(LOOTED, 10);
            }
            player.showCard("Chest", "chest " + chest.count("coin") + ", own " + player.count("coin"));
        });
        rules.command(
                "write", "Sends Bo a message.", (player, text) -> player.zone().send("Bo", "letter", text));
    }
}
