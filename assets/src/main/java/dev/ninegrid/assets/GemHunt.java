package dev.ninegrid.assets;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;
import java.util.List;
import java.util.stream.Stream;

/** The bundled game. Its numbers are in {@code game.json}, and its spawn areas in each map's {@code Game} layer. */
public final class GemHunt implements Game {
    @Override
    public void define(Rules rules) {
        Stream.of(
                        new Respawns(),
                        new Score(),
                        new Health(),
                        new Pickups(),
                        new Creatures(),
                        new StrikeAction(),
                        new Villagers(),
                        new Objectives())
                .forEach(part -> part.define(rules));
        for (String emote : List.of("wave", "love", "laugh")) {
            rules.action(emote, action -> {
                Health.requireAlive(action.player());
                action.player().show(emote);
            });
        }
    }
}
