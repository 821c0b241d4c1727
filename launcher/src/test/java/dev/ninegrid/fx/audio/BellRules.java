package dev.ninegrid.fx.audio;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;

/** The rules of {@link GameAudioTest}. */
public final class BellRules implements Game {
    @Override
    public void define(Rules rules) {
        rules.command(
                "ring",
                "Rings some tiles to the east.",
                (player, tiles) -> player.zone()
                        .spawn(
                                "bell",
                                new Point(
                                        player.position().x() + Integer.parseInt(tiles),
                                        player.position().y()))
                        .show("ring"));
        rules.command("reward", "Rings for you only.", (player, text) -> player.playSound("ring"));
        rules.command("west", "Goes west.", (player, text) -> player.moveTo("west"));
    }
}
