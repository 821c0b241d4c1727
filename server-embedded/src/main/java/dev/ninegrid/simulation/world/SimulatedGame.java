package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.RulesFactory;
import dev.ninegrid.server.game.rules.RuleSet;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A game whose files have been read and whose maps have been baked once, so that worlds start quickly. Each start and
 * each reload gets new rules. Any number of worlds and threads may share it.
 */
public final class SimulatedGame implements SimulatedWorld.GameLoading {
    private final LoadedGame loaded;
    private final RulesFactory rules;

    private SimulatedGame(LoadedGame loaded, RulesFactory rules) {
        this.loaded = loaded;
        this.rules = rules;
    }

    /** A game's folder, with the rules in its jars. */
    public static SimulatedGame open(Path folder) throws GameException {
        return of(folder, RulesFactory.ofJars(folder));
    }

    /** A game's folder, with other rules than those in its jars. */
    public static SimulatedGame of(Path folder, RulesFactory rules) throws GameException {
        return new SimulatedGame(new GameLoader(null, file -> {}).folder(folder, rules.create()), rules);
    }

    /** A game on the class path, whose {@code game.json} lies beside the class and whose rules are in its package. */
    public static SimulatedGame bundled(Class<?> anchor) throws GameException {
        RulesFactory rules = RulesFactory.ofClasses(rulesOnClassPath(
                anchor.getClassLoader(), type -> type.getPackageName().equals(anchor.getPackageName())));
        return new SimulatedGame(new GameLoader(null, file -> {}).resources(anchor, rules.create()), rules);
    }

    /** Those classes named in {@code META-INF/services} that pass the test. */
    public static List<Class<? extends Game>> rulesOnClassPath(ClassLoader loader, Predicate<Class<?>> wanted) {
        return ServiceLoader.load(Game.class, loader).stream()
                .<Class<? extends Game>>map(ServiceLoader.Provider::type)
                .filter(wanted)
                .toList();
    }

    /** The game as it was first loaded. No world runs this copy of the rules. */
    public LoadedGame loaded() {
        return loaded;
    }

    @Override
    public LoadedGame load(@Nullable LoadedGame previous) throws GameException {
        return loaded.withRules(RuleSet.of(rules.create()));
    }
}
