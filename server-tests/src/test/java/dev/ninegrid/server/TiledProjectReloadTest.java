package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TiledProjectReloadTest implements GameReloader.ReloadTarget {
    private static final String PROJECT = """
            {"propertyTypes":[{"type":"class","name":"Pond","members":[{"name":"collides","value":%s}]}]}""";

    private final List<String> problems = new ArrayList<>();

    @TempDir
    Path folder;

    @Override
    public void play(LoadedGame game) {}

    @Override
    public void tellPlayers(UserMessage text) {}

    @Override
    public void tellDevelopers(UserMessage problem) {
        problems.add(problem.english());
    }

    private boolean pondIsOpen(GameReloader reloader) {
        for (int poll = 0; poll < 5; poll++) {
            reloader.poll(this);
        }
        return reloader.game().gameVersion().maps().get("east").mesh().contains(Position.ofTiles(5, 11));
    }

    @Test
    void gameFollowsAProjectThatIsAddedSavedDamagedAndRemoved() throws Exception {
        var reloader = new GameReloader(GameSource.folder(TwoMapGame.writeIn(folder), null));
        Path project = folder.resolve("arena.tiled-project");
        List<Boolean> open = new ArrayList<>(List.of(pondIsOpen(reloader)));

        for (String saved : List.of("true", "false", "true", "[")) {
            TwoMapGame.write(project, PROJECT.formatted(saved));
            open.add(pondIsOpen(reloader));
        }
        Files.delete(project);
        open.add(pondIsOpen(reloader));

        assertEquals(List.of(true, false, true, false, false, true), open);
        assertTrue(problems.stream().anyMatch(problem -> problem.contains("arena.tiled-project")), problems::toString);
    }
}
