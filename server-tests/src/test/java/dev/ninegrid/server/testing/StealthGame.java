package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.server.game.LoadedGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * The {@link TwoMapGame} with players and traps that can hide. A player whose name ends in "Ghost" logs in hidden, and
 * {@code /play} runs a list of steps in one handler.
 */
public final class StealthGame implements Game {
    public static final Attribute<Boolean> SNEAKING = Attribute.flag("sneaking").saved();
    public static final String DATA = """
            {
              "start": "east",
              "units": {
                "player": { "hidden_when": "sneaking" },
                "trap": { "hidden_when": "sneaking", "attributes": { "sneaking": true } }
              },
              "effects": { "smoke": {} },
              "actions": { "stab": { "target": "unit", "range": 3 } }
            }""";

    private static final Attribute<String> TITLE = Attribute.text("title", "").visibleToAll();

    public static Path writeIn(Path folder) {
        TwoMapGame.write(TwoMapGame.writeIn(folder).resolve("game.json"), DATA);
        return folder;
    }

    public static LoadedGame loadIn(Path folder) {
        return TwoMapGame.load(writeIn(folder), null, new StealthGame());
    }

    /** Runs the steps, and waits until everyone has seen the result. */
    public static void play(ScenarioPlayer player, String steps) {
        CompletableFuture<?> done = player.client.command("play", steps);
        player.world.runUntil(done::isDone);
        done.join();
        player.world.runFor(Duration.ofMillis(400));
    }

    @Override
    public void define(Rules rules) {
        rules.declare(SNEAKING, TITLE);
        rules.on(Event.PlayerJoined.class, joined -> {
            if (joined.fromMap().isEmpty() && joined.player().name().endsWith("Ghost")) {
                joined.player().say("zq_greeting_zq");
                joined.player().set(SNEAKING, true);
            }
        });
        rules.action("stab", stab -> stab.target().show("smoke", ""));
        rules.command("play", "Runs steps.", (player, steps) -> {
            for (String step : steps.split(", ", -1)) {
                run(player, step.split(" ", -1));
            }
        });
    }

    private static void run(Player player, String[] step) {
        switch (step[0]) {
            case "hide" -> player.set(SNEAKING, true);
            case "show" -> player.set(SNEAKING, false);
            case "say" -> player.say(step[1]);
            case "smoke" -> player.show("smoke", step[1]);
            case "title" -> player.set(TITLE, step[1]);
            case "blink" -> player.teleport(new Point(Double.parseDouble(step[1]), Double.parseDouble(step[2])));
            case "push" -> player.push(new Point(0, 0), 2);
            case "trap" ->
                player.zone().spawn("trap", player.position(), step[1]).say(step[1]);
            case "spring" ->
                player.zone().units().stream()
                        .filter(unit -> unit.kind().equals("trap"))
                        .forEach(trap -> trap.set(SNEAKING, false));
            default -> throw new Refusal("No such step.");
        }
    }
}
