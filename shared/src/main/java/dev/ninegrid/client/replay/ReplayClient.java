package dev.ninegrid.client.replay;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.View;
import dev.ninegrid.client.download.AssetDownloader;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.client.sync.Replica;
import dev.ninegrid.client.sync.ReplicaView;
import dev.ninegrid.client.sync.ViewPublisher;
import dev.ninegrid.game.GameArt;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.Playhead;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording through the {@link GameClient} interface, so that the window can show it like a live game. One
 * thread only.
 */
public final class ReplayClient extends ReadOnlyClient {
    private static final Duration STATISTICS_WINDOW = Duration.ofSeconds(20);
    /** The id of the placeholder unit at the centre of a recorded zone that has no player to follow. */
    private static final int CAMERA = 0;

    private final Recording recording;
    private final Playhead playhead;
    private final Executor worker;
    private Consumer<ClientEvent> listener = event -> {};
    private final ViewPublisher publisher = new ViewPublisher(event -> listener.accept(event), (view, source) -> {});
    private Wire.@Nullable GameInfo described;
    private GameInfo game = GameInfo.NONE;
    private @Nullable OwnUnit own;
    private @Nullable ReplayStatistics statistics;
    private Wire.@Nullable MapInfo fetched;
    private CompletableFuture<GameMap> map = new CompletableFuture<>();
    private int followed;
    private int jumps;
    private double speed = 1;
    private boolean playing = true;

    private interface CursorMove {
        void make() throws RecordingException;
    }

    /** The worker opens maps and art. */
    public ReplayClient(Recording recording, Executor worker) throws RecordingException {
        this.recording = recording;
        this.worker = worker;
        playhead = new Playhead(recording);
    }

    /** Shows the first frame. */
    public ReplayClient begin(Consumer<ClientEvent> newListener) {
        listener = newListener;
        jump(() -> {});
        return this;
    }

    /** Whether the recording covers a whole zone, and not one player's view. */
    public boolean isOfZone() {
        return playhead.replayed().viewer() == 0;
    }

    public Recording source() {
        return recording;
    }

    /** In microseconds, as {@link Recording#start} is. */
    public long now() {
        return playhead.now();
    }

    /** Counts the seeks, and any other changes of the view that are not normal playback. */
    public int jumps() {
        return jumps;
    }

    public boolean isPlaying() {
        return playing;
    }

    public void setPlaying(boolean on) {
        playing = on;
        if (on && playhead.now() >= recording.end()) {
            seek(recording.start());
        }
    }

    public void setSpeed(double times) {
        speed = times;
    }

    /** Advances playback by the elapsed real time, multiplied by the speed. */
    public void advance(Duration elapsed) {
        if (playing) {
            attempt(() -> playhead.advanceTo(
                    playhead.now() + Math.round(speed * Journal.micros(elapsed.toNanos())), this::onEntry));
            playing &= playhead.now() < recording.end();
        }
    }

    public void seek(long time) {
        jump(() -> playhead.seek(time));
    }

    /** Pauses, and steps forward or backward by some frames. */
    public void step(int frames) {
        seekFrame(playhead.replayed().played().getIndex() + frames);
    }

    /** Pauses on the frame with that index. */
    public void seekFrame(long index) {
        playing = false;
        jump(() -> playhead.seekFrame(index));
    }

    private void jump(CursorMove move) {
        attempt(() -> {
            jumps++;
            move.make();
            publisher.beginZone();
            show(true);
        });
    }

    private void attempt(CursorMove move) {
        statistics = null;
        try {
            move.make();
        } catch (RecordingException | IllegalArgumentException failure) {
            playing = false;
            listener.accept(new ClientEvent.Closed(
                    failure instanceof RecordingException
                            ? UserMessage.from(failure)
                            : UserMessage.of("The recording has %s. Record again.", failure.getMessage()),
                    Trouble.OTHER));
        }
    }

    private void onEntry(Entry entry) {
        if (entry.hasPlayed()) {
            if (!playhead.replayed().followed()) {
                publisher.beginZone();
            }
            show(false);
        } else if (entry.hasSound()) {
            listener.accept(new ClientEvent.Sounded(UntrustedText.clean(entry.getSound())));
        } else if (entry.hasSearch()) {
            listener.accept(new ClientEvent.Searched(WorldCodec.decode(entry.getSearch())));
        }
    }

    /** Publishes the current frame. After a seek, units are not interpolated from their earlier positions. */
    private void show(boolean jumped) {
        ReplayedWorld replayed = playhead.replayed();
        if (!replayed.game().equals(described)) {
            described = replayed.game();
            game = described.getData().isEmpty() ? GameInfo.NONE : GameInfo.of(described);
            listener.accept(new ClientEvent.GameChanged(game));
        }
        Played played = replayed.played();
        long at = TimeUnit.MICROSECONDS.toNanos(replayed.playedAt());
        long lasts = TimeUnit.MICROSECONDS.toNanos(Math.max(1, played.getLasts()));
        var view = new ReplicaView(
                played.getState() ? SyncMode.STATE : SyncMode.FRAMES,
                replicaOf(replayed),
                jumped || !replayed.followed() ? Map.of() : replayed.before(),
                at,
                lasts);
        own = played.getPredicted().getUnitsCount() == 0
                ? new OwnUnit(
                        view.self(),
                        nanos -> view.drawnAt(view.self(), nanos),
                        replayed.viewer() == 0 ? MovementState.FULL_STAMINA : played.getStamina(),
                        0)
                : predicted(played, view, jumped ? null : own, at);
        publisher.show(view.sync());
        // Effects are not replayed after a seek.
        publisher.offer(
                view,
                jumped ? new DecodedFrame(replayed.frame().header(), List.of(), List.of()) : replayed.frame(),
                !jumped);
    }

    private static OwnUnit predicted(Played played, ReplicaView view, @Nullable OwnUnit before, long at) {
        Position to = WorldCodec.decodePosition(played.getDrawn());
        Position from = before == null
                        || !view.replica().units().containsKey(before.unit().id())
                        || before.drawnPosition(at).distanceTo(to) > 3 * Position.PER_TILE
                ? to
                : before.drawnPosition(at);
        return new OwnUnit(
                WorldCodec.decode(played.getPredicted()).get(0),
                nanos -> from.toward(to, view.progress(nanos)),
                played.getStamina(),
                view.frame());
    }

    private Replica replicaOf(ReplayedWorld replayed) {
        if (replayed.viewer() != 0) {
            return Replica.first(replayed.header(), replayed.units());
        }
        Unit viewer = Optional.ofNullable(replayed.units().get(followed))
                .or(() -> replayed.units().values().stream()
                        .filter(Unit::isPlayer)
                        .min(Comparator.comparingInt(Unit::id)))
                .orElseGet(() -> camera(replayed.map()));
        followed = viewer.id();
        var units = new HashMap<>(replayed.units());
        units.values().removeIf(unit -> !viewer.cell().sees(unit.cell()));
        units.put(viewer.id(), viewer);
        return Replica.first(
                replayed.header().toBuilder()
                        .setCentre(WorldCodec.encode(viewer.cell()))
                        .setEpoch(Wire.Epoch.newBuilder().setUnit(viewer.id()))
                        .build(),
                units);
    }

    private static Unit camera(Wire.MapInfo map) {
        Position middle = WorldCodec.decodePosition(map.getMin()).toward(WorldCodec.decodePosition(map.getMax()), 0.5);
        return new Unit(CAMERA, "Camera", 0, middle, Facing.SOUTH, null, new CellGrid(map.getCellSize()).cellAt(middle))
                .withAway(true);
    }

    private ReplayStatistics statistics() {
        try {
            statistics = statistics != null
                    ? statistics
                    : new ReplayStatistics(playhead.past(STATISTICS_WINDOW), playhead.ahead(), playhead.now());
            return statistics;
        } catch (RecordingException failure) {
            throw new CompletionException(failure);
        }
    }

    @Override
    public List<Entry> journal() {
        try {
            return playhead.past(Journal.KEPT);
        } catch (RecordingException failure) {
            throw new CompletionException(failure);
        }
    }

    /** Accepts only a watch order. In a recording of a zone, the view then follows the unit that the order names. */
    @Override
    public CompletableFuture<UserMessage> order(Wire.DebugOrder.Builder order) {
        int wanted = order.getWatch().getViewAs();
        if (!order.hasWatch() || (wanted != 0 && playhead.replayed().viewer() != 0)) {
            return order.hasWatch()
                    ? CompletableFuture.failedFuture(new ClientException(UserMessage.of(
                            "This recording holds one player's view. Only that of a whole zone has the others'.")))
                    : refused();
        }
        if (wanted != 0 && wanted != followed) {
            followed = wanted;
            jump(() -> {});
        }
        return CompletableFuture.completedFuture(UserMessage.EMPTY);
    }

    @Override
    public CompletableFuture<GameMap> fetchMap(DoubleConsumer progress) {
        Wire.MapInfo wanted = playhead.replayed().map();
        if (!wanted.equals(fetched)) {
            fetched = wanted;
            map = open(wanted.getMainFile(), wanted.getFilesList(), AssetDownloader::openMap);
        }
        return map;
    }

    @Override
    public CompletableFuture<GameArt> fetchArt() {
        return open("", playhead.replayed().game().getArtList(), (main, files) -> AssetDownloader.openArt(files));
    }

    @Override
    public CompletableFuture<Map<String, byte[]>> fetchSoundEffects() {
        return open("", playhead.replayed().game().getSoundEffectsList(), (main, files) -> files);
    }

    @Override
    public CompletableFuture<Map<String, byte[]>> fetchMusic(String file) {
        return open("", GameFileLists.music(playhead.replayed().game(), file), (main, files) -> files);
    }

    private <T> CompletableFuture<T> open(
            String main, List<Wire.MapInfo.File> files, AssetDownloader.Opener<T> opener) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        Map<String, byte[]> contents = recording.contentsOf(files);
                        if (!main.isEmpty() && !contents.containsKey(main)) {
                            throw new ClientException(UserMessage.of(
                                    "The recording ended before this map had been downloaded. Record for longer."));
                        }
                        return opener.open(main, contents);
                    } catch (RecordingException | ClientException failure) {
                        throw new CompletionException(failure);
                    }
                },
                worker);
    }

    @Override
    public Optional<View> view() {
        return publisher.view();
    }

    @Override
    public Optional<OwnUnit> own() {
        return Optional.ofNullable(own);
    }

    @Override
    public long clockNanos() {
        return TimeUnit.MICROSECONDS.toNanos(playhead.now());
    }

    @Override
    public GameInfo game() {
        return game;
    }

    @Override
    public FrameQueueStatus frameQueue() {
        return statistics().frameQueue();
    }

    @Override
    public NetworkStatus network() {
        return JournalCodec.network(statistics().link());
    }

    @Override
    public Corrections corrections() {
        return statistics().corrections();
    }

    @Override
    public ClientStats stats() {
        return statistics().stats(playhead.replayed().played().getIndex());
    }

    @Override
    public Optional<Wire.ZoneReport> report() {
        return Optional.of(statistics().report(playhead.replayed()));
    }

    @Override
    public boolean isBorrowed() {
        return false;
    }

    @Override
    public void close() {
        listener.accept(new ClientEvent.Closed("The replay was closed.", Trouble.LOGGED_OUT));
    }
}
