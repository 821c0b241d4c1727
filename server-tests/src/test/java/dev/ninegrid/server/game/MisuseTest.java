package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestWorld;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's mistakes fail in its own call, and name their cause. */
@Tag("slow")
class MisuseTest {
    private static final Attribute<Integer> GOLD = Attribute.integer("gold", 0);

    @TempDir
    Path folder;

    private TestWorld start(Game game) {
        return TestWorld.start(TwoMapGame.writeIn(folder), rules -> {
            rules.declare(GOLD);
            game.define(rules);
        });
    }

    @Test
    void everyMethodOfTheApiRefusesNullForEachOfItsArguments() {
        var checked = new TreeSet<String>();
        TestWorld world = start(rules -> checkNulls(Rules.class, rules, null, checked));
        Player ada = world.join("Ada").player();
        Zone zone = ada.zone();
        Unit gone = zone.spawn("rat", new Point(1, 1));
        gone.remove();

        checkNulls(Zone.class, zone, ada, checked);
        checkNulls(Player.class, ada, ada, checked);
        checkNulls(Unit.class, gone, ada, checked);
        checkNulls(Area.class, zone.areas("pond").get(0), ada, checked);
        world.advance(Duration.ofSeconds(1));

        assertTrue(checked.containsAll(List.of("command", "send", "startTimer", "showCard", "walkTo", "property")));
        assertEquals(List.of(ada), zone.units());
    }

    private static <T> void checkNulls(Class<T> type, T target, Unit unit, Set<String> checked) {
        for (Method method : type.getMethods()) {
            Class<?>[] types = method.getParameterTypes();
            for (int bad = 0; bad < types.length; bad++) {
                if (!types[bad].isPrimitive()) {
                    Object[] arguments = Stream.of(types)
                            .map(one -> validArgument(method, one, unit))
                            .toArray();
                    arguments[bad] = null;
                    String call = method + ", argument " + bad;
                    Throwable thrown = assertThrows(
                                    InvocationTargetException.class, () -> method.invoke(target, arguments), call)
                            .getCause();
                    assertTrue(String.valueOf(thrown.getMessage()).endsWith(" cannot be null."), call + ": " + thrown);
                    checked.add(method.getName());
                }
            }
        }
    }

    private static Object validArgument(Method method, Class<?> type, Unit unit) {
        Map<String, String> names = Map.of(
                "spawn", "rat", "show", "flash", "moveTo", "west", "moveToInstance", "west", "setTint", "#405080");
        Map<Class<?>, Object> values = Map.ofEntries(
                Map.entry(String.class, names.getOrDefault(method.getName(), "key")),
                Map.entry(int.class, 1),
                Map.entry(double.class, 1.0),
                Map.entry(Object.class, 1),
                Map.entry(Point.class, new Point(1, 1)),
                Map.entry(Duration.class, Duration.ZERO),
                Map.entry(Attribute.class, GOLD),
                Map.entry(Class.class, Event.Frame.class),
                Map.entry(Callable.class, (Callable<?>) () -> 1),
                Map.entry(Consumer.class, (Consumer<?>) any -> {}),
                Map.entry(Function.class, (Function<Object, ?>) any -> 1),
                Map.entry(BiConsumer.class, (BiConsumer<?, ?>) (any, other) -> {}));
        return type == Unit.class ? unit : values.get(type);
    }

    @Test
    void valuesThatMeanNothingOrCouldNotBeStoredAreRefused() {
        Player ada = start(rules -> {}).join("Ada").player();
        Point here = ada.position();

        Stream.<Executable>of(
                        () -> ada.zone().near(here, Double.NaN),
                        () -> ada.zone().near(here, -1),
                        () -> ada.push(here, Double.NaN),
                        () -> ada.startTimer("x".repeat(1_001), Duration.ZERO),
                        () -> ada.startTimer("half \uD83D", Duration.ZERO),
                        () -> ada.zone().send("Ada", "half \uD83D", ""))
                .forEach(call -> assertThrows(IllegalArgumentException.class, call));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void endlessChainOfEventsIsCutOffAndNamed(int branches) {
        TestWorld world = start(rules -> rules.on(
                Event.UnitSpawned.class,
                spawned -> IntStream.range(0, branches)
                        .forEach(branch ->
                                spawned.zone().spawn("rat", new Point(1, 1)).remove())));
        Zone zone = world.zone("east");
        zone.spawn("rat", new Point(1, 1));

        String message = assertThrows(AssertionError.class, () -> world.advance(Duration.ofSeconds(1)))
                .getMessage();

        assertTrue(
                message.matches(".*the handler of UnitSpawned from MisuseTest.java:\\d+ causes events without end.*"),
                message);
        int next = zone.spawn("rat", new Point(1, 1)).id();
        assertTrue(next > 10_000 && next < 1_100_000, "It stopped at " + next);
    }

    @Test
    void longChainThatEndsIsDeliveredWhole() {
        TestWorld world = start(rules -> rules.on(Event.UnitSpawned.class, spawned -> {
            if (spawned.zone().add(GOLD, 1) < 9_000) {
                spawned.zone().spawn("rat", new Point(1, 1));
            }
        }));

        world.zone("east").spawn("rat", new Point(1, 1));
        world.advance(Duration.ofMillis(40));

        assertEquals(9_000, world.zone("east").units().size());
    }

    @Test
    void messagesThatMultiplyAreStoppedAndNamed() {
        TestWorld world = start(rules -> rules.on(
                Event.Message.class,
                message -> IntStream.range(0, 30).forEach(copy -> message.zone().send("Ada", "again", ""))));
        world.join("Ada").player().zone().send("Ada", "again", "");

        AssertionError fault = assertThrows(AssertionError.class, () -> world.advance(Duration.ofSeconds(1)));

        assertTrue(fault.getMessage().contains("the handler of Message"), fault.getMessage());
        assertTrue(fault.getCause().getMessage().startsWith("A zone may send"));
    }
}
