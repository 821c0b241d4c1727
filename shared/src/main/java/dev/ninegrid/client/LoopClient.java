package dev.ninegrid.client;

import dev.ninegrid.game.Art;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.move.Intent;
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
final class LoopClient implements GameClient {
    private final Uplink uplink;
    private final Career career;
    private final Controls controls;
    private final AtomicBoolean measuring = new AtomicBoolean();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile ClientOptions options;

    LoopClient(
            Uplink uplink,
            Login login,
            ClientOptions options,
            Executor worker,
            FileCache cache,
            Consumer<ClientEvent> listener) {
        this.uplink = uplink;
        this.options = options;
        career = new Career(uplink, login, options, worker, cache, event -> {
            if (event instanceof ClientEvent.Closed) {
                closed.complete(null);
            }
            listener.accept(event);
        });
        controls = new Controls(
                uplink.loop(),
                this::whileOpen,
                input -> career.stay().predictor().take(input));
    }

    void begin() {
        whileOpen(career::begin);
    }

    @Override
    public void enter() {
        whileOpen(() -> career.stay().enter());
    }

    @Override
    public Optional<View> view() {
        return career.view();
    }

    @Override
    public Optional<OwnUnit> own() {
        return career.stay().own();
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
        return career.game();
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
        return granted(ask(id -> message().setAct(act.setRequest(id).setName(PlayerText.excerpt(name)))));
    }

    @Override
    public CompletableFuture<Art> fetchArt() {
        return request(career::fetchArt);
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
                                .setMinutes(mute.minutes()))
                : request(result -> career.chat(command, result));
    }

    @Override
    public ChatStatus chatStatus() {
        return career.chatStatus();
    }

    @Override
    public CompletableFuture<Void> changePassword(String current, String next) {
        return unless(
                PlayerText.passwordProblem(next),
                () -> request(result -> career.admission().changePassword(current, next, result)));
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
    public CompletableFuture<GameMap> fetchMap(DoubleConsumer progress) {
        return request(result -> career.fetchMap(result, progress));
    }

    @Override
    public void debug(boolean checksumEveryFrame, boolean traceSearches) {
        whileOpen(() -> career.stay()
                .debug(Wire.Debug.newBuilder()
                        .setChecksumEveryFrame(checksumEveryFrame)
                        .setTraceSearches(traceSearches)
                        .build()));
    }

    @Override
    public void stall(Duration duration) {
        whileOpen(() -> uplink.link().stall(duration));
    }

    @Override
    public void cut() {
        whileOpen(career::cut);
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
        career.configure(options, measuring.get());
    }

    @Override
    public FrameQueueStatus frameQueue() {
        return career.stay().feeds().frameQueue();
    }

    @Override
    public NetworkStatus network() {
        if (!measuring.getAndSet(true)) {
            whileOpen(this::applyOptions);
        }
        return career.stay().transport().status();
    }

    @Override
    public Corrections corrections() {
        return career.stay().predictor().corrections();
    }

    @Override
    public Optional<Comparison> comparison() {
        return career.stay().feeds().comparison();
    }

    @Override
    public ClientStats stats() {
        return career.stay().stats();
    }

    @Override
    public void close() {
        whileOpen(career::logOut);
    }

    CompletableFuture<Void> closed() {
        return closed;
    }

    Replicator replicator() {
        return career.stay().feeds().replicator();
    }

    private void whileOpen(Runnable task) {
        onLoop(() -> {
            if (career.end() == null) {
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
        return request(result -> career.request(result, message));
    }

    private <T> CompletableFuture<T> request(Consumer<CompletableFuture<T>> start) {
        var result = new CompletableFuture<T>();
        Runnable refuse = () -> result.completeExceptionally(
                Objects.requireNonNullElseGet(career.end(), () -> new ClientException("The client has been closed.")));
        boolean accepted = onLoop(() -> {
            if (career.end() == null) {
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
