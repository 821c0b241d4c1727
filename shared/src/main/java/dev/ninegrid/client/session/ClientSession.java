package dev.ninegrid.client.session;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.View;
import dev.ninegrid.client.chat.ChatClient;
import dev.ninegrid.client.download.AssetDownloader;
import dev.ninegrid.client.download.FileCache;
import dev.ninegrid.client.download.FileManifest;
import dev.ninegrid.client.download.SoundDownloader;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.prediction.NavMeshCache;
import dev.ninegrid.client.prediction.PredictionMap;
import dev.ninegrid.client.replay.ClientJournal;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.client.sync.ViewPublisher;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's session from login to close. It gets a ticket and connects to the gate, and does both again whenever the
 * connection drops.
 */
final class ClientSession implements GateSession.SessionListener {
    private static final Logger LOG = LoggerFactory.getLogger(ClientSession.class);
    private static final Duration RETRY_AFTER = Duration.ofMillis(500);

    private final NetworkContext net;
    private final Consumer<ClientEvent> listener;
    private final RealmLogin realmLogin;
    private final ChatClient chat;
    private final ViewPublisher publisher;
    private final ClientJournal journal;
    private final AssetDownloader<GameMap> maps;
    private final AssetDownloader<GameArt> art;
    private final SoundDownloader sounds;
    private final NavMeshCache navMeshes;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private Consumer<ClientEvent> observer = event -> {};
    private ClientOptions options;
    private boolean measuring;
    private boolean drawsMap;
    private boolean admitted;
    private boolean loggingOut;
    private @Nullable CompletableFuture<Void> registration;
    private volatile boolean hasAccount;
    private volatile GateSession gate;
    private volatile GameInfo game = GameInfo.NONE;
    private volatile Optional<Interaction> interaction = Optional.empty();
    private volatile @Nullable ClientException end;

    ClientSession(
            NetworkContext net,
            Login login,
            ClientOptions options,
            Executor worker,
            FileCache cache,
            Consumer<ClientEvent> listener) {
        this.net = net;
        this.options = options;
        this.listener = listener;
        journal = new ClientJournal(net.loop(), this::gate);
        publisher = new ViewPublisher(this::emit, (view, frame) -> {
            gate().predictor().observe(view);
            journal.shown(view, frame);
        });
        maps = AssetDownloader.ofMaps(net, worker, cache);
        art = AssetDownloader.ofArt(net, worker, cache);
        maps.onDownloaded(journal::onFilesDownloaded);
        art.onDownloaded(journal::onFilesDownloaded);
        sounds = new SoundDownloader(net, worker, cache, journal::onFilesDownloaded);
        navMeshes = new NavMeshCache(maps, worker, net.loop());
        gate = new GateSession(net, publisher, navMeshes, options, journal, this);
        long seed = options.seed() ^ login.name().hashCode();
        realmLogin = new RealmLogin(net, login, seed, this::dialGate, this::onConnectionLost);
        chat = new ChatClient(net, ~seed, this::emit);
    }

    /** The observer receives each event before the listener does. */
    void observe(Consumer<ClientEvent> newObserver) {
        observer = newObserver;
    }

    void begin() {
        if (!options.lobby()) {
            gate.enter();
        }
        realmLogin.requestTicket();
    }

    private void dialGate(ByteString ticket) {
        applyOptions();
        gate.dial(ticket);
    }

    @Override
    public void onWelcome(Wire.Welcome welcome) {
        if (!admitted) {
            admitted = true;
            net.simulator().scheduleOutages(options.outages(), options.seed(), this::cut);
        }
        hasAccount = welcome.getHasAccount();
        if (hasAccount && registration != null && !registration.isDone()) {
            // The guest's chat membership is about to end. From here on, lines wait for the account's chat pass.
            chat.cut(notConnected());
            registration.complete(null);
        }
        maps.useKey(welcome.getFilesKey());
        art.useKey(welcome.getArtKey());
        sounds.useKey(welcome.getSoundsKey());
        if (!gate.isEntering()) {
            realmLogin.resetBackoff();
            emit(new ClientEvent.InLobby(Lobby.of(welcome)));
        }
    }

    @Override
    public void onChatPass(Wire.ChatPass pass) {
        if (options.chat()) {
            chat.use(pass);
        }
    }

    @Override
    public void onGameInfo(Wire.GameInfo described) {
        game = GameInfo.of(described);
        navMeshes.setGame(game.data());
        journal.onGameInfo(described);
        art.announce(new FileManifest("", described.getArtList()));
        sounds.announce(described);
        emit(new ClientEvent.GameChanged(game));
    }

    @Override
    public void onInteraction(Optional<Interaction> open) {
        if (!open.equals(interaction)) {
            interaction = open;
            if (end == null) {
                emit(new ClientEvent.InteractionChanged(open));
            }
        }
    }

    SoundDownloader sounds() {
        return sounds;
    }

    void fetchArt(CompletableFuture<GameArt> result) {
        art.fetch(result, share -> {});
    }

    void configure(ClientOptions changed, boolean measure) {
        options = changed;
        measuring = measure;
        applyOptions();
    }

    /** Any thread may call this. */
    Optional<NavMesh> navMesh() {
        return Optional.ofNullable(navMeshes.current()).map(PredictionMap::mesh);
    }

    void fetchMap(CompletableFuture<GameMap> result, DoubleConsumer progress) {
        maps.fetch(result, progress);
        drawsMap = true;
        applyOptions();
    }

    private void applyOptions() {
        net.simulator().set(options.network());
        // A client that draws nothing has no use for the map, even in state sync.
        if (options.predicting() || (options.takesState() && drawsMap)) {
            navMeshes.enable();
        }
        gate.configure(options, measuring);
    }

    /** @param message builds the message from the request's id */
    void request(CompletableFuture<UserMessage> result, IntFunction<Wire.ClientMessage.Builder> message) {
        if (realmLogin.isRetrying()) {
            result.completeExceptionally(notConnected());
        } else {
            gate.request(result, message);
        }
    }

    private static ClientException notConnected() {
        return new ClientException(
                Trouble.LINK_LOST,
                UserMessage.of("You are not connected just now. Try again in a moment."),
                RETRY_AFTER);
    }

    void register(String password, CompletableFuture<Void> result) {
        if (hasAccount || !realmLogin.isGuest()) {
            result.completeExceptionally(
                    new ClientException(UserMessage.of("Only a guest can register, and you are not one.")));
        } else if (!admitted || realmLogin.isRetrying() || (registration != null && !registration.isDone())) {
            result.completeExceptionally(notConnected());
        } else {
            registration = result;
            realmLogin.register(password, this::replaceGate, result::completeExceptionally);
        }
    }

    void chat(ChatCommand command, CompletableFuture<UserMessage> result) {
        if (options.chat()) {
            chat.request(command, view(), result);
        } else {
            result.completeExceptionally(
                    new ClientException("This client has no chat. Connect with ClientOptions.withChat(true)."));
        }
    }

    void cut() {
        var reason = new ClientException(
                Trouble.LINK_LOST, UserMessage.of("The network simulator cut the link. Join again."));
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
    public void onConnectionLost(ClientException loss) {
        if (end != null) {
            return;
        }
        Optional<ClientEvent.Reconnecting> retry =
                admitted && !loggingOut ? realmLogin.retry(loss, options.reconnect()) : Optional.empty();
        if (retry.isEmpty()) {
            finish(loggingOut ? ClientConnection.loggedOut() : loss);
            return;
        }
        replaceGate();
        emit(retry.get());
    }

    /** Disconnects without logging out, so that the server keeps the unit for the next connection. */
    private void replaceGate() {
        if (gate.hasDialled()) {
            maps.pause();
            art.pause();
            sounds.useKey(null);
            gate.stop(new ClientException(
                    Trouble.LINK_LOST,
                    UserMessage.of("The link dropped before the server answered. Try again if nothing came of it.")));
            gate = gate.successor(options);
        }
    }

    private void finish(ClientException reason) {
        end = reason;
        realmLogin.cancel();
        net.simulator().cancelOutages();
        gate.stop(reason);
        chat.stop(reason);
        maps.fail(reason);
        art.fail(reason);
        sounds.fail(reason);
        if (registration != null) {
            registration.completeExceptionally(reason);
        }
        emit(new ClientEvent.Closed(reason.userMessage(), reason.trouble()));
    }

    @Override
    public void emit(ClientEvent event) {
        journal.onEvent(event);
        if (event instanceof ClientEvent.Joined || event instanceof ClientEvent.Reconnected) {
            realmLogin.resetBackoff();
        }
        try {
            observer.accept(event);
            if (event instanceof ClientEvent.Closed) {
                closed.complete(null);
            }
            listener.accept(event);
        } catch (RuntimeException e) {
            LOG.error("A listener failed on {}", event.getClass().getSimpleName(), e);
        }
    }

    /** Completes once the download of the current map, art and sounds has succeeded or failed. */
    CompletableFuture<Void> downloadFiles() {
        var map = new CompletableFuture<GameMap>();
        var images = new CompletableFuture<GameArt>();
        maps.fetch(map, share -> {});
        fetchArt(images);
        var audio = new CompletableFuture<Map<String, byte[]>>();
        var pictures = CompletableFuture.allOf(map, images);
        if (game.data().sounds().isEmpty()) {
            return pictures.exceptionally(failure -> null);
        }
        // The sounds come last, so that they do not delay the first picture.
        return pictures.thenRunAsync(() -> sounds.fetch(GameFileLists::sounds, audio), net.loop())
                .thenCompose(requested -> audio)
                .handle((files, failure) -> null);
    }

    ClientJournal journal() {
        return journal;
    }

    RealmLogin realmLogin() {
        return realmLogin;
    }

    /** Any thread may call this and the remaining getters. */
    boolean hasAccount() {
        return hasAccount;
    }

    CompletableFuture<Void> closed() {
        return closed;
    }

    GameInfo game() {
        return game;
    }

    Optional<Interaction> interaction() {
        return interaction;
    }

    ChatStatus chatStatus() {
        return chat.status();
    }

    GateSession gate() {
        return gate;
    }

    Optional<View> view() {
        return publisher.view();
    }

    /** The reason why the session ended, or null while it is open. */
    @Nullable
    ClientException end() {
        return end;
    }
}
