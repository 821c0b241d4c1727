package dev.ninegrid.client;

import dev.ninegrid.game.Art;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The face of a client. It takes calls from any thread, and hands them to the client's own. */
final class LoopClient implements GameClient, LiveDebugger.Loop {
    private final Uplink uplink;
    private final Visit visit;
    private final Controls controls;
    private final LiveDebugger debugger;
    private final AtomicBoolean measuring = new AtomicBoolean();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile ClientOptions options;

    LoopClient(
            Uplink uplink,
            Login login,
            ClientOptions options,
            Executor worker,
            Executor disk,
            FileCache cache,
            Consumer<ClientEvent> listener) {
        this.uplink = uplink;
        this.options = options;
        visit = new Visit(uplink, login, options, worker, cache, event -> tell(event, listener));
        controls = new Controls(uplink.loop(), this::whileOpen, visit::take);
        debugger = new LiveDebugger(visit, this, disk);
    }

    private void tell(ClientEvent event, Consumer<ClientEvent> listener) {
        debugger.hear(event);
        if (event instanceof ClientEvent.Closed) {
            closed.complete(null);
        }
        listener.accept(event);
    }

    @Override
    public Debugger debugger() {
        return debugger;
    }

    void begin() {
        whileOpen(visit::begin);
    }

    @Override
    public void enter() {
        whileOpen(() -> visit.gate().enter());
    }

    @Override
    public Optional<View> view() {
        return visit.view();
    }

    @Override
    public Optional<OwnUnit> own() {
        return visit.gate().own();
    }

    @Override
    public long clockNanos() {
        return uplink.now();
    }

    @Override
    public int walkTo(Position goal) {
        return controls.submit(new Intent.WalkTo(goal));
    }

    @Override
    public int steer(int heading) {
        return controls.submit(new Intent.Steer(heading));
    }

    @Override
    public int stop() {
        return controls.submit(new Intent.Halt());
    }

    @Override
    public int run(boolean on) {
        return controls.submit(new Intent.Run(on));
    }

    @Override
    public int face(int degrees) {
        return controls.submit(new Intent.Face(degrees));
    }

    @Override
    public CompletableFuture<Void> knockBack(int heading, int distance) {
        return granted(ask(id -> message()
                .setKnock(Wire.Knock.newBuilder()
                        .setRequest(id)
                        .setHeading(Facing.normal(heading))
                        .setDistance(distance))));
    }

    @Override
    public GameInfo game() {
        return visit.game();
    }

    @Override
    public CompletableFuture<Void> act(String action) {
        return act(action, Wire.Act.newBuilder());
    }

    @Override
    public CompletableFuture<Void> act(String action, int unitId) {
        return act(action, Wire.Act.newBuilder().setUnit(unitId));
    }

    @Override
    public CompletableFuture<Void> act(String action, Position point) {
        return act(action, Wire.Act.newBuilder().setPoint(WorldCodec.encode(point)));
    }

    @Override
    public CompletableFuture<Void> command(String name, String arguments) {
        return unless(
                PlayerText.clean(arguments).isEmpty() ? Optional.empty() : ChatText.problem(arguments),
                () -> act(name, Wire.Act.newBuilder().setArguments(PlayerText.clean(arguments))));
    }

    private CompletableFuture<Void> act(String name, Wire.Act.Builder act) {
        Wire.Act named = act.setName(PlayerText.excerpt(name)).build();
        return granted(request(result -> {
            visit.journal().noteWhenGranted(named, result);
            visit.request(result, id -> message().setAct(named.toBuilder().setRequest(id)));
        }));
    }

    @Override
    public CompletableFuture<Art> fetchArt() {
        return request(visit::fetchArt);
    }

    @Override
    public CompletableFuture<Void> say(String text) {
        return granted(chat(new ChatCommand.Say(Channels.WORLD, text)));
    }

    @Override
    public CompletableFuture<String> chat(ChatCommand command) {
        return command instanceof ChatCommand.Mute mute
                ? moderate(
                        mute.name(),
                        Wire.Moderate.newBuilder()
                                .setKind(Wire.Moderate.Kind.MUTE)
                                .setMinutes(mute.minutes())
                                .setUnquoted(mute.unquoted()))
                : request(result -> visit.chat(command, result));
    }

    @Override
    public ChatStatus chatStatus() {
        return visit.chatStatus();
    }

    @Override
    public boolean hasAccount() {
        return visit.hasAccount();
    }

    @Override
    public CompletableFuture<Void> register(String password) {
        return unless(PlayerText.passwordProblem(password), () -> request(result -> visit.register(password, result)));
    }

    @Override
    public CompletableFuture<Void> changePassword(String current, String next) {
        return unless(
                PlayerText.passwordProblem(next),
                () -> request(result -> visit.admission().changePassword(current, next, result)));
    }

    @Override
    public CompletableFuture<Void> kick(String name) {
        return granted(moderate(name, Wire.Moderate.newBuilder().setKind(Wire.Moderate.Kind.KICK)));
    }

    @Override
    public CompletableFuture<Void> ban(String name) {
        return granted(moderate(name, Wire.Moderate.newBuilder().setKind(Wire.Moderate.Kind.BAN)));
    }

    private CompletableFuture<String> moderate(String name, Wire.Moderate.Builder order) {
        return unless(
                PlayerText.nameProblem(name),
                () -> ask(id -> message().setModerate(order.setRequest(id).setName(PlayerText.clean(name)))));
    }

    @Override
    public Optional<NavMesh> navMesh() {
        return visit.navMesh();
    }

    @Override
    public CompletableFuture<GameMap> fetchMap(DoubleConsumer progress) {
        return request(result -> visit.fetchMap(result, progress));
    }

    @Override
    public void debug(boolean checksumEveryFrame, boolean traceSearches) {
        whileOpen(() -> visit.gate()
                .debug(wanted ->
                        wanted.setChecksumEveryFrame(checksumEveryFrame).setTraceSearches(traceSearches)));
    }

    @Override
    public void stall(Duration duration) {
        whileOpen(() -> uplink.link().stall(duration));
    }

    @Override
    public void cut() {
        whileOpen(visit::cut);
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
        visit.configure(options, measuring.get());
    }

    @Override
    public FrameQueueStatus frameQueue() {
        return visit.gate().feeds().frameQueue();
    }

    @Override
    public NetworkStatus network() {
        if (!measuring.getAndSet(true)) {
            whileOpen(this::applyOptions);
        }
        return visit.gate().transport().status();
    }

    @Override
    public Corrections corrections() {
        return visit.gate().corrections();
    }

    @Override
    public Optional<Comparison> comparison() {
        return visit.gate().feeds().comparison();
    }

    @Override
    public ClientStats stats() {
        return visit.gate().stats();
    }

    @Override
    public void close() {
        whileOpen(visit::logOut);
    }

    CompletableFuture<Void> closed() {
        return closed;
    }

    Replicator replicator() {
        return visit.gate().feeds().replicator();
    }

    @Override
    public void whileOpen(Runnable task) {
        onLoop(() -> {
            if (visit.end() == null) {
                task.run();
            }
        });
    }

    /** Unlike thenAccept, it leaves a failure unwrapped. */
    private static CompletableFuture<Void> granted(CompletableFuture<String> request) {
        var result = new CompletableFuture<Void>();
        var unused = request.whenComplete((sentence, failure) -> {
            if (failure == null) {
                result.complete(null);
            } else {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    private static <T> CompletableFuture<T> unless(Optional<String> problem, Supplier<CompletableFuture<T>> request) {
        return problem.isPresent() ? CompletableFuture.failedFuture(new ClientException(problem.get())) : request.get();
    }

    private CompletableFuture<String> ask(IntFunction<Wire.ClientMessage.Builder> message) {
        return request(result -> visit.request(result, message));
    }

    @Override
    public <T> CompletableFuture<T> request(Consumer<CompletableFuture<T>> start) {
        var result = new CompletableFuture<T>();
        Runnable refuse = () -> result.completeExceptionally(
                Objects.requireNonNullElseGet(visit.end(), () -> new ClientException("The client has been closed.")));
        boolean accepted = onLoop(() -> {
            if (visit.end() == null) {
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

    /** Always queues, so that a listener's call never runs in the middle of a frame. False if the thread has ended. */
    private boolean onLoop(Runnable task) {
        try {
            uplink.loop().execute(task);
            return true;
        } catch (RejectedExecutionException connectorClosed) {
            return false;
        }
    }

    private static Wire.ClientMessage.Builder message() {
        return Wire.ClientMessage.newBuilder();
    }
}
