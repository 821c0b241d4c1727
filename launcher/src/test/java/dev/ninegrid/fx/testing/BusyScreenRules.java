package dev.ninegrid.fx.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.launcher.testing.TestGameFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A game that can fill every panel of the play screen with more than fits. Its action "mine" takes the key M. */
public final class BusyScreenRules implements Game {
    private static final int MANY = 8;
    private static final String LONG_TEXT = "The road to the east is long, and the bridge is out. 桥断了，东边的路很长。";
    private static final Attribute<Integer> HEALTH =
            Attribute.integer("health", 70).visibleToAll();
    private static final Attribute<Boolean> DEAD = Attribute.flag("dead").visibleToAll();

    public static Path writeIn(Path folder) throws IOException {
        Files.writeString(
                TestGameFolder.write(folder, BusyScreenRules.class, "").resolve("game.json"),
                """
                {"id": "busy", "start": "east", "maps": {"east": {"title": "Eastern Marches"}, "west": {"title": "Westwood"}},
                 "trade": true,
                 "bars": {"health": {"title": "Health", "color": "#e5484d"}},
                 "units": {"player": {"bars": ["health"], "dead_when": "dead"},
                           "ogre": {"name": "Ogre", "boss": true, "bars": ["health"]}},
                 "items": {%s},
                 "actions": {"mine": {"title": "Mine", "key": "M"}, "pray": {"key": "B", "bar": false}, %s}}
                """.formatted(entries("item"), entries("skill")));
        return folder;
    }

    private static String entries(String prefix) {
        return IntStream.range(0, MANY)
                .mapToObj(n -> '"' + prefix + n + "\": {}")
                .collect(Collectors.joining(", "));
    }

    @Override
    public void define(Rules rules) {
        rules.declare(HEALTH, DEAD);
        for (int n = 0; n < MANY; n++) {
            rules.action("skill" + n, action -> {});
        }
        rules.action("mine", action -> {
            throw new Refusal("There is no ore here, and you have no pickaxe.");
        });
        rules.action("pray", action -> action.player().tell("You feel better."));
        rules.quests(player -> IntStream.range(0, MANY)
                .mapToObj(n -> Quest.of("Errand " + n, LONG_TEXT))
                .toList());
        rules.on(Event.ZoneStarted.class, started -> {
            if (started.zone().map().equals("west")) {
                started.zone().spawn("ogre", new Point(13, 8));
            }
        });
        rules.onChoice("fate", choice -> choice.player().set(DEAD, false));
        rules.command("west", "Goes to the ogre.", (player, none) -> player.moveTo("west", new Point(10, 10)));
        rules.command("east", "Goes back.", (player, none) -> player.moveTo("east", new Point(10, 10)));
        rules.command("card", "Shows a card.", (player, none) -> player.showCard("Notice", LONG_TEXT.repeat(4)));
        rules.command("die", "Dies, and asks what next.", (player, none) -> {
            player.set(DEAD, true);
            Dialog dialog = Dialog.of("fate", "The ferryman", LONG_TEXT.repeat(3));
            for (int n = 0; n < MANY; n++) {
                player.give("item" + n, 1);
                dialog = dialog.option("way" + n, "Wake up at shrine " + n);
            }
            player.ask(dialog);
        });
    }
}
