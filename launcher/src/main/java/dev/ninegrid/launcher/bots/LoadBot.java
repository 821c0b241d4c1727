package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A load-test bot. It clicks every three seconds on average, and times each click until the frame that applies it is
 * played.
 */
abstract class LoadBot {
    private static final int NONE = 0;
    private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String LINE = "Fine weather for a load test. This is my line number ";

    final LoadScenario scenario;
    final RandomGenerator random;
    private final LoadStatistics statistics;
    /** The send time of each chat line that has not been echoed yet. */
    private final Map<String, Long> pendingLines = new ConcurrentHashMap<>();

    private int linesSaid;
    private @Nullable Position home;
    private long nextClickFrame;
    private volatile int awaitedInput = NONE;
    private volatile long clickedAtNanos;
    private volatile long playedAtNanos;
    private volatile boolean playing;
    private boolean dropped;
    private long droppedAtNanos;

    LoadBot(LoadScenario scenario, RandomGenerator random, LoadStatistics statistics) {
        this.scenario = scenario;
        this.random = random;
        this.statistics = statistics;
    }

    abstract boolean hasJitterBuffer();

    abstract Bounds bounds();

    /** Returns the input's sequence number. */
    abstract int walkTo(Position goal);

    abstract ChatStatus chatStatus();

    abstract CompletableFuture<?> chat(ChatCommand command);

    /** Any thread may call this and {@link #cut}. */
    abstract ClientStats stats();

    abstract boolean getsFramesByUdp();

    abstract void cut();

    /** Call on joining, and after each reconnect. */
    public final void onEntered(long frame, Position self) {
        nextClickFrame = frame + random.nextInt(FrameRate.PER_SECOND);
        if (home == null) {
            home = self;
            statistics.joined();
        } else {
            dropped = false;
            statistics.reconnected(System.nanoTime() - droppedAtNanos);
        }
    }

    /** Another zone has its own frame numbers. */
    public final void onMapChanged() {
        awaitedInput = NONE;
        nextClickFrame = 0;
    }

    public final void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.Reconnecting && home != null && !dropped) {
            droppedAtNanos = System.nanoTime();
            dropped = true;
            awaitedInput = NONE;
            playing = false;
            statistics.dropped();
        } else if (event instanceof ClientEvent.Desynced desynced) {
            statistics.warned(desynced.report().toString());
        } else if (event instanceof ClientEvent.Chat chat) {
            onChatLine(chat.line());
        } else if (event instanceof ClientEvent.Notice notice && notice.warning()) {
            statistics.warned(notice.text());
        } else if (event instanceof ClientEvent.Closed closed && !closed.requested()) {
            if (home != null && !dropped) {
                statistics.dropped();
            }
            statistics.lost(home != null, closed.reason());
        }
    }

    /**
     * Records the frame and the click that are still outstanding, since a frozen server would otherwise show no delay.
     * Call it at the end of the test, from any thread.
     */
    void recordOverdue() {
        if (playing) {
            recordIfOverdue(LatencyMetric.FRAME_GAP, System.nanoTime() - playedAtNanos);
        }
        if (awaitedInput != NONE) {
            recordIfOverdue(LatencyMetric.CLICK, System.nanoTime() - clickedAtNanos);
        }
    }

    private void recordIfOverdue(LatencyMetric latency, long nanos) {
        if (nanos > OVERDUE_NANOS) {
            statistics.timed(latency, nanos);
        }
    }

    public final void onFrame(long frame, int lastInput) {
        long now = System.nanoTime();
        long gap = now - playedAtNanos;
        playedAtNanos = now;
        if (!playing) {
            playing = true;
        } else if (hasJitterBuffer() || gap > OVERDUE_NANOS) {
            statistics.timed(LatencyMetric.FRAME_GAP, gap);
        }
        if (awaitedInput != NONE && lastInput >= awaitedInput) {
            statistics.timed(LatencyMetric.CLICK, now - clickedAtNanos);
            awaitedInput = NONE;
        }
        if (awaitedInput == NONE && frame >= nextClickFrame) {
            nextClickFrame = frame + random.nextInt(FrameRate.PER_SECOND, 5 * FrameRate.PER_SECOND);
            takeTurn();
        }
    }

    /** Clicks, and does whatever else the scenario does with each click. */
    void takeTurn() {
        if (scenario == LoadScenario.CHAT) {
            speak();
        }
        scenario.pickGoal(bounds(), Objects.requireNonNull(home), random).ifPresent(goal -> {
            clickedAtNanos = System.nanoTime();
            awaitedInput = walkTo(goal);
        });
    }

    private void speak() {
        // Chat connects a moment after the game.
        if (chatStatus().state() != ChatStatus.State.CONNECTING) {
            String text = LINE + ++linesSaid;
            pendingLines.put(text, System.nanoTime());
            var unused = chat(new ChatCommand.Say(ChannelNames.NEARBY, text)).whenComplete((said, failure) -> {
                if (failure != null) {
                    pendingLines.remove(text);
                    statistics.failedToSay(String.valueOf(failure.getMessage()));
                }
            });
        }
    }

    private void onChatLine(ChatLine line) {
        if (line.earlier() || line.isNotice()) {
            return;
        }
        if (!line.own()) {
            statistics.heardLine();
        } else {
            Optional.ofNullable(pendingLines.remove(line.text()))
                    .ifPresent(said -> statistics.timed(LatencyMetric.CHAT, System.nanoTime() - said));
        }
    }
}
