package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.Art;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.move.Input;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client's way from its login to its end: a ticket, a connection to the gate, and another of each whenever the link drops. */
final class Visit implements GateConnection.Host {
    private static final Logger LOG = LoggerFactory.getLogger(Visit.class);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(500);

    private final Uplink uplink;
    private final Consumer<ClientEvent> listener;
    private final Admission admission;
    private final ChatCall chat;
    private final Stage stage;
    private final JournalWriter journal;
    private final Downloads<GameMap> downloads;
    private final Downloads<Art> art;
    private final Grounds grounds;
    private ClientOptions options;
    private boolean measuring;
    private boolean drawsMap;
    private boolean admitted;
    private boolean loggingOut;
    private @Nullable CompletableFuture<Void> registration;
    private volatile boolean hasAccount;
    private volatile GateConnection gate;
    private volatile GameInfo game = GameInfo.NONE;
    private volatile @Nullable ClientException end;

    Visit(
            Uplink uplink,
            Login login,
            ClientOptions options,
            Executor worker,
            FileCache cache,
            Consumer<ClientEvent> listener) {
        this.uplink = uplink;
        this.options = options;
        this.listener = listener;
        journal = new JournalWriter(uplink.loop(), this::gate);
        stage = new Stage(this::tell, journal::shown);
        downloads = Downloads.ofMaps(uplink, worker, cache);
        art = Downloads.ofArt(uplink, worker, cache);
        downloads.onGathered(journal::gathered);
        art.onGathered(journal::gathered);
        grounds = new Grounds(downloads, worker, uplink.loop());
        gate = new GateConnection(uplink, stage, grounds, options, journal, this);
        long seed = options.seed() ^ login.name().hashCode();
        admission = new Admission(uplink, login, seed, this::dialGate, this::lost);
        chat = new ChatCall(uplink, ~seed, this::tell);
    }

    void begin() {
        if (!options.lobby()) {
            gate.enter();
        }
        admission.ask();
    }

    private void dialGate(ByteString ticket) {
        applyOptions();
        gate.dial(ticket);
    }

    @Override
    public void welcomed(Wire.Welcome welcome) {
        if (!admitted) {
            admitted = true;
            uplink.link().plan(options.outages(), options.seed(), this::cut);
        }
        hasAccount = welcome.getHasAccount();
        if (hasAccount && registration != null && !registration.isDone()) {
            // The guest's place in the chat is about to end. From here on, lines wait for the account's pass.
            chat.cut(notConnected());
            registration.complete(null);
        }
        downloads.useKey(welcome.getFilesKey());
        art.useKey(welcome.getArtKey());
        if (!gate.isEntering()) {
            admission.settle();
            tell(new ClientEvent.InLobby(Lobby.of(welcome)));
        }
    }

    @Override
    public void passed(Wire.ChatPass pass) {
        if (options.chat()) {
            chat.use(pass);
        }
    }

    @Override
    public void described(Wire.GameInfo described) {
        game = GameInfo.of(described);
        journal.describe(described);
        art.announce(new Manifest("", described.getArtList()));
        tell(new ClientEvent.GameChanged(game));
    }

    void take(Input input, long givenAtNanos) {
        journal.note(givenAtNanos, entry -> entry.setInput(MoveCodec.encode(input)));
        gate.take(input);
    }

    void fetchArt(CompletableFuture<Art> result) {
        art.fetch(result, share -> {});
    }

    void configure(ClientOptions changed, boolean measure) {
        options = changed;
        measuring = measure;
        applyOptions();
    }

    /** Any thread may call this. */
    Optional<NavMesh> navMesh() {
        return Optional.ofNullable(grounds.current()).map(Ground::mesh);
    }

    void fetchMap(CompletableFuture<GameMap> result, DoubleConsumer progress) {
        downloads.fetch(result, progress);
        drawsMap = true;
        applyOptions();
    }

    private void applyOptions() {
        uplink.link().set(options.network());
        // A client that draws nothing has no use for the map, even in state sync.
        if (options.predicting() || (options.takesState() && drawsMap)) {
            grounds.need();
        }
        gate.configure(options, measuring);
    }

    /** @param message given the request's id */
    void request(CompletableFuture<String> result, IntFunction<Wire.ClientMessage.Builder> message) {
        if (admission.isRetrying()) {
            result.completeExceptionally(notConnected());
        } else {
            gate.request(result, message);
        }
    }

    private static ClientException notConnected() {
        return new ClientException(
                Trouble.LINK_LOST, "You are not connected just now. Try again in a moment.", ASK_AGAIN_AFTER);
    }

    void register(String password, CompletableFuture<Void> result) {
        if (hasAccount || !admission.isGuest()) {
            result.completeExceptionally(new ClientException("Only a guest can register, and you are not one."));
        } else if (!admitted || admission.isRetrying() || (registration != null && !registration.isDone())) {
            result.completeExceptionally(notConnected());
        } else {
            registration = result;
            admission.register(password, this::replaceGate, result::completeExceptionally);
        }
    }

    void chat(ChatCommand command, CompletableFuture<String> result) {
        if (options.chat()) {
            chat.request(command, view(), result);
        } else {
            result.completeExceptionally(
                    new ClientException("This client has no chat. Connect with ClientOptions.withChat(true)."));
        }
    }

    void cut() {
        var reason = new ClientException(Trouble.LINK_LOST, "The network simulator cut the link. Join again.");
        chat.cut(reason);
        if (gate.hasDialled()) {
            gate.connection().end(reason);
        }
    }

    void logOut() {
        loggingOut = true;
        chat.logOut(gate.transport().roundTrip(), () -> gate.logOut());
    }

    @Override
    public void lost(ClientException loss) {
        if (end != null) {
            return;
        }
        Optional<ClientEvent.Reconnecting> retry =
                admitted && !loggingOut ? admission.retry(loss, options.reconnect()) : Optional.empty();
        if (retry.isEmpty()) {
            finish(loggingOut ? Connection.loggedOut() : loss);
            return;
        }
        replaceGate();
        tell(retry.get());
    }

    /** Hangs up without a logout, so that the unit waits for the next connection. */
    private void replaceGate() {
        if (gate.hasDialled()) {
            downloads.pause();
            art.pause();
            gate.stop(new ClientException(
                    Trouble.LINK_LOST,
                    "The link dropped before the server answered. Try again if nothing came of it."));
            gate = gate.successor(options);
        }
    }

    private void finish(ClientException reason) {
        end = reason;
        admission.cancel();
        uplink.link().dropPlans();
        gate.stop(reason);
        chat.stop(reason);
        downloads.fail(reason);
        art.fail(reason);
        if (registration != null) {
            registration.completeExceptionally(reason);
        }
        tell(new ClientEvent.Closed(reason.getMessage(), reason.trouble()));
    }

    @Override
    public void tell(ClientEvent event) {
        journal.hear(event);
        if (event instanceof ClientEvent.Joined || event instanceof ClientEvent.Reconnected) {
            admission.settle();
        }
        try {
            listener.accept(event);
        } catch (RuntimeException e) {
            LOG.error("A listener failed on {}", event.getClass().getSimpleName(), e);
        }
    }

    /** Completes once the current map and art have come, or failed to. */
    CompletableFuture<Void> gatherFiles() {
        var map = new CompletableFuture<GameMap>();
        var images = new CompletableFuture<Art>();
        downloads.fetch(map, share -> {});
        fetchArt(images);
        return CompletableFuture.allOf(map, images).exceptionally(failure -> null);
    }

    JournalWriter journal() {
        return journal;
    }

    Admission admission() {
        return admission;
    }

    /** Any thread may call this and the next five. */
    boolean hasAccount() {
        return hasAccount;
    }

    GameInfo game() {
        return game;
    }

    ChatStatus chatStatus() {
        return chat.status();
    }

    GateConnection gate() {
        return gate;
    }

    Optional<View> view() {
        return stage.view();
    }

    /** Null while the client lasts. */
    @Nullable
    ClientException end() {
        return end;
    }
}
