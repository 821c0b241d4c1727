package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Unpacker;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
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

/** One connection to the gate, with the parts of a client that begin and end with it. */
final class GateConnection {
    private static final Logger LOG = LoggerFactory.getLogger(GateConnection.class);

    static final Wire.Tempo USUAL_TEMPO = Wire.Tempo.newBuilder().setSlowness(1).build();

    private final Uplink uplink;
    private final Stage stage;
    private final Grounds grounds;
    private final Host host;
    private final JournalWriter journal;
    private final Transport transport;
    private final Unpacker unpacker = new Unpacker();
    private final Requests requests;
    private final Feeds feeds;
    private final Inputs inputs;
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
    private volatile Wire.Tempo tempo = USUAL_TEMPO;
    private volatile Wire.@Nullable ZoneReport report;

    /** The client that outlasts it. */
    interface Host {
        void tell(ClientEvent event);

        void welcomed(Wire.Welcome welcome);

        void passed(Wire.ChatPass pass);

        void described(Wire.GameInfo game);

        void lost(ClientException reason);
    }

    GateConnection(
            Uplink uplink, Stage stage, Grounds grounds, ClientOptions options, JournalWriter journal, Host host) {
        this.journal = journal;
        this.uplink = uplink;
        this.stage = stage;
        this.grounds = grounds;
        this.host = host;
        EventExecutor loop = uplink.loop();
        transport = new Transport(uplink, options, this::receive, host::tell, host::lost);
        requests = new Requests(loop);
        feeds = new Feeds(loop, transport, grounds, stage, options.sync(), host::tell);
        inputs = new Inputs(loop, transport, sequence -> journal.note(entry -> entry.setSent(sequence)));
        connection()
                .addToPings(ping -> ping.setQueued(feeds.queued())
                        .setRoundTripMs((int) transport.roundTrip().toMillis()));
        predictor = new Predictor(loop, transport.clock(), grounds, inputs, stage, host::tell);
    }

    /** The one that carries on from this one, once it is over. */
    GateConnection successor(ClientOptions options) {
        var next = new GateConnection(uplink, stage, grounds, options, journal, host);
        next.inputs.inherit(inputs);
        next.earlierChecksums = stats().checksumsVerified();
        next.earlierDesyncs = stats().desyncs();
        next.stamina = stamina;
        next.entering = entering;
        next.debug = debug;
        return next;
    }

    void dial(ByteString ticket) {
        dialled = true;
        transport.open(
                Wire.Hello.newBuilder().setTicket(ticket).setLobby(!entering).setLastInput(inputs.lastConfirmed()));
        if (!debug.equals(Wire.Debug.getDefaultInstance())) {
            debug(UnaryOperator.identity());
        }
        if (entering) {
            inputs.open();
        }
    }

    boolean hasDialled() {
        return dialled;
    }

    void enter() {
        if (dialled && !entering) {
            connection().send(Wire.ClientMessage.newBuilder().setEnter(Wire.Enter.getDefaultInstance()));
            inputs.open();
        }
        entering = true;
    }

    boolean isEntering() {
        return entering;
    }

    void configure(ClientOptions options, boolean measure) {
        transport.configure(options, measure);
        feeds.prefer(options.sync());
        predicting = options.predicting();
        steerPredictor();
    }

    /** Prediction needs the player's own view, and a zone that keeps time. */
    private void steerPredictor() {
        if (predicting && !borrowed && tempo.getSlowness() == 1) {
            predictor.start();
        } else {
            predictor.stop();
        }
    }

    private void keep(Wire.Tempo next) {
        tempo = next.toBuilder().setBy(PlayerText.clean(next.getBy())).build();
        journal.slowed();
        feeds.slowBy(next.getSlowness());
        transport.clock().restart(uplink.now());
        connection().ping();
        steerPredictor();
    }

    private void take(Wire.ZoneReport next) {
        report = next;
        next.getTimingsList().forEach(timing -> journal.note(entry -> entry.setTiming(timing)));
    }

    void debug(UnaryOperator<Wire.Debug.Builder> change) {
        debug = change.apply(debug.toBuilder()).build();
        if (dialled) {
            connection().send(Wire.ClientMessage.newBuilder().setDebug(debug));
        }
    }

    /** @param message given the request's id */
    void request(CompletableFuture<String> result, IntFunction<Wire.ClientMessage.Builder> message) {
        connection().send(message.apply(requests.open(result)));
    }

    private void receive(Wire.ServerMessage message) {
        switch (message.getKindCase()) {
            case FRAME, PACKED_FRAME -> receive(Feed.FRAMES, unpacker.unpack(message));
            case STATE -> {
                unpacker.note(message.getState());
                receive(Feed.STATE, message.getState());
            }
            case POSES -> feeds.receive(message.getPoses());
            case CHAT_PASS -> host.passed(message.getChatPass());
            case GAME -> host.described(message.getGame());
            case TEMPO -> keep(message.getTempo());
            case REPORT -> take(message.getReport());
            case CLICK_TRACE -> journal.note(entry -> entry.setClickTrace(message.getClickTrace()));
            case TELEPORTED -> journal.note(entry -> entry.setTeleported(message.getTeleported()));
            case ANSWER -> stage.inTurn(() -> requests.answer(message.getAnswer()));
            case WELCOME -> host.welcomed(message.getWelcome());
            case NOTICE -> stage.inTurn(() -> host.tell(decode(message.getNotice())));
            case SEARCH_TRACE -> host.tell(new ClientEvent.Searched(WorldCodec.decode(message.getSearchTrace())));
            default -> LOG.debug("Ignored a message of kind {}", message.getKindCase());
        }
    }

    private static ClientEvent decode(Wire.Notice notice) {
        return notice.getTitle().isEmpty()
                ? new ClientEvent.Notice(PlayerText.clean(notice.getText()), notice.getWarning())
                : new ClientEvent.Card(
                        PlayerText.clean(notice.getTitle()),
                        notice.getText()
                                .lines()
                                .map(line -> Stream.of(line.split("\t", 2))
                                        .map(PlayerText::clean)
                                        .collect(Collectors.joining("\t")))
                                .collect(Collectors.joining("\n")));
    }

    private void enterZone(int next) {
        if (zone != 0 && next != zone) {
            transport.clock().restart(uplink.now());
            connection().ping();
            feeds.restart();
            predictor.restart();
            report = null;
        }
        zone = next;
    }

    private void receive(Feed feed, Wire.Frame frame) {
        if (frame.hasMap()) {
            enterZone(frame.getMap().getZone());
            grounds.announce(frame.getMap());
        }
        journal.received(frame.getNumber());
        if (frame.hasEpoch() && frame.getEpoch().getBorrowed() != borrowed) {
            borrowed = !borrowed;
            steerPredictor();
        }
        if (frame.hasStamina()) {
            stamina = frame.getStamina();
        }
        if (frame.hasInput()) {
            predictor.hear(frame);
        }
        feeds.receive(feed, frame);
    }

    void take(Input input) {
        predictor.take(input);
    }

    Corrections corrections() {
        return predictor.corrections();
    }

    void logOut() {
        connection().logOut(transport.roundTrip());
    }

    void stop(ClientException reason) {
        stage.tellAll();
        transport.close();
        feeds.stop();
        predictor.stop();
        requests.failAll(reason);
    }

    Optional<OwnUnit> own() {
        return predictor
                .own()
                .or(() -> stage.view()
                        .map(view ->
                                new OwnUnit(view.self(), nanos -> view.drawnAt(view.self(), nanos), stamina, false)));
    }

    ClientStats stats() {
        Replicator replicator = feeds.replicator();
        return new ClientStats(
                stage.frames(),
                earlierChecksums + replicator.verified(),
                earlierDesyncs + replicator.desyncs(),
                replicator.isRepairing(),
                uplink.in().total(),
                uplink.out().total(),
                transport.roundTrip());
    }

    Wire.MapInfo manifest() {
        return feeds.map();
    }

    Wire.Tempo tempo() {
        return tempo;
    }

    Optional<Wire.ZoneReport> report() {
        return Optional.ofNullable(report);
    }

    boolean isBorrowed() {
        return borrowed;
    }

    Connection connection() {
        return transport.connection();
    }

    Transport transport() {
        return transport;
    }

    Feeds feeds() {
        return feeds;
    }
}
