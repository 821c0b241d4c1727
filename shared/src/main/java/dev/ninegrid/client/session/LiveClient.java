package dev.ninegrid.client.session;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.Trading;
import dev.ninegrid.client.View;
import dev.ninegrid.client.download.FileCache;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.TradingClient;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.client.sync.FrameSyncPlayer;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link GameClient} of a live session. It accepts calls from any thread, and runs them on the client's network
 * thread.
 */
public final class LiveClient implements GameClient, LiveDebugger.ClientThread {
    private static final int MAX_CHOICE_LENGTH = 1_000;

    private final NetworkContext net;
    private final ClientSession session;
    private final InputSequencer inputs;
    private final LiveDebugger debugger;
    private final AtomicBoolean measuring = new AtomicBoolean();

    private volatile ClientOptions options;

    public LiveClient(
            NetworkContext net,
            Login login,
            ClientOptions options,
            Executor worker,
            Executor disk,
            FileCache cache,
            Consumer<ClientEvent> listener) {
        this.net = net;
        this.options = options;
        session = new ClientSession(net, login, options, worker, cache, listener);
        inputs = new InputSequencer(net.loop(), this::whileOpen, session);
        debugger = new LiveDebugger(session, this, disk);
        session.observe(debugger::onEvent);
    }

    @Override
    public ClientDebugger debugger() {
        return debugger;
    }

    public void begin() {
        whileOpen(session::begin);
    }

    @Override
    public void enter() {
        whileOpen(() -> session.gate().enter());
    }

    @Override
    public Optional<View> view() {
        return session.view();
    }

    @Override
    public Optional<OwnUnit> own() {
        return session.gate().own();
    }

    @Override
    public long clockNanos() {
        return net.now();
    }

    @Override
    public int walkTo(Position goal) {
        return inputs.submit(new Intent.WalkTo(goal));
    }

    @Override
    public int steer(int heading) {
        return inputs.submit(new Intent.Steer(heading));
    }

    @Override
    public int stop() {
        return inputs.submit(new Intent.Halt());
    }

    @Override
    public int run(boolean on) {
        return inputs.submit(new Intent.Run(on));
    }

    @Override
    public int face(int degrees) {
        return inputs.submit(new Intent.Face(degrees));
    }

    @Override
    public CompletableFuture<Void> knockBack(int heading, int distance) {
        return withoutResult(sendRequest(id -> message()
                .setKnock(Wire.Knock.newBuilder()
                        .setRequest(id)
                        .setHeading(Facing.normalize(heading))
                        .setDistance(distance))));
    }

    @Override
    public GameInfo game() {
        return session.game();
    }

    @Override
    public CompletableFuture<Void> act(String action) {
        return act(action, Wire.Act.newBuilder());
    }

    @Override
    public CompletableFuture<Void> act(String action, int unitId) {
        return act(action, aimed().setUnit(unitId));
    }

    @Override
    public CompletableFuture<Void> act(String action, Position point) {
        return act(action, aimed().setPoint(WorldCodec.encode(point)));
    }

    /** Names the frames that the caller sees, in which the zone checks range and sight. */
    private Wire.Act.Builder aimed() {
        return Wire.Act.newBuilder()
                .setSeenFrame(view().map(View::frame).orElse(0L))
                .setOwnFrame(own().map(OwnUnit::predictedFrame).orElse(0L));
    }

    @Override
    public CompletableFuture<Void> use(String item) {
        return use(item, Wire.Act.newBuilder());
    }

    @Override
    public CompletableFuture<Void> use(String item, int unitId) {
        return use(item, aimed().setUnit(unitId));
    }

    @Override
    public CompletableFuture<Void> use(String item, Position point) {
        return use(item, aimed().setPoint(WorldCodec.encode(point)));
    }

    private CompletableFuture<Void> use(String item, Wire.Act.Builder act) {
        GameData.ItemKind kind = game().data().items().get(item);
        return kind == null || kind.use().isEmpty()
                ? CompletableFuture.failedFuture(new ClientException(
                        UserMessage.of("There is no item '%s' that can be used.", UntrustedText.excerpt(item))))
                : act(kind.use(), act.setItem(item));
    }

    @Override
    public Optional<Interaction> interaction() {
        return session.interaction();
    }

    @Override
    public CompletableFuture<Void> choose(DialogPrompt dialog, String option, String text) {
        String line = UntrustedText.clean(text);
        // The server would close the connection over a message that is too large.
        return failOr(
                UntrustedText.tooLong(UserMessage.of("Your answer"), option + line, MAX_CHOICE_LENGTH),
                () -> interact(
                        dialog,
                        Wire.InteractionRequest.newBuilder()
                                .setChoice(Wire.Choice.newBuilder()
                                        .setOption(option)
                                        .setText(line))));
    }

    @Override
    public CompletableFuture<Void> dismiss(Interaction interaction) {
        return interact(interaction, Wire.InteractionRequest.newBuilder().setClose(true));
    }

    @Override
    public Trading trading() {
        return new TradingClient(act -> act("", act));
    }

    private CompletableFuture<Void> interact(Interaction seen, Wire.InteractionRequest.Builder request) {
        return act("", Wire.Act.newBuilder().setInteraction(request.setSerial(seen.serial())));
    }

    @Override
    public CompletableFuture<Void> command(String name, String arguments) {
        return failOr(
                UntrustedText.clean(arguments).isEmpty() ? Optional.empty() : ChatLineSyntax.problem(arguments),
                () -> act(name, Wire.Act.newBuilder().setArguments(UntrustedText.clean(arguments))));
    }

    private CompletableFuture<Void> act(String name, Wire.Act.Builder act) {
        Wire.Act named = act.setName(UntrustedText.excerpt(name)).build();
        return withoutResult(request(result -> {
            session.journal().noteWhenGranted(named, result);
            session.request(result, id -> message().setAct(named.toBuilder().setRequest(id)));
        }));
    }

    @Override
    public CompletableFuture<GameArt> fetchArt() {
        return request(session::fetchArt);
    }

    @Override
    public CompletableFuture<Map<String, byte[]>> fetchSoundEffects() {
        return request(result -> session.sounds().fetch(Wire.GameInfo::getSoundEffectsList, result));
    }

    @Override
    public CompletableFuture<Map<String, byte[]>> fetchMusic(String file) {
        return request(result -> session.sounds().fetch(game -> GameFileLists.music(game, file), result));
    }

    @Override
    public CompletableFuture<Void> say(String text) {
        return withoutResult(chatForMessage(new ChatCommand.Say(ChannelNames.WORLD, text)));
    }

    @Override
    public CompletableFuture<String> chat(ChatCommand command) {
        return mapOutcome(chatForMessage(command), UserMessage::english);
    }

    @Override
    public CompletableFuture<UserMessage> chatForMessage(ChatCommand command) {
        return command instanceof ChatCommand.Mute mute
                ? moderate(
                        mute.name(),
                        Wire.Moderate.newBuilder()
                                .setKind(Wire.Moderate.Kind.MUTE)
                                .setMinutes(mute.minutes())
                                .setUnquoted(mute.unquoted()))
                : request(result -> session.chat(command, result));
    }

    @Override
    public ChatStatus chatStatus() {
        return session.chatStatus();
    }

    @Override
    public boolean hasAccount() {
        return session.hasAccount();
    }

    @Override
    public CompletableFuture<Void> register(String password) {
        return failOr(
                UntrustedText.passwordProblem(password), () -> request(result -> session.register(password, result)));
    }

    @Override
    public CompletableFuture<Void> changePassword(String current, String next) {
        return failOr(
                UntrustedText.passwordProblem(next),
                () -> request(result -> session.realmLogin().changePassword(current, next, result)));
    }

    @Override
    public CompletableFuture<Void> kick(String name) {
        return withoutResult(moderate(name, Wire.Moderate.newBuilder().setKind(Wire.Moderate.Kind.KICK)));
    }

    @Override
    public CompletableFuture<Void> ban(String name) {
        return withoutResult(banForMessage(name));
    }

    @Override
    public CompletableFuture<UserMessage> banForMessage(String name) {
        return moderate(name, Wire.Moderate.newBuilder().setKind(Wire.Moderate.Kind.BAN))
                .thenApply(answer -> answer.isEmpty() ? UserMessage.of("Banned %s.", name) : answer);
    }

    private CompletableFuture<UserMessage> moderate(String name, Wire.Moderate.Builder order) {
        return failOr(
                UntrustedText.nameProblem(name),
                () -> sendRequest(
                        id -> message().setModerate(order.setRequest(id).setName(UntrustedText.clean(name)))));
    }

    @Override
    public Optional<NavMesh> navMesh() {
        return session.navMesh();
    }

    @Override
    public CompletableFuture<GameMap> fetchMap(DoubleConsumer progress) {
        return request(result -> session.fetchMap(result, progress));
    }

    @Override
    public void debug(boolean checksumEveryFrame, boolean traceSearches) {
        whileOpen(() -> session.gate()
                .debug(wanted ->
                        wanted.setChecksumEveryFrame(checksumEveryFrame).setTraceSearches(traceSearches)));
    }

    @Override
    public void stall(Duration duration) {
        whileOpen(() -> net.simulator().stall(duration));
    }

    @Override
    public void cut() {
        whileOpen(session::cut);
    }

    @Override
    public ClientOptions options() {
        return options;
    }

    @Override
    public void configure(ClientOptions changed) {
        options = changed;
        whileOpen(this::applyOptions);
    }

    private void applyOptions() {
        session.configure(options, measuring.get());
    }

    @Override
    public FrameQueueStatus frameQueue() {
        return session.gate().frameQueue();
    }

    @Override
    public NetworkStatus network() {
        if (!measuring.getAndSet(true)) {
            whileOpen(this::applyOptions);
        }
        return session.gate().network();
    }

    @Override
    public Corrections corrections() {
        return session.gate().corrections();
    }

    @Override
    public Optional<SyncComparison> comparison() {
        return session.gate().syncModes().comparison();
    }

    @Override
    public ClientStats stats() {
        return session.gate().stats();
    }

    @Override
    public void close() {
        whileOpen(session::logOut);
    }

    public CompletableFuture<Void> closed() {
        return session.closed();
    }

    FrameSyncPlayer framePlayer() {
        return session.gate().syncModes().framePlayer();
    }

    @Override
    public void whileOpen(Runnable task) {
        onLoop(() -> {
            if (session.end() == null) {
                task.run();
            }
        });
    }

    private static CompletableFuture<Void> withoutResult(CompletableFuture<UserMessage> request) {
        return mapOutcome(request, outcome -> null);
    }

    /** Unlike {@code thenApply}, it does not wrap a failure in a {@code CompletionException}. */
    private static <T> CompletableFuture<T> mapOutcome(
            CompletableFuture<UserMessage> request, Function<UserMessage, @Nullable T> mapper) {
        var result = new CompletableFuture<T>();
        var unused = request.whenComplete((outcome, failure) -> {
            if (failure == null) {
                result.complete(mapper.apply(outcome));
            } else {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    private static <T> CompletableFuture<T> failOr(
            Optional<UserMessage> problem, Supplier<CompletableFuture<T>> request) {
        return problem.isPresent() ? CompletableFuture.failedFuture(new ClientException(problem.get())) : request.get();
    }

    private CompletableFuture<UserMessage> sendRequest(IntFunction<Wire.ClientMessage.Builder> message) {
        return request(result -> session.request(result, message));
    }

    @Override
    public <T> CompletableFuture<T> request(Consumer<CompletableFuture<T>> start) {
        var result = new CompletableFuture<T>();
        Runnable refuse = () -> result.completeExceptionally(
                Objects.requireNonNullElseGet(session.end(), () -> new ClientException("The client has been closed.")));
        boolean accepted = onLoop(() -> {
            if (session.end() == null) {
                start.accept(result);
            } else {
                refuse.run();
            }
        });
        if (!accepted) {
            refuse.run();
        }
        return result;
    }

    /**
     * Always queues the task, so that a call from a listener never runs in the middle of a frame. Returns false if the
     * thread has ended.
     */
    private boolean onLoop(Runnable task) {
        try {
            net.loop().execute(task);
            return true;
        } catch (RejectedExecutionException connectorClosed) {
            return false;
        }
    }

    private static Wire.ClientMessage.Builder message() {
        return Wire.ClientMessage.newBuilder();
    }
}
