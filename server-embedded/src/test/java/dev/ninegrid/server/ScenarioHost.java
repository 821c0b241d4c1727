package dev.ninegrid.server;

import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.Announcement;
import java.util.function.UnaryOperator;

/**
 * Connects a {@link Reloader} to a scenario's server, as {@link GameServer} does to a real one.
 *
 * @param withRules adds the rules of a test, which are in no jar, to each load
 */
record ScenarioHost(Scenario world, UnaryOperator<LoadedGame> withRules) implements Reloader.Host {
    @Override
    public void play(LoadedGame game) {
        world.services.play(withRules.apply(game));
    }

    @Override
    public void tellPlayers(String text) {
        world.services.backstage.announce(Announcement.toAll(text, false));
    }

    @Override
    public void tellDevelopers(String problem) {
        world.services.tellDevelopers(problem);
    }
}
