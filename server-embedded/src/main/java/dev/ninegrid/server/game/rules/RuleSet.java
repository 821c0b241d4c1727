package dev.ninegrid.server.game.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.api.Action;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Choice;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Quest;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameException;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.JavaDebugger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a game's code has declared and registered. It never changes once built. Nothing else refers to that
 * code, so a reload frees the old classes.
 */
public final class RuleSet {
    public static final int MAX_TEXT_LENGTH = 1_000;

    private static final int MAX_ATTRIBUTES = 256;
    private static final Duration TIME_TO_DEFINE = Duration.ofSeconds(45);

    private final Map<String, Attribute<?>> attributes = new LinkedHashMap<>();
    private final List<EventSubscription> subscriptions = new ArrayList<>();
    private final Set<HandlerId> handlerIds = new LinkedHashSet<>();
    private final Map<Class<?>, List<EventSubscription>> byEvent = new ConcurrentHashMap<>();
    private final Map<String, List<EventSubscription>> byTimer = new HashMap<>();
    private final Map<String, Handler<Action>> actions = new HashMap<>();
    private final Map<String, Handler<Choice>> choices = new HashMap<>();
    private final Map<String, Handler<SlashCommand>> commands = new HashMap<>();
    private final Map<String, Conversion> conversions = new HashMap<>();
    private final Map<String, String> help = new TreeMap<>();
    private final List<QuestSource> quests = new ArrayList<>();
    private final List<Invariant> invariants = new ArrayList<>();
    private @Nullable ClassLoader loader;

    /** A player's use of a slash command. */
    public record SlashCommand(Player player, String arguments) {}

    /** A game's function for converting an attribute's values from another type, and the line that registered it. */
    public record Conversion(HandlerId id, Function<Object, ?> code) {}

    /** A game's function for deriving a player's quests, and the line that registered it. */
    public record QuestSource(HandlerId id, Function<Player, List<Quest>> code) {}

    /** A condition that a game says holds in every zone after every frame. */
    public record Invariant(HandlerId id, Predicate<Zone> code) {}

    /**
     * A handler of those events of one kind that pass the filter.
     *
     * @param timer the only name of a timer that can pass it, if there is one
     */
    record EventSubscription(Class<?> kind, @Nullable String timer, Predicate<Event> filter, Handler<Event> handler) {}

    private RuleSet() {}

    public static RuleSet none() {
        return new RuleSet();
    }

    public static RuleSet of(List<? extends Game> games) throws GameException {
        return of(games, TIME_TO_DEFINE);
    }

    static RuleSet of(List<? extends Game> games, Duration timeout) throws GameException {
        var rules = new RuleSet();
        Registrar registry = rules.new Registrar();
        for (Game game : games) {
            rules.loader = game.getClass().getClassLoader();
            rules.define(game, registry, timeout);
        }
        registry.open = false;
        rules.indexTimers();
        return rules;
    }

    /** Runs {@code define} on its own thread, so that rules which hang there can be replaced by the next build. */
    private void define(Game game, Rules registry, Duration timeout) throws GameException {
        var defining = new FutureTask<>(() -> runInGameContext(() -> game.define(registry)), true);
        var thread = new Thread(defining, "game-define");
        thread.setDaemon(true);
        thread.start();
        String name = game.getClass().getName() + ".define";
        try {
            while (!defining.isDone()) {
                thread.join(timeout.toMillis());
                if (!defining.isDone() && !JavaDebugger.mayBeAttached()) {
                    Throwable where = HealthProblem.stackOf(thread);
                    defining.cancel(true);
                    throw new GameException(
                            "%s has not returned within %d s. Look for an endless loop, or move slow work to zone.async. %s"
                                    .formatted(name, timeout.toSeconds(), describe(where)),
                            where);
                }
            }
            defining.get();
        } catch (ExecutionException failed) {
            Throwable fault = Objects.requireNonNull(failed.getCause());
            throw new GameException(name + " failed. " + describe(fault), fault);
        } catch (InterruptedException stopping) {
            defining.cancel(true);
            Thread.currentThread().interrupt();
            throw new GameException(name + " was interrupted.", stopping);
        }
    }

    /** Runs the game's code with its own context class loader, through which libraries find their services. */
    public void runInGameContext(Runnable code) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            code.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** The loader of the game's classes; null if there are no rules. */
    public @Nullable ClassLoader classLoader() {
        return loader;
    }

    /** Throws unless the attribute can take the value. */
    public static void check(Attribute<?> attribute, Object value) {
        if (value instanceof String text && !isText(text)) {
            throw new IllegalArgumentException(
                    "The attribute '%s' takes up to %d whole characters.".formatted(attribute, MAX_TEXT_LENGTH));
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw new IllegalArgumentException(
                    "The attribute '%s' cannot be %s. Give a finite number.".formatted(attribute, number));
        }
    }

    /** Whether a text attribute can hold the text. */
    public static boolean isText(String text) {
        return text.length() <= MAX_TEXT_LENGTH && UTF_8.newEncoder().canEncode(text);
    }

    /** Describes a fault by its root cause and the innermost line of the game's own code in that cause's stack. */
    public static String describe(Throwable fault) {
        Throwable root = ExceptionUtils.getRootCause(fault);
        return root
                + Stream.of(root.getStackTrace())
                        .filter(frame -> frame.getModuleName() == null
                                && !frame.getClassName().matches("dev\\.ninegrid\\.(server|api)\\..*"))
                        .findFirst()
                        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                        .orElse("");
    }

    public @Nullable Attribute<?> attribute(String name) {
        return attributes.get(name);
    }

    public Collection<Attribute<?>> attributes() {
        return Collections.unmodifiableCollection(attributes.values());
    }

    /** The values whose attribute is declared with their type, and passes the test. */
    public Map<String, Object> select(Map<String, Object> values, Predicate<Attribute<?>> wanted) {
        var selected = new TreeMap<String, Object>();
        values.forEach((name, value) -> {
            Attribute<?> declared = attributes.get(name);
            if (declared != null && declared.type().isInstance(value) && wanted.test(declared)) {
                selected.put(name, value);
            }
        });
        return selected;
    }

    /**
     * Converts a value from {@code game.json}, where all numbers are doubles, to its attribute's type. Empty if it does
     * not fit.
     */
    public Optional<Object> fit(String name, Object value) {
        Attribute<?> declared = attributes.get(name);
        Object fitted = declared != null
                        && declared.type() == Integer.class
                        && value instanceof Double number
                        && number == number.intValue()
                ? (Object) number.intValue()
                : value;
        return declared != null && declared.type().isInstance(fitted) ? Optional.of(fitted) : Optional.empty();
    }

    /** Every handler that {@code define} registered, in that order. */
    public List<HandlerId> handlerIds() {
        return List.copyOf(handlerIds);
    }

    /** Timers are most of a busy game's events, and each concerns few of its many timer handlers. */
    private void indexTimers() {
        for (EventSubscription named : subscriptions) {
            if (named.timer() != null) {
                byTimer.computeIfAbsent(
                        named.timer(),
                        name -> subscriptions.stream()
                                .filter(one -> one.timer() == null
                                        ? one.kind().isAssignableFrom(Event.Timer.class)
                                        : name.equals(one.timer()))
                                .toList());
            }
        }
    }

    /** The subscriptions whose filter the event may pass. */
    List<EventSubscription> subscriptionsTo(Event event) {
        List<EventSubscription> named = event instanceof Event.Timer timer ? byTimer.get(timer.name()) : null;
        return named != null ? named : subscriptionsTo(event.getClass());
    }

    List<EventSubscription> subscriptionsTo(Class<? extends Event> kind) {
        // Each zone asks several times a frame, and computeIfAbsent may lock even when the key is there.
        List<EventSubscription> known = byEvent.get(kind);
        if (known != null) {
            return known;
        }
        return byEvent.computeIfAbsent(
                kind,
                same -> subscriptions.stream()
                        .filter(one -> one.kind().isAssignableFrom(kind))
                        .toList());
    }

    public Map<String, Handler<Action>> actions() {
        return Collections.unmodifiableMap(actions);
    }

    /** The handlers of dialogs, by name. */
    public Map<String, Handler<Choice>> choices() {
        return Collections.unmodifiableMap(choices);
    }

    public @Nullable Handler<SlashCommand> command(String name) {
        return commands.get(name);
    }

    public @Nullable Conversion conversionOf(String attribute) {
        return conversions.get(attribute);
    }

    public List<QuestSource> quests() {
        return Collections.unmodifiableList(quests);
    }

    public List<Invariant> invariants() {
        return Collections.unmodifiableList(invariants);
    }

    public Map<String, String> help() {
        return Collections.unmodifiableMap(help);
    }

    private final class Registrar implements Rules {
        boolean open = true;

        @Override
        public void declare(Attribute<?>... declared) {
            for (Attribute<?> attribute : ApiArguments.require(declared, "The attributes")) {
                requireName(ApiArguments.require(attribute, "An attribute").name());
                check(attribute, attribute.defaultValue());
                Attribute<?> earlier = attributes.putIfAbsent(attribute.name(), attribute);
                require(
                        earlier == null || earlier.equals(attribute),
                        "The attribute '" + attribute + "' is declared in two ways. Share one constant.");
                require(
                        attributes.size() <= MAX_ATTRIBUTES,
                        "A game may have " + MAX_ATTRIBUTES + " attributes. Declare fewer.");
            }
        }

        @Override
        public <T> void convert(Attribute<T> attribute, Function<Object, ? extends T> conversion) {
            requireHandler(conversion);
            declare(attribute);
            require(
                    conversions.put(
                                    attribute.name(),
                                    new Conversion(register("conversion of '" + attribute + "'"), conversion))
                            == null,
                    "The attribute '" + attribute + "' has two conversions. Keep one.");
        }

        @Override
        public <E extends Event> void on(Class<E> kind, Consumer<? super E> handler) {
            requireOpen();
            requireHandler(handler);
            require(
                    ApiArguments.require(kind, "A kind of event")
                            .getPackageName()
                            .equals(Event.class.getPackageName()),
                    kind.getName() + " is never fired. Subscribe to one of the interfaces in Event.");
            subscribe("event " + kind.getSimpleName(), kind, null, event -> true, handler);
        }

        private <E extends Event> void subscribe(
                String description,
                Class<E> kind,
                @Nullable String timer,
                Predicate<E> filter,
                Consumer<? super E> handler) {
            requireOpen();
            subscriptions.add(new EventSubscription(
                    kind,
                    timer,
                    event -> filter.test(kind.cast(event)),
                    new Handler<>(register(description), event -> handler.accept(kind.cast(event)))));
        }

        private HandlerId register(String description) {
            HandlerId id = HandlerId.ofCaller(description);
            handlerIds.add(id);
            return id;
        }

        @Override
        public void onTimer(String name, Consumer<Unit> handler) {
            ApiArguments.require(name, "A timer's name");
            requireHandler(handler);
            subscribe(
                    "timer '" + name + "'",
                    Event.Timer.class,
                    name,
                    timer -> timer.name().equals(name) && timer.unit().isPresent(),
                    timer -> handler.accept(timer.unit().orElseThrow()));
        }

        @Override
        public void onZoneTimer(String name, Consumer<Zone> handler) {
            ApiArguments.require(name, "A timer's name");
            requireHandler(handler);
            subscribe(
                    "zone timer '" + name + "'",
                    Event.Timer.class,
                    name,
                    timer -> timer.name().equals(name) && timer.unit().isEmpty(),
                    timer -> handler.accept(timer.zone()));
        }

        @Override
        public void action(String name, Consumer<Action> handler) {
            requireName(name);
            requireHandler(handler);
            require(
                    actions.put(name, new Handler<>(register("action '" + name + "'"), handler)) == null,
                    "The action '" + name + "' has two handlers. Keep one.");
        }

        @Override
        public void onChoice(String name, Consumer<Choice> handler) {
            requireName(name);
            requireHandler(handler);
            require(
                    choices.put(name, new Handler<>(register("choice '" + name + "'"), handler)) == null,
                    "The dialog '" + name + "' has two handlers. Keep one.");
        }

        @Override
        public void command(String name, String text, BiConsumer<Player, String> handler) {
            requireName(name);
            requireHandler(handler);
            ApiArguments.requireText(text, "A command's help", MAX_TEXT_LENGTH);
            require(
                    !Protocol.STOCK_COMMANDS.contains(name),
                    "/" + name + " is one of Ninegrid's own commands. Choose another name.");
            require(help.put(name, text) == null, "The command /" + name + " has two handlers. Keep one.");
            commands.put(
                    name,
                    new Handler<>(
                            register("command /" + name),
                            command -> handler.accept(command.player(), command.arguments())));
        }

        @Override
        public void quests(Function<Player, List<Quest>> source) {
            requireOpen();
            requireHandler(source);
            quests.add(new QuestSource(register("quests"), source));
        }

        @Override
        public void invariant(String name, Predicate<Zone> condition) {
            requireOpen();
            requireHandler(condition);
            ApiArguments.requireText(name, "An invariant's name", MAX_TEXT_LENGTH);
            require(!name.isBlank(), "An invariant needs a name. Say what must hold, such as \"no debt\".");
            HandlerId id = register("invariant '" + name + "'");
            require(
                    invariants.stream()
                            .noneMatch(other -> other.id().description().equals(id.description())),
                    "There are two invariants called '" + name + "'. Give each its own name.");
            invariants.add(new Invariant(id, condition));
        }

        private static void requireHandler(Object handler) {
            ApiArguments.require(handler, "A handler");
        }

        private void requireName(String name) {
            requireOpen();
            require(
                    GameNames.isValid(ApiArguments.require(name, "A name")),
                    "'" + name + "' cannot be a name. Use " + GameNames.FORM + ".");
        }

        private void requireOpen() {
            if (!open) {
                throw new IllegalStateException(
                        "Rules takes nothing once define has returned. Register everything there.");
            }
        }

        private static void require(boolean condition, String otherwise) {
            if (!condition) {
                throw new IllegalArgumentException(otherwise);
            }
        }
    }
}
