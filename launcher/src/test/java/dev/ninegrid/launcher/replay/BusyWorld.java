package dev.ninegrid.launcher.replay;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Zone;
import dev.ninegrid.assets.GemHunt;
import dev.ninegrid.game.GameException;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.directory.DirectoryDependencies;
import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gem Hunt with seeded players, on the real directory and zones. Searches, async work and the database answer after
 * random delays, so the order of events follows from nothing that a zone knows.
 */
final class BusyWorld implements WorldStore {
    static final Attribute<Integer> LUCK = Attribute.integer("luck", 0);

    private static final List<String> MAPS = List.of("town", "forest", "forest", "cave");
    private static final List<String> ACTIONS = List.of("strike", "strike", "whirl", "talk", "talk", "use", "eat");
    private static final int PLAYERS = 8;

    final ManualZoneScheduler zones = new ManualZoneScheduler();

    /** The units as viewers were told of them, by zone and frame. */
    final Map<Integer, Map<Long, List<Unit>>> frames = new HashMap<>();

    private final SplittableRandom random;
    private final GameVersion game;
    private final PlayerDirectory directory;
    private final TreeMap<Long, List<Runnable>> delayed = new TreeMap<>();
    private final Map<Integer, Wire.Interaction> open = new HashMap<>();
    private final Map<Long, List<MailTable.WaitingMessage>> mail = new HashMap<>();
    private final int[] connections = new int[PLAYERS];
    private final GateLink gate = new NoOpGateLink() {
        @Override
        public void tell(int connection, Wire.ServerMessage message) {
            if (message.hasInteraction()) {
                open.put(connection, message.getInteraction());
            }
        }
    };
    private int lastNumber;
    private long ticks;

    /** Rules beside Gem Hunt's, which use what it rarely does. The bonus is what a test changes. */
    record ExtraRules(int bonus) implements Game {
        record Fortune(int luck, List<String> words) {}

        @Override
        public void define(Rules rules) {
            rules.declare(LUCK);
            rules.command("go", "Travels.", (player, map) -> player.moveTo(map));
            rules.command(
                    "visit",
                    "Teleports.",
                    (player, text) -> player.teleport(anyUnit(player.zone()).position()));
            rules.command("pray", "Waits for luck.", this::pray);
            rules.command("post", "Sends mail.", (player, name) -> player.zone().send(name, "luck", ""));
            rules.command(
                    "fence",
                    "Builds.",
                    (player, text) -> player.zone()
                            .spawn(
                                    "fence",
                                    new Point(
                                            player.position().x() + 1,
                                            player.position().y()))
                            .startTimer("rot", Duration.ofSeconds(2)));
            rules.command("pack", "Calls wolves.", (player, text) -> {
                for (String kind : List.of("wolf", "wolf", "boar", "archer")) {
                    var creature = player.zone().spawn(kind, player.position());
                    creature.follow(player, 1);
                    creature.startTimer("rot", Duration.ofSeconds(8));
                }
            });
            rules.onTimer("rot", unit -> unit.remove());
            rules.on(Event.PlayerJoined.class, joined -> joined.player().give("berry", 2));
            rules.on(Event.Message.class, message -> message.player().add(LUCK, 1));
            rules.on(Event.MessageReturned.class, returned -> returned.zone().add(LUCK, 1));
        }

        private static dev.ninegrid.api.Unit anyUnit(Zone zone) {
            return zone.units().get(zone.random().nextInt(zone.units().size()));
        }

        private void pray(Player player, String text) {
            player.zone().async(() -> new Fortune(new SplittableRandom().nextInt(1_000), List.of(text)), fortune -> {
                player.add(LUCK, fortune.luck() + bonus);
                if (bonus > 0) {
                    player.walkTo(anyUnit(player.zone()).position());
                    player.zone().async(() -> bonus, more -> player.zone().add(LUCK, 1_000_000));
                }
            });
            player.zone().ranking(LUCK, 3, ranks -> player.add(LUCK, ranks.size()));
        }
    }

    static LoadedGame load(@Nullable LoadedGame previous, Game extra) throws GameException {
        return new GameLoader(previous, file -> {})
                .folder(Path.of("../assets/src/main/resources/dev/ninegrid/assets"), List.of(new GemHunt(), extra));
    }

    BusyWorld(GameVersion game, long seed, Path folder, RecordingConfig.When when) {
        this.game = game;
        random = new SplittableRandom(seed);
        // The calendar runs fast, so the zones have to correct their clocks.
        InstantSource calendar = () -> Instant.ofEpochMilli(1_800_000_000_000L + ticks * 47);
        var dependencies = new ZoneSimulation.Dependencies(
                new ZoneWorkers(this::later, Duration.ofNanos(seed % 2), zones, this::later),
                this,
                Duration.ofSeconds(1),
                (message, cause) -> {},
                () -> ticks * FrameRate.PERIOD.toNanos(),
                calendar,
                new RecordingConfig(folder, when, Runnable::run, calendar, () -> PublishedGame.NONE));
        directory = new PlayerDirectory(
                new DirectoryDependencies(
                        zones,
                        (delay, task) -> schedule(FrameRate.framesIn(delay), task),
                        ZoneOpener.inThisProcess(zones, dependencies),
                        this,
                        seed,
                        PartyLookup.NONE,
                        ChatLink.NONE),
                game);
        directory.play(game);
        IntStream.range(0, PLAYERS).forEach(this::connect);
    }

    private void later(Runnable task) {
        schedule(1 + random.nextInt(4), task);
    }

    private void schedule(long delay, Runnable task) {
        delayed.computeIfAbsent(ticks + delay, first -> new ArrayList<>()).add(task);
    }

    private void connect(int player) {
        connections[player] = ++lastNumber;
        var identity = new Identity(
                nameOf(player), player % 2 == 1 ? player : 0, "secret-session", InetAddress.getLoopbackAddress(), true);
        directory.send(new ZoneMessage.Join(connectionOf(player), identity, Wire.Sync.getDefaultInstance(), 0));
    }

    private static String nameOf(int player) {
        return "Player" + player;
    }

    private ConnectionRef connectionOf(int player) {
        return new ConnectionRef(gate, connections[player]);
    }

    void order(int player, Wire.DebugOrder.Builder order) {
        directory.send(new ZoneMessage.Order(connectionOf(player), order.build()));
    }

    void command(int player, String name, String text) {
        act(player, Wire.Act.newBuilder().setName(name).setArguments(text));
    }

    private void act(int player, Wire.Act.Builder act) {
        directory.send(new ZoneMessage.Act(connectionOf(player), act.build()));
    }

    void reload() {
        directory.play(game);
    }

    /** Runs ticks in which the players do nothing. */
    void idle(int count) {
        for (int left = count; left > 0; left--) {
            ticks++;
            while (!delayed.isEmpty() && delayed.firstKey() <= ticks) {
                delayed.pollFirstEntry().getValue().forEach(Runnable::run);
            }
            zones.runFrame(zone ->
                    frames.computeIfAbsent(zone.id(), first -> new HashMap<>()).put(zone.frame(), zone.units()));
            zones.runTasks();
        }
    }

    void play(int count) {
        for (int left = count; left > 0; left--) {
            for (int player = 0; player < PLAYERS; player++) {
                if (random.nextInt(5) == 0) {
                    takeTurn(player);
                }
            }
            idle(1);
        }
    }

    private void takeTurn(int player) {
        int choice = random.nextInt(100);
        if (choice < 2) {
            connect(player);
        } else if (choice < 3) {
            ConnectionRef connection = connectionOf(player);
            directory.send(random.nextBoolean() ? new ZoneMessage.Away(connection) : new ZoneMessage.Leave(connection));
            schedule(random.nextInt(50), () -> connect(player));
        } else if (choice < 6) {
            command(player, "go", any(MAPS));
        } else if (choice < 20) {
            command(player, any(List.of("visit", "visit", "pray", "fence", "pack")), "");
        } else if (choice < 23) {
            command(player, "post", nameOf(random.nextInt(PLAYERS + 2)));
        } else if (choice < 35
                && open.getOrDefault(connections[player], Wire.Interaction.getDefaultInstance())
                                .getSerial()
                        != 0) {
            answer(player, open.get(connections[player]));
        } else {
            for (ZoneSimulation zone : zones.zones()) {
                zone.units().stream()
                        .filter(unit -> unit.name().equals(nameOf(player)))
                        .forEach(own -> moveOrAct(player, own, zone));
            }
        }
    }

    private void moveOrAct(int player, Unit own, ZoneSimulation zone) {
        Unit near = any(zone.units().stream()
                .sorted(Comparator.comparingInt(unit -> unit.position().distanceTo(own.position())))
                .limit(5)
                .toList());
        long frame = zone.frame() + random.nextInt(6);
        Intent intent = switch (random.nextInt(12)) {
            case 0 -> new Intent.Steer(random.nextInt(360));
            case 1 -> new Intent.Run(random.nextBoolean());
            case 2, 3 -> new Intent.WalkTo(any(zone.units()).position());
            case 4, 5 -> new Intent.WalkTo(near.position());
            default -> null;
        };
        if (intent != null) {
            directory.send(
                    new ZoneMessage.Inputs(connectionOf(player), List.of(new Input(++lastNumber, frame, intent)), 0));
        } else if (near.kind().equals(Unit.PLAYER)) {
            act(player, Wire.Act.newBuilder().setTradeWith(near.name()));
        } else {
            act(
                    player,
                    Wire.Act.newBuilder()
                            .setName(any(ACTIONS))
                            .setUnit(near.id())
                            .setOwnFrame(frame)
                            .setSeenFrame(Math.max(0, frame - 6)));
        }
    }

    private void answer(int player, Wire.Interaction shown) {
        var request = Wire.InteractionRequest.newBuilder().setSerial(shown.getSerial());
        if (shown.getDialog().getOptionsCount() > 0) {
            request.getChoiceBuilder()
                    .setOption(any(shown.getDialog().getOptionsList()).getId());
        } else if (shown.getShop().getBuysCount() > 0) {
            Wire.ItemAmount wanted = any(shown.getShop().getBuysList());
            request.getSellBuilder()
                    .setItem(wanted.getItem())
                    .setCount(1)
                    .setPrice(wanted.getAmount())
                    .setCurrency(shown.getShop().getCurrency());
        } else if (shown.hasTrade() && shown.getTrade().getOwnOfferCount() == 0) {
            request.getOfferBuilder().setItem("berry").setAmount(1);
        } else {
            request.setConfirmTrade(shown.getTrade().getRevision());
        }
        act(player, Wire.Act.newBuilder().setInteraction(request));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A player who is on their way may still open a zone, so the order is repeated. */
    void stop() {
        while (!zones.zones().isEmpty()) {
            zones.stopAll();
            idle(1);
        }
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        return CompletableFuture.completedFuture(Optional.of(new PlayerClaim(1, null)));
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
        return CompletableFuture.completedFuture(ZoneClaim.of(1, 1, null));
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {
        for (AddressedMail message : changes.messages()) {
            long player = Long.parseLong(message.recipient().substring("Player".length()));
            mail.computeIfAbsent(player, first -> new ArrayList<>())
                    .add(new MailTable.WaitingMessage(
                            ++lastNumber, message.mail().encode()));
            later(() -> listener.sent(message, player % 2 == 1));
        }
    }

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String id, long after, int most) {
        return CompletableFuture.supplyAsync(
                () -> mail.getOrDefault(account, List.of()).stream()
                        .filter(message -> message.number() > after)
                        .limit(most)
                        .toList(),
                this::later);
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String id) {
        return CompletableFuture.completedFuture(ServerTable.ServerRequests.NONE);
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        return CompletableFuture.supplyAsync(Map::of, this::later);
    }
}
