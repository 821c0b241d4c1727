package dev.ninegrid.server.zone.spawn;

import static dev.ninegrid.server.testing.SavedChestGame.BANK;
import static dev.ninegrid.server.testing.SavedChestGame.LABEL;
import static dev.ninegrid.server.testing.SavedChestGame.MOOD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Units that come from objects of the map, and what editing the map does to them. */
class MapUnitsTest {
    private static final Attribute<Double> WEIGHT = Attribute.decimal("max_weight", 0);
    private static final Attribute<Boolean> LOCKED = Attribute.flag("locked");

    /** Each new chest gets ten coins, so any that is spawned twice shows. */
    private static final Game FILLING = rules -> rules.on(Event.UnitSpawned.class, spawned -> {
        if (spawned.unit().kind().equals("chest")) {
            spawned.unit().give("coin", 10);
        }
    });

    @TempDir
    Path folder;

    private Game game = FILLING;
    private TestWorld world;

    /** When a saved map takes effect. */
    enum Edit {
        WHILE_RUNNING,
        WHILE_OFF
    }

    private Game rules() {
        return SavedChestGame.with(rules -> {
            rules.declare(WEIGHT, LOCKED);
            rules.action("wish", wish -> {
                at(2).respawnAfter(Duration.ZERO);
                throw new Refusal("No.");
            });
            game.define(rules);
        });
    }

    private void start(String... objects) {
        TwoMapGame.write(TwoMapGame.writeIn(folder).resolve("game.json"), SavedChestGame.DATA);
        write(objects);
        world = TestWorld.start(folder, rules());
    }

    private void write(String... objects) {
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.mapWith(objects));
    }

    private void save(Edit edit, String... objects) {
        write(objects);
        apply(edit);
    }

    private void apply(Edit edit) {
        if (edit == Edit.WHILE_RUNNING) {
            world.reload(rules());
        } else {
            world.restart();
        }
    }

    private static String chest(int id, int x) {
        return TwoMapGame.unit(id, "chest", x, 20);
    }

    private Unit at(int x) {
        return world.zone("east").near(new Point(x, 20), 0).get(0);
    }

    /** Each unit's kind, x and coins. */
    private void assertUnits(String... expected) {
        assertEquals(
                Stream.of(expected).sorted().toList(),
                world.zone("east").units().stream()
                        .map(unit -> unit.kind() + " " + (int) unit.position().x() + " " + unit.count("coin"))
                        .sorted()
                        .toList());
    }

    private void assertUnitsLast(String... expected) {
        assertUnits(expected);
        world.reload(rules());
        assertUnits(expected);
        world.restart();
        assertUnits(expected);
    }

    @Test
    void objectGivesItsUnitAPlaceANameAndFirstValuesOfEachType() {
        start("""
                <object id='30' name='Remy' x='20' y='200' width='20' height='40'><ellipse/><properties>
                 <property name='Unit' value=' Rat '/><property name='mood' type='float' value='3.0'/>
                 <property name='Max Weight' type='int' value='2'/><property name='locked' value='Yes'/>
                 <property name='label' type='int' value='7'/></properties></object>""");

        Unit rat = world.zone("east").units().get(0);

        assertEquals(
                List.of("rat", "Remy", new Point(3, 22), 3, 2.0, true, "7", 30),
                List.of(
                        rat.kind(),
                        rat.name(),
                        rat.position(),
                        rat.get(MOOD),
                        rat.get(WEIGHT),
                        rat.get(LOCKED),
                        rat.get(LABEL),
                        rat.origin().map(Area::id).orElseThrow()));
        assertEquals(List.of(), world.warnings());
    }

    @Test
    void faultsNameTheFileTheObjectTheCauseAndTheRemedy() {
        start(
                TwoMapGame.unit(30, "rta", 2, 20),
                TwoMapGame.unit(31, "rat", 3, 20, "mood", "1.5"),
                TwoMapGame.unit(32, "rat", 4, 20, "mod", "1"),
                TwoMapGame.unit(0, "rat", 20.5, 5),
                TwoMapGame.unit(34, "player", 5, 20));

        assertLinesMatch(
                List.of(
                        ".*east.tmx, object 30: the kind 'rta' is not in .* Add it, or correct .*; there are chest, rat.",
                        ".*east.tmx, object 31: the property 'mood' is '1.5', .* Set it to a whole number .*",
                        ".*east.tmx, object 32: the property 'mod' is not an attribute .* Declare it .* mood.",
                        ".*east.tmx, object at x 205, y 50: it is in a wall.* Move it to open ground.",
                        ".*east.tmx, object 34: players come by logging in.*"),
                world.warnings());
        assertEquals(3, world.zone("east").units().size());
    }

    @Test
    void unitsComeAfterZoneStartedAndBeforeZoneRestored() {
        var log = new ArrayList<String>();
        game = rules -> rules.on(Event.class, event -> {
            if (event.zone().map().equals("east") && !(event instanceof Event.Frame)) {
                log.add(event.getClass().getSimpleName() + " "
                        + event.zone().units().size());
            }
        });
        start(chest(30, 2), TwoMapGame.unit(31, "rat", 3, 20));
        assertEquals(List.of("ZoneStarted 0", "UnitSpawned 2", "UnitSpawned 2"), log);
        log.clear();

        world.restart();

        assertEquals(List.of("ZoneStarted 0", "UnitSpawned 2", "ZoneRestored 2"), log);
        assertEquals(30, at(2).origin().orElseThrow().id());
    }

    @Test
    void privateInstanceHasItsOwnUnitsAndFollowsEdits() {
        start(chest(30, 2));
        at(2).remove();
        TestPlayer ada = world.join("Ada");
        ada.player().moveToInstance("east", "mine");
        world.advance(Duration.ofSeconds(1));

        save(Edit.WHILE_RUNNING, chest(30, 4));

        assertUnits();
        assertEquals(
                List.of(new Point(4, 20)),
                SavedChestGame.ofKind(ada.player().zone(), "chest").stream()
                        .map(Unit::position)
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void addingMovingAndDeletingShowAndLeaveOtherUnitsAlone(Edit edit) {
        start(
                chest(30, 2),
                chest(31, 3),
                chest(32, 4),
                TwoMapGame.unit(33, "rat", 5, 20),
                TwoMapGame.unit(34, "rat", 6, 20));
        at(2).take("coin", 1);
        at(3).remove();
        at(4).walkTo(new Point(15, 20));
        world.advance(Duration.ofSeconds(5));

        save(edit, chest(35, 9), chest(30, 7), chest(31, 8), chest(32, 4), TwoMapGame.unit(33, "rat", 11, 20));

        assertUnitsLast("chest 7 9", "chest 15 10", "chest 9 10", "rat 11 0");
    }

    @ParameterizedTest
    @EnumSource
    void editedPropertiesAndNamesReachTheUnitButNotWhatTheRulesHaveSet(Edit edit) {
        start(TwoMapGame.unit(30, "chest", 2, 20, "bank", "5", "label", "old", "mood", "1"));
        at(2).set(BANK, 5);

        save(
                edit,
                TwoMapGame.unit(30, "chest", 2, 20, "bank", "6", "label", "new")
                        .replace("<object", "<object name='Till'"));

        assertEquals(
                List.of("Till", 5, "new", 0),
                List.of(at(2).name(), at(2).get(BANK), at(2).get(LABEL), at(2).get(MOOD)));
    }

    @ParameterizedTest
    @EnumSource
    void deletedObjectsUnitWaitsInTheDatabaseUntilTheObjectIsBack(Edit edit) {
        start(chest(30, 2), chest(31, 3), chest(32, 4));
        at(2).give("coin", 5);
        at(3).give("coin", 7);
        at(4).remove();

        save(edit);
        assertUnitsLast();

        // Undone, and pasted in its old place.
        save(edit, chest(30, 6), chest(40, 3), chest(32, 4));
        assertUnitsLast("chest 6 15", "chest 3 17");
    }

    @Test
    void unitThatIsOutOfPlayCannotBeLootedOrRespawnedThroughAnOldReference() {
        start(chest(30, 2));
        Unit old = at(2);

        save(Edit.WHILE_RUNNING);
        assertFalse(old.take("coin", 1));
        old.respawnAfter(Duration.ZERO);
        save(Edit.WHILE_RUNNING, chest(30, 2));
        old.respawnAfter(Duration.ZERO);
        world.advance(Duration.ofSeconds(1));

        assertUnitsLast("chest 2 10");
    }

    @ParameterizedTest
    @EnumSource
    void anotherKindIsAnotherUnitAndAMistypedOneChangesNothing(Edit edit) {
        start(chest(30, 2));
        at(2).give("coin", 5);

        save(edit, TwoMapGame.unit(30, "chset", 2, 20));
        assertUnitsLast("chest 2 15");
        save(edit, TwoMapGame.unit(30, "rat", 2, 20));
        assertUnitsLast("rat 2 0");
        save(edit, chest(30, 2));
        assertUnitsLast("chest 2 15");
    }

    @ParameterizedTest
    @EnumSource
    void objectsWithoutIdsOrWithTheSameOneAreToldApart(Edit edit) {
        start(chest(0, 2), chest(0, 3), chest(30, 4));
        at(2).remove();
        at(3).give("coin", 1);
        at(4).give("coin", 2);

        save(edit, chest(30, 9), chest(30, 4), chest(0, 3), chest(0, 2));
        assertUnitsLast("chest 3 11", "chest 4 12", "chest 9 10");
        save(edit, chest(30, 9), chest(30, 4), chest(0, 6), chest(0, 2));
        assertUnitsLast("chest 6 11", "chest 4 12", "chest 9 10");
        // Tiled numbers them when it saves.
        save(edit, chest(30, 9), chest(41, 4), chest(42, 7), chest(43, 2));
        assertUnitsLast("chest 7 11", "chest 4 12", "chest 9 10");
    }

    @ParameterizedTest
    @EnumSource
    void objectTakesOverTheChestThatZoneStartedUsedToSpawn(Edit edit) {
        game = rules -> {
            FILLING.define(rules);
            rules.on(
                    Event.ZoneStarted.class,
                    started -> Stream.of(2, 4).forEach(x -> started.zone().spawn("chest", new Point(x + 0.5, 20))));
        };
        start();
        world.zone("east").units().get(0).remove();
        world.zone("east").units().get(0).give("coin", 5);

        save(edit, chest(30, 4), chest(31, 2));
        assertUnitsLast("chest 4 15");

        game = FILLING;
        world.reload(rules());
        assertUnitsLast("chest 4 15");
    }

    @Test
    void objectTakesOverAChestFromAfarIfZoneStartedStopsSpawningItAtTheSameTime() {
        game = rules ->
                rules.on(Event.ZoneStarted.class, started -> started.zone().spawn("chest", new Point(2, 20)));
        start();
        at(2).give("coin", 5);
        game = FILLING;
        world.reload(rules());

        save(Edit.WHILE_OFF, chest(30, 9));

        assertUnitsLast("chest 9 5");
    }

    @ParameterizedTest
    @EnumSource
    void kindThatIsUnsavedForAWhileOrRenamedKeepsOneUnit(Edit edit) {
        start(chest(30, 2));
        at(2).give("coin", 5);
        TwoMapGame.write(folder.resolve("game.json"), SavedChestGame.DATA.replace("true", "false"));
        world.restart();
        assertUnitsLast("chest 2 10");

        TwoMapGame.write(folder.resolve("game.json"), SavedChestGame.DATA);
        apply(edit);
        assertUnitsLast("chest 2 15");

        TwoMapGame.write(
                folder.resolve("game.json"),
                SavedChestGame.DATA
                        .replace("chest", "box")
                        .replace("\"maps\"", "\"renamed\": {\"units\": {\"chest\": \"box\"}}, \"maps\""));
        apply(edit);
        assertUnitsLast("box 2 15");
    }

    @Test
    void respawnComesOnceAtTheObjectsPresentPlaceAndASavedOneOutlastsARestart() {
        start(chest(30, 2), TwoMapGame.unit(31, "rat", 3, 20), TwoMapGame.unit(32, "rat", 4, 20));
        world.zone("east").units().forEach(unit -> unit.respawnAfter(Duration.ofSeconds(10)));
        save(Edit.WHILE_RUNNING, chest(30, 5), TwoMapGame.unit(31, "rat", 6, 20));
        world.advance(Duration.ofSeconds(9));
        assertUnits();
        world.advance(Duration.ofSeconds(2));
        assertUnitsLast("chest 5 10", "rat 6 0");

        at(5).respawnAfter(Duration.ofHours(1));
        world.restartAfter(Duration.ofSeconds(3_598));
        assertUnits("rat 6 0");
        world.advance(Duration.ofSeconds(3));
        assertUnitsLast("chest 5 10", "rat 6 0");
    }

    @Test
    void respawnIsUndoneWithItsHandlerAndNeedsAnObject() {
        start(chest(30, 2));
        TestPlayer ada = world.join("Ada");

        assertThrows(Refusal.class, () -> ada.act("wish"));
        world.advance(Duration.ofSeconds(1));

        assertUnits("chest 2 10", "player 5 0");
        Unit stray = world.zone("east").spawn("rat", new Point(3, 3));
        assertThrows(IllegalStateException.class, () -> stray.respawnAfter(Duration.ZERO));
        assertTrue(stray.exists());
    }

    @Test
    void randomEditsAndRestartsLoseAndDoubleNothing() {
        var random = new SplittableRandom(1);
        var placeById = new TreeMap<Integer, Integer>();
        var coinsById = new TreeMap<Integer, Integer>();
        start();
        for (int step = 0; step < 80; step++) {
            int id = 30 + random.nextInt(5);
            if (random.nextInt(3) == 0) {
                placeById.remove(id);
            } else {
                placeById.put(id, random.nextInt(2, 18));
                coinsById.putIfAbsent(id, 10);
            }
            save(
                    Edit.values()[random.nextInt(2)],
                    placeById.entrySet().stream()
                            .map(entry -> TwoMapGame.unit(entry.getKey(), "chest", entry.getValue(), entry.getKey()))
                            .toArray(String[]::new));
            Map<Integer, Unit> chests = world.zone("east").units().stream()
                    .collect(
                            Collectors.toMap(unit -> unit.origin().orElseThrow().id(), unit -> unit));
            assertUnits(placeById.keySet().stream()
                    .filter(present -> coinsById.get(present) > 0)
                    .map(present -> "chest " + placeById.get(present) + " " + coinsById.get(present))
                    .toArray(String[]::new));
            if (chests.containsKey(id) && random.nextInt(15) == 0) {
                chests.get(id).remove();
                coinsById.put(id, 0);
            } else if (chests.containsKey(id)) {
                chests.get(id).give("coin", 1);
                coinsById.merge(id, 1, Integer::sum);
            }
            world.advance(Duration.ofSeconds(random.nextInt(3)));
        }
    }

    @Test
    void savedUnitThatIsPutBackEntersTheAreasThatItLeft() {
        var events = new ArrayList<String>();
        game = rules -> {
            rules.on(
                    Event.AreaEntered.class,
                    entered -> events.add("into " + entered.area().name()));
            rules.on(
                    Event.AreaLeft.class,
                    left -> events.add("out of " + left.area().name()));
        };
        String inThePond = TwoMapGame.unit(30, "chest", 5, 11);
        start(inThePond);
        world.advance(Duration.ofSeconds(1));

        save(Edit.WHILE_RUNNING);
        world.advance(Duration.ofSeconds(1));
        save(Edit.WHILE_RUNNING, inThePond);
        world.advance(Duration.ofSeconds(1));

        assertEquals(List.of("into deep", "out of deep", "into deep"), events);
    }
}
