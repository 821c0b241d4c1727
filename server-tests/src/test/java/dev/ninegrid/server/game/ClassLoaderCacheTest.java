package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;
import dev.ninegrid.game.GameException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"unused", "MutablePublicArray"}) // The fields are there to be inspected.
class ClassLoaderCacheTest {
    record Entry(Object value) {}

    static class Constants implements Game {
        static final Attribute<Integer> GOLD = Attribute.integer("gold", 0);
        static final Map<String, Entry> TABLE = Map.of("rest", new Entry(List.of(Duration.ZERO)));

        int notStatic;

        @Override
        public void define(Rules rules) {}
    }

    static final class Counter extends Constants {
        static int count;
    }

    static final class NestedList extends Constants {
        static final List<Entry> ENTRIES = List.of(new Entry(new ArrayList<String>()));
    }

    static final class Array extends Constants {
        static final Entry[] ENTRIES = new Entry[1];
    }

    static final class Singleton extends Constants {
        static final Singleton INSTANCE = new Singleton();
    }

    @Test
    void classesWithOnlyConstantsAreUsedAgainForNewObjects() throws GameException {
        RulesFactory factory = RulesFactory.ofClasses(List.of(Constants.class));
        Game first = factory.create().get(0);
        Game second = factory.create().get(0);

        assertNotSame(first, second);
        assertSame(first.getClass(), second.getClass());
    }

    @Test
    void classesThatCouldKeepStateAreLoadedAgain() throws GameException {
        for (Class<? extends Game> type : List.of(Counter.class, NestedList.class, Array.class, Singleton.class)) {
            RulesFactory factory = RulesFactory.ofClasses(List.of(type));

            assertNotSame(
                    factory.create().get(0).getClass(), factory.create().get(0).getClass());
        }
    }
}
