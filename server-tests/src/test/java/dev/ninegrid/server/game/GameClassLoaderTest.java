package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.Gson;
import dev.ninegrid.Internal;
import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import dev.ninegrid.testkit.TestWorld;
import dev.ninegrid.world.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

class GameClassLoaderTest {
    @ParameterizedTest
    @ValueSource(classes = {Game.class, Internal.class, Logger.class, Nullable.class})
    void rulesCanLoadWhatTheApiArtifactLetsThemCompileAgainst(Class<?> type) throws Exception {
        assertSame(type, new GameClassLoader(List.of()).loadClass(type.getName()));
    }

    @ParameterizedTest
    @ValueSource(classes = {Position.class, TestWorld.class, Gson.class})
    void rulesCannotLoadTheEngineOrItsLibraries(Class<?> type) throws GameException {
        var loader = new GameClassLoader(List.of());

        assertThrows(ClassNotFoundException.class, () -> loader.loadClass(type.getName()));
    }
}
