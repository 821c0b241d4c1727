package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A load-test bot. It clicks every three seconds on average, and times each click until the frame that applies it is
 * played.
 */
final class LoadBot implements BotBehavior {
    private static final int NONE = 0;
    private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int TYPED_LENGTH = 8;
    private static final String LINE = "Fine weather for a load test. This is my line number ";

    private final LoadScenario scenario;
    private final RandomGenerator random;
    private final LoadStatistics statistics;
    private final RandomTrader trader;
    /** The send time of each chat line that has not been echoed yet. */
    private final Map<String, Long> pendingLines = new ConcurrentHashMap<>();

    private int linesSaid;
    private @Nullable Position home;
    private long nextClickFrame;
    private volatile int awaitedInput = NONE;
    private volatile long clickedAtNanos;
    private volatile OptionalLong playedAtNanos = OptionalLong.empty();
    private boolean dropped;
    private long droppedAtNanos;

    LoadBot(LoadScenario scenario, RandomGenerator random, LoadStatistics statistics) {
        this.scenario = scenario;
        this.random = random;
        this.statistics = statistics;
        trader = new RandomTrader(random);
    }

    @Override
    public void react(GameClient client, ClientEvent event) {
        if (scenario == LoadScenario.GAME) {
            trader.react(client, event);
        }
        if (event instanceof ClientEvent.Joined joined) {
            home = joined.view().self().position();
            nextClickFrame = joined.view().frame() + random.nextInt(FrameRate.PER_SECOND);
            statistics.joined();
        } else if (event instanceof ClientEvent.Played played && home != null) {
            play(client, played.view(), home);
        } else if (event instanceof ClientEvent.MapChanged) {
            // Another zone has its own frame numbers.
            awaitedInput = NONE;
            nextClickFrame = 0;
        } else if (event instanceof ClientEvent.Reconnecting && home != null && !dropped) {
            droppedAtNanos = client.clockNanos();
            dropped = true;
            awaitedInput = NONE;
            playedAtNanos = OptionalLong.empty();
            statistics.dropped();
        } else if (event instanceof ClientEvent.Reconnected back) {
            dropped = false;
            nextClickFrame = back.view().frame() + random.nextInt(FrameRate.PER_SECOND);
            statistics.reconnected(client.clockNanos() - droppedAtNanos);
        } else if (event instanceof ClientEvent.Desynced desynced) {
            statistics.warned(desynced.report().toString());
        } else if (event instanceof ClientEvent.Chat chat) {
            onChatLine(client, chat.line());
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
    void recordOverdue(GameClient client) {
        playedAtNanos.ifPresent(played -> recordIfOverdue(LatencyMetric.FRAME_GAP, client.clockNanos() - played));
        if (awaitedInput != NONE) {
            recordIfOverdue(LatencyMetric.CLICK, client.clockNanos() - clickedAtNanos);
        }
    }

    private void recordIfOverdue(LatencyMetric latency, long nanos) {
        if (nanos > OVERDUE_NANOS) {
            statistics.timed(latency, nanos);
        }
    }

    private void play(GameClient client, View view, Position spawn) {
        long now = client.clockNanos();
        playedAtNanos.ifPresent(played -> statistics.timed(LatencyMetric.FRAME_GAP, now - played));
        playedAtNanos = OptionalLong.of(now);
        if (awaitedInput != NONE && view.lastInput() >= awaitedInput) {
            statistics.timed(LatencyMetric.CLICK, client.clockNanos() - clickedAtNanos);
            awaitedInput = NONE;
        }
        if (awaitedInput == NONE && view.frame() >= nextClickFrame) {
            nextClickFrame = view.frame() + random.nextInt(FrameRate.PER_SECOND, 5 * FrameRate.PER_SECOND);
            if (scenario == LoadScenario.GAME) {
                client.dialog().ifPresent(dialog -> answerAtRandom(client, dialog));
                actAtRandom(client, view);
                trader.takeTurn(client, view);
            } else if (scenario == LoadScenario.CHAT) {
                speak(client);
            }
            scenario.pickGoal(view, spawn, random).ifPresent(goal -> {
                clickedAtNanos = client.clockNanos();
                awaitedInput = client.walkTo(goal);
            });
        }
    }

    private void speak(GameClient client) {
        // Chat connects a moment after the game.
        if (client.chatStatus().state() != ChatStatus.State.CONNECTING) {
            String text = LINE + ++linesSaid;
            pendingLines.put(text, client.clockNanos());
            var unused = client.chat(new ChatCommand.Say(ChannelNames.NEARBY, text))
                    .whenComplete((said, failure) -> {
                        if (failure != null) {
                            pendingLines.remove(text);
                            statistics.failedToSay(String.valueOf(failure.getMessage()));
                        }
                    });
        }
    }

    private void onChatLine(GameClient client, ChatLine line) {
        if (line.earlier() || line.isNotice()) {
            return;
        }
        if (!line.own()) {
            statistics.heardLine();
        } else {
            Optional.ofNullable(pendingLines.remove(line.text()))
                    .ifPresent(said -> statistics.timed(LatencyMetric.CHAT, client.clockNanos() - said));
        }
    }

    private void answerAtRandom(GameClient client, DialogPrompt dialog) {
        List<DialogPrompt.Answer> options = dialog.options();
        String text = dialog.textField()
                .map(field -> "x".repeat(Math.min(field.maxLength(), TYPED_LENGTH)))
                .orElse("");
        var unused = options.isEmpty()
                ? client.dismiss(dialog)
                : client.choose(
                        dialog, options.get(random.nextInt(options.size())).id(), text);
    }

    /** Tries a random action, with an item for it if the bot has one. Many are refused, as with a real player. */
    private void actAtRandom(GameClient client, View view) {
        List<String> actions = List.copyOf(client.game().actions());
        if (actions.isEmpty()) {
            return;
        }
        String name = actions.get(random.nextInt(actions.size()));
        GameData.ActionKind action =
                Objects.requireNonNull(client.game().data().actions().get(name));
        Position here = view.self().position();
        Optional<String> item = client.game().data().items().entrySet().stream()
                .filter(kind ->
                        kind.getValue().use().equals(name) && view.items().containsKey(kind.getKey()))
                .map(Map.Entry::getKey)
                .findFirst();
        var unused = switch (action.target()) {
            case NONE -> item.isPresent() ? client.use(item.get()) : client.act(name);
            case POINT -> item.isPresent() ? client.use(item.get(), here) : client.act(name, here);
            case UNIT -> {
                int target = view.units().stream()
                        .filter(unit -> unit.id() != view.self().id() && action.suits(unit))
                        .min(Comparator.comparingDouble(unit -> unit.position().distanceTo(here)))
                        .orElse(view.self())
                        .id();
                yield item.isPresent() ? client.use(item.get(), target) : client.act(name, target);
            }
        };
    }
}
