package dev.ninegrid.testkit;

import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the recipes in docs/recipes.md, and plays each with only the data and the objects that it shows. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RecipesTest {
    private static final String IMPORTS = "import dev.ninegrid.api.*; import java.time.*; import java.util.*; ";

    @TempDir
    Path folder;

    private List<Recipe> recipes;
    private URLClassLoader loader;
    private TestWorld world;

    @BeforeAll
    void compile(@TempDir Path classes) throws IOException {
        recipes = Recipe.readAll();
        var arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        for (Recipe recipe : recipes) {
            arguments.add(Files.writeString(classes.resolve(recipe.className() + ".java"), IMPORTS + recipe.java())
                    .toString());
        }
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)));
        loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    }

    @AfterAll
    void unload() throws IOException {
        loader.close();
    }

    private void play(String className) {
        play(recipes.stream()
                .filter(recipe -> recipe.className().equals(className))
                .toList());
    }

    private void play(List<Recipe> chosen) {
        world = TestWorld.start(
                Recipe.writeGame(folder, chosen),
                chosen.stream()
                        .map(recipe -> Failable.call(() -> (Game) loader.loadClass(recipe.className())
                                .getConstructor()
                                .newInstance()))
                        .toArray(Game[]::new));
        assertEquals(List.of(), world.warnings());
    }

    private Unit unit(String kind) {
        return world.zone("town").units().stream()
                .filter(unit -> unit.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private void click(TestPlayer player, String kind, String action) {
        player.walkTo(unit(kind).position().plus(0, -1));
        player.act(action, unit(kind));
    }

    @Test
    void allSixAreShortAndFitInOneGame() {
        assertEquals(
                List.of("Shopkeeper", "RatQuest", "LockedDoor", "Chest", "PartyDungeon", "Archer"),
                recipes.stream().map(Recipe::className).toList());
        recipes.forEach(recipe -> assertTrue(recipe.java().lines().count() < 25, recipe.className()));

        play(recipes);

        assertEquals(List.of("Rats: Talk to Tom"), world.join("Ada").quests());
    }

    @Test
    void shopkeeperBuysPeltsAndSellsASword() {
        play("Shopkeeper");
        TestPlayer ada = world.join("Ada");
        ada.player().give("pelt", 3);

        click(ada, "smith", "talk");
        assertEquals("Marta", ada.dialog().orElseThrow().title());
        ada.choose("shop");
        assertThrows(Refusal.class, () -> ada.buy("sword", 1));
        ada.sell("pelt", 3);
        ada.buy("sword", 1);

        assertEquals(Map.of("coin", 2, "sword", 1), ada.player().items());
    }

    @Test
    void questLeadsToTheRatsAndBackAndPaysOnce() {
        play("RatQuest");
        TestPlayer ada = world.join("Ada");
        assertEquals(Optional.of(unit("farmer").position()), ada.questGoal("Rats"));

        click(ada, "farmer", "greet");
        for (int squashed = 0; squashed < 3; squashed++) {
            assertEquals(List.of("Rats: Squash rats (" + squashed + "/3)"), ada.quests());
            assertEquals(Optional.of(unit("rat").position()), ada.questGoal("Rats"));
            click(ada, "rat", "squash");
            world.advance(ofSeconds(12));
        }
        world.restart();
        ada = world.join("Ada");
        assertEquals(List.of("Rats: Go back to Tom"), ada.quests());
        click(ada, "farmer", "greet");
        click(ada, "farmer", "greet");

        assertEquals(List.of(), ada.quests());
        assertEquals(10, ada.player().count("coin"));
    }

    @Test
    void doorOpensWithAKeyAndStaysOpen() {
        play("LockedDoor");
        var beyond = new Point(11, 30);
        TestPlayer ada = world.join("Ada");
        assertThrows(Refusal.class, () -> click(ada, "door", "unlock"));
        assertFalse(ada.player().canReach(beyond));

        ada.player().give("key", 2);
        ada.use("key", unit("door"));
        assertThrows(Refusal.class, () -> click(ada, "door", "unlock"));
        assertEquals(1, ada.player().count("key"));
        world.restart();
        TestPlayer bo = world.join("Bo");
        bo.walkTo(beyond);

        assertEquals(beyond, bo.player().position());
    }

    @Test
    void chestIsSharedAndFilledOnce() {
        play("Chest");
        TestPlayer ada = world.join("Ada");
        click(ada, "chest", "open");
        ada.withdraw("coin", 3);

        world.restart();
        TestPlayer bo = world.join("Bo");
        click(bo, "chest", "open");
        bo.withdrawAll();

        assertEquals(2, bo.player().count("coin"));
        assertEquals(Map.of(), unit("chest").items());
    }

    @Test
    void partySharesADungeonThatNobodyElseEnters() {
        play("PartyDungeon");
        TestPlayer ada = world.join("Ada");
        TestPlayer bo = world.join("Bo");
        TestPlayer cy = world.join("Cy");
        world.party(ada, bo);

        click(ada, "stairs", "descend");
        assertEquals(Optional.empty(), cy.dialog());
        bo.choose("yes");
        click(cy, "stairs", "descend");
        world.advance(ofSeconds(1));

        assertEquals("crypt", ada.player().zone().map());
        assertEquals("crypt", cy.player().zone().map());
        assertSame(ada.player().zone(), bo.player().zone());
        assertNotSame(ada.player().zone(), cy.player().zone());
    }

    @Test
    void archerShootsOnlyThoseOutOfCover() {
        play("Archer");
        Attribute<Integer> health = Attribute.integer("health", 100);
        TestPlayer exposed = world.join("Ada", "town", new Point(24, 17));
        TestPlayer covered = world.join("Bo", "town", new Point(30, 22));

        world.advance(ofSeconds(3));
        assertEquals(60, exposed.player().get(health));
        world.advance(ofSeconds(10));

        assertEquals(new Point(5, 5), exposed.player().position());
        assertEquals(100, exposed.player().get(health));
        assertEquals(100, covered.player().get(health));
    }
}
