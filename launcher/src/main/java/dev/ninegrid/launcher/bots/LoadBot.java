package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Frames;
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

/** Clicks every three seconds on average, and times each click until the frame that carries it out is played. */
final class LoadBot implements Bot {
    private static final int NONE = 0;
    private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String LINE = "Fine weather for a load test. This is my line number ";

    private final Scenario scenario;
    private final RandomGenerator random;
    private final Tally tally;
    /** When each line was said that has not come back yet. */
    private final Map<String, Long> unheard = new ConcurrentHashMap<>();

    private int linesSaid;
    private @Nullable Position home;
    private long nextClickFrame;
    private volatile int awaitedInput = NONE;
    private volatile long clickedAtNanos;
    private volatile OptionalLong playedAtNanos = OptionalLong.empty();
    private boolean dropped;
    private long droppedAtNanos;

    LoadBot(Scenario scenario, RandomGenerator random, Tally tally) {
        this.scenario = scenario;
        this.random = random;
        this.tally = tally;
    }

    @Override
    public void react(GameClient client, ClientEvent event) {
        if (event instanceof ClientEvent.Joined joined) {
            home = joined.view().self().position();
            nextClickFrame = joined.view().frame() + random.nextInt(Frames.PER_SECOND);
            tally.joined();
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
            tally.dropped();
        } else if (event instanceof ClientEvent.Reconnected back) {
            dropped = false;
            nextClickFrame = back.view().frame() + random.nextInt(Frames.PER_SECOND);
            tally.cameBack(client.clockNanos() - droppedAtNanos);
        } else if (event instanceof ClientEvent.Desynced desynced) {
            tally.warned(desynced.report().toString());
        } else if (event instanceof ClientEvent.Chat chat) {
            hear(client, chat.line());
        } else if (event instanceof ClientEvent.Notice notice && notice.warning()) {
            tally.warned(notice.text());
        } else if (event instanceof ClientEvent.Closed closed && !closed.requested()) {
            if (home != null && !dropped) {
                tally.dropped();
            }
            tally.lost(home != null, closed.reason());
        }
    }

    /** Call at the end, from any thread. What a frozen server never sent would otherwise not count. */
    void noteWhatIsOverdue(GameClient client) {
        playedAtNanos.ifPresent(played -> noteIfOverdue(Delay.FRAME_GAP, client.clockNanos() - played));
        if (awaitedInput != NONE) {
            noteIfOverdue(Delay.CLICK, client.clockNanos() - clickedAtNanos);
        }
    }

    private void noteIfOverdue(Delay delay, long nanos) {
        if (nanos > OVERDUE_NANOS) {
            tally.timed(delay, nanos);
        }
    }

    private void play(GameClient client, View view, Position spawn) {
        long now = client.clockNanos();
        playedAtNanos.ifPresent(played -> tally.timed(Delay.FRAME_GAP, now - played));
        playedAtNanos = OptionalLong.of(now);
        if (awaitedInput != NONE && view.lastInput() >= awaitedInput) {
            tally.timed(Delay.CLICK, client.clockNanos() - clickedAtNanos);
            awaitedInput = NONE;
        }
        if (awaitedInput == NONE && view.frame() >= nextClickFrame) {
            nextClickFrame = view.frame() + random.nextInt(Frames.PER_SECOND, 5 * Frames.PER_SECOND);
            if (scenario == Scenario.GAME) {
                actAtRandom(client, view);
            } else if (scenario == Scenario.CHAT) {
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
            unheard.put(text, client.clockNanos());
            var unused = client.chat(new ChatCommand.Say(Channels.NEARBY, text)).whenComplete((said, failure) -> {
                if (failure != null) {
                    unheard.remove(text);
                    tally.failedToSay(String.valueOf(failure.getMessage()));
                }
            });
        }
    }

    private void hear(GameClient client, ChatLine line) {
        if (line.earlier() || line.isNotice()) {
            return;
        }
        if (!line.own()) {
            tally.heardLine();
        } else {
            Optional.ofNullable(unheard.remove(line.text()))
                    .ifPresent(said -> tally.timed(Delay.CHAT, client.clockNanos() - said));
        }
    }

    /** Many are refused, as many of a player's are. */
    private void actAtRandom(GameClient client, View view) {
        List<String> actions = List.copyOf(client.game().actions());
        if (actions.isEmpty()) {
            return;
        }
        String name = actions.get(random.nextInt(actions.size()));
        GameData.Action action =
                Objects.requireNonNull(client.game().data().actions().get(name));
        Position here = view.self().position();
        var unused = switch (action.target()) {
            case NONE -> client.act(name);
            case POINT -> client.act(name, here);
            case UNIT ->
                client.act(
                        name,
                        view.units().stream()
                                .filter(unit -> unit.id() != view.self().id() && action.suits(unit.kind()))
                                .min(Comparator.comparingDouble(
                                        unit -> unit.position().distanceTo(here)))
                                .orElse(view.self())
                                .id());
        };
    }
}
