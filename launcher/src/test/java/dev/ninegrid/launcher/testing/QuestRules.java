package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A game for real servers to load: players start at (10, 10), with a quest to the east and an offer to the west. */
public final class QuestRules implements Game {
    private static final Attribute<Integer> HEALTH =
            Attribute.integer("health", 100).visibleToAll();

    public static Path writeIn(Path folder) throws IOException {
        TestGameFolder.write(
                folder,
                QuestRules.class,
                "<objectgroup name='Spawn'><object x='100' y='100'><point/></object></objectgroup>");
        Files.writeString(folder.resolve("game.json"), """
                {"start": "east", "maps": {"east": {"title": "Eastfold"}, "west": {"title": "Westfold"}},
                 "bars": {"health": {}}, "units": {"player": {"bars": ["health"]}, "farmer": {"name": "Tom"}}}""");
        return folder;
    }

    @Override
    public void define(Rules rules) {
        rules.declare(HEALTH);
        rules.on(Event.ZoneStarted.class, started -> started.zone().spawn("farmer", new Point(1, 10)));
        rules.command("hurt", "Hurts.", (player, none) -> player.add(HEALTH, -25));
        rules.command("west", "Travels.", (player, none) -> player.moveTo("west"));
        rules.quests(player -> List.of(
                Quest.offer("Rats", "Talk to Tom").toName("Tom"),
                Quest.of("Rest", player.get(HEALTH) == 100 ? "Get hurt" : "Go to bed")
                        .toPoint(new Point(19, 10))));
    }
}
