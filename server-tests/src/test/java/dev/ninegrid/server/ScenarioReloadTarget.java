package dev.ninegrid.server;

import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.text.UserMessage;
import java.util.function.UnaryOperator;

/**
 * Connects a {@link GameReloader} to a scenario's server, as {@link GameServer} does to a real one.
 *
 * @param withRules adds the rules of a test, which are in no jar, to each load
 */
record ScenarioReloadTarget(Scenario world, UnaryOperator<LoadedGame> withRules) implements GameReloader.ReloadTarget {
    @Override
    public void play(LoadedGame game) {
        world.components.play(withRules.apply(game));
    }

    @Override
    public void tellPlayers(UserMessage text) {
        world.components.topology.announce(Announcement.toAll(text, false));
    }

    @Override
    public void tellDevelopers(UserMessage problem) {
        world.components.tellDevelopers(problem);
    }
}
