package dev.ninegrid.client.session;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.GateTransport;
import dev.ninegrid.client.net.InputSender;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.PendingRequests;
import dev.ninegrid.client.prediction.NavMeshCache;
import dev.ninegrid.client.prediction.Predictor;
import dev.ninegrid.client.replay.ClientJournal;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.client.sync.FrameSyncPlayer;
import dev.ninegrid.client.sync.SyncModeController;
import dev.ninegrid.client.sync.ViewPublisher;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.FrameUnpacker;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection to the gate, and the sync and prediction state that lasts as long as it does. It dispatches the gate's
 * messages.
 */
final class GateSession implements ClientJournal.ConnectionState {
    private static final Logger LOG = LoggerFactory.getLogger(GateSession.class);

    private final NetworkContext net;
    private final ViewPublisher publisher;
    private final NavMeshCache navMeshes;
    private final SessionListener owner;
    private final ClientJournal journal;
    private final GateTransport transport;
    private final FrameUnpacker unpacker = new FrameUnpacker();
    private final PendingRequests requests;
    private final SyncModeController syncModes;
    private final InputSender inputSender;
    private final Predictor predictor;
    private long earlierChecksums;
    private long earlierDesyncs;
    private int zone;
    private boolean dialled;
    private boolean entering;
    private Wire.Debug debug = Wire.Debug.getDefaultInstance();
    private volatile int stamina;
    private boolean predicting;
    private volatile boolean borrowed;
    private volatile Wire.Tempo tempo = ClientDebugger.NORMAL_TEMPO;
    private volatile Wire.@Nullable ZoneReport report;

    /** Receives what concerns the whole session, which outlasts any one connection. */
    interface SessionListener {
        void emit(ClientEvent event);

        void onWelcome(Wire.Welcome welcome);

        void onChatPass(Wire.ChatPass pass);

        void onGameInfo(Wire.GameInfo game);

        void onInteraction(Optional<Interaction> open);

        void onConnectionLost(ClientException reason);
    }

    GateSession(
            NetworkContext net,
            ViewPublisher publisher,
            NavMeshCache navMeshes,
            ClientOptions options,
            ClientJournal journal,
            SessionListener owner) {
        this.journal = journal;
        this.net = net;
        this.publisher = publisher;
        this.navMeshes = navMeshes;
        this.owner = owner;
        EventExecutor loop = net.loop();
        transport = new GateTransport(net, options, this::receive, owner::emit, owner::onConnectionLost);
        requests = new PendingRequests(loop);
        syncModes =
                new SyncModeController(loop, transport, navMeshes::pathBetween, publisher, options.sync(), owner::emit);
        inputSender = new InputSender(loop, transport, sequence -> journal.note(entry -> entry.setSent(sequence)));
        connection()
                .setPingDecorator(ping -> ping.setQueued(syncModes.framePlayer().queueDepth())
                        .setRoundTripMs((int) transport.roundTrip().toMillis()));
        predictor = new Predictor(loop, transport.clock(), navMeshes, inputSender, publisher, owner::emit);
    }

    /**
     * Creates the session for the next connection, which inherits this one's unconfirmed inputs, counters and settings.
     */
    GateSession successor(ClientOptions options) {
        var next = new GateSession(net, publisher, navMeshes, options, journal, owner);
        next.inputSender.inherit(inputSender);
        next.earlierChecksums = stats().checksumsVerified();
        next.earlierDesyncs = stats().desyncs();
        next.stamina = stamina;
        next.entering = entering;
        next.debug = debug;
        return next;
    }

    void dial(ByteString ticket) {
        dialled = true;
        transport.open(Wire.Hello.newBuilder()
                .setTicket(ticket)
                .setLobby(!entering)
                .setLastInput(inputSender.lastConfirmed()));
        if (!debug.equals(Wire.Debug.getDefaultInstance())) {
            debug(UnaryOperator.identity());
        }
        if (entering) {
            inputSender.open();
        }
    }

    boolean hasDialled() {
        return dialled;
    }

    void enter() {
        if (dialled && !entering) {
            connection().send(Wire.ClientMessage.newBuilder().setEnter(Wire.Enter.getDefaultInstance()));
            inputSender.open();
        }
        entering = true;
    }

    boolean isEntering() {
        return entering;
    }

    void configure(ClientOptions options, boolean measure) {
        transport.configure(options, measure);
        syncModes.prefer(options.sync());
        predicting = options.predicting();
        updatePredictor();
    }

    /** Prediction runs only in the player's own view, and only while the zone runs at normal speed. */
    private void updatePredictor() {
        if (predicting && !borrowed && tempo.getSlowness() == 1) {
            predictor.start();
        } else {
            predictor.stop();
        }
    }

    private void applyTempo(Wire.Tempo next) {
        tempo = next.toBuilder().setBy(UntrustedText.clean(next.getBy())).build();
        journal.slowed();
        syncModes.slowBy(next.getSlowness());
        transport.clock().restart(net.now());
        connection().ping();
        updatePredictor();
    }

    private void onReport(Wire.ZoneReport next) {
        report = next;
        next.getTimingsList().forEach(timing -> journal.note(entry -> entry.setTiming(timing)));
    }

    void debug(UnaryOperator<Wire.Debug.Builder> change) {
        debug = change.apply(debug.toBuilder()).build();
        if (dialled) {
            connection().send(Wire.ClientMessage.newBuilder().setDebug(debug));
        }
    }

    /** @param message builds the message from the request's id */
    void request(CompletableFuture<UserMessage> result, IntFunction<Wire.ClientMessage.Builder> message) {
        connection().send(message.apply(requests.open(result)));
    }

    private void receive(Wire.ServerMessage message) {
        switch (message.getKindCase()) {
            case FRAME, PACKED_FRAME -> {
                DecodedFrame frame = unpacker.unpack(message);
                onHeader(frame.header());
                syncModes.receiveFrame(frame, transport.delivery());
            }
            case STATE -> {
                unpacker.note(message.getState());
                onHeader(message.getState());
                syncModes.receiveState(message.getState());
            }
            case POSES -> syncModes.receivePoses(message.getPoses());
            case PONG -> transport.onTcpPong(message.getPong());
            case UDP_KEY -> transport.onUdpKey(message.getUdpKey());
            case CHAT_PASS -> owner.onChatPass(message.getChatPass());
            case GAME -> owner.onGameInfo(message.getGame());
            case TEMPO -> applyTempo(message.getTempo());
            case REPORT -> onReport(message.getReport());
            case CLICK_TRACE -> journal.note(entry -> entry.setClickTrace(message.getClickTrace()));
            case TELEPORTED -> journal.note(entry -> entry.setTeleported(message.getTeleported()));
            case ANSWER -> publisher.deferUntilShown(() -> requests.answer(message.getAnswer()));
            case WELCOME -> owner.onWelcome(message.getWelcome());
            case NOTICE -> publisher.deferUntilShown(() -> owner.emit(decode(message.getNotice())));
            case INTERACTION ->
                publisher.deferUntilShown(() -> owner.onInteraction(InteractionCodec.decode(message.getInteraction())));
            case SOUND ->
                publisher.deferUntilShown(
                        () -> owner.emit(new ClientEvent.Sounded(UntrustedText.clean(message.getSound()))));
            case TRADE_REQUESTED_BY ->
                owner.emit(new ClientEvent.TradeRequested(UntrustedText.clean(message.getTradeRequestedBy())));
            case SEARCH_TRACE -> owner.emit(new ClientEvent.Searched(WorldCodec.decode(message.getSearchTrace())));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    private static ClientEvent decode(Wire.Notice notice) {
        return notice.getTitle().isEmpty()
                ? new ClientEvent.Notice(UserMessageCodec.textOf(notice), notice.getWarning())
                : new ClientEvent.Card(
                        UntrustedText.clean(notice.getTitle()),
                        notice.getText()
                                .lines()
                                .map(line -> Stream.of(line.split("\t", 2))
                                        .map(UntrustedText::clean)
                                        .collect(Collectors.joining("\t")))
                                .collect(Collectors.joining("\n")));
    }

    private void enterZone(int next) {
        if (zone != 0 && next != zone) {
            transport.clock().restart(net.now());
            connection().ping();
            syncModes.restart();
            predictor.restart();
            report = null;
        }
        zone = next;
    }

    /** Applies the parts of a frame that take effect on arrival, before the frame is played. */
    private void onHeader(Wire.Frame frame) {
        if (frame.hasMap()) {
            enterZone(frame.getMap().getZone());
            navMeshes.announce(frame.getMap());
        }
        journal.received(frame.getNumber(), transport.delivery());
        if (frame.hasEpoch() && frame.getEpoch().getBorrowed() != borrowed) {
            borrowed = !borrowed;
            updatePredictor();
        }
        if (frame.hasStamina()) {
            stamina = frame.getStamina();
        }
        if (frame.hasInput()) {
            predictor.reconcile(frame);
        }
    }

    Predictor predictor() {
        return predictor;
    }

    @Override
    public Corrections corrections() {
        return predictor.corrections();
    }

    void logOut() {
        connection().logOut(transport.roundTrip());
    }

    void stop(ClientException reason) {
        publisher.flushDeferred();
        owner.onInteraction(Optional.empty());
        transport.close();
        syncModes.stop();
        predictor.stop();
        requests.failAll(reason);
    }

    @Override
    public Optional<OwnUnit> own() {
        return predictor
                .own()
                .or(() -> publisher
                        .view()
                        .map(view -> new OwnUnit(view.self(), nanos -> view.drawnAt(view.self(), nanos), stamina, 0)));
    }

    @Override
    public ClientStats stats() {
        FrameSyncPlayer framePlayer = syncModes.framePlayer();
        return new ClientStats(
                publisher.frames(),
                earlierChecksums + framePlayer.verified(),
                earlierDesyncs + framePlayer.desyncs(),
                framePlayer.isRepairing(),
                net.in().total(),
                net.out().total(),
                transport.roundTrip());
    }

    @Override
    public Wire.MapInfo manifest() {
        return syncModes.map();
    }

    @Override
    public Wire.Tempo tempo() {
        return tempo;
    }

    @Override
    public NetworkStatus network() {
        return transport.status();
    }

    @Override
    public FrameQueueStatus frameQueue() {
        return syncModes.framePlayer().queueStatus();
    }

    Optional<Wire.ZoneReport> report() {
        return Optional.ofNullable(report);
    }

    boolean isBorrowed() {
        return borrowed;
    }

    ClientConnection connection() {
        return transport.connection();
    }

    GateTransport transport() {
        return transport;
    }

    SyncModeController syncModes() {
        return syncModes;
    }
}
