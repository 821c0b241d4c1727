package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ChatStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Receives one client's events. It prints them, and lets the script's thread wait for the client's state to change. */
final class ConsoleEventListener {
    /** Longer than a restart of the chat service takes. */
    private static final Duration CHAT_TIMEOUT = Duration.ofSeconds(15);

    private final Transcript transcript;
    private final CompletableFuture<ClientEvent.Closed> closed = new CompletableFuture<>();
    private @Nullable View latest;
    private List<QuestEntry> quests = List.of();
    private boolean reconnecting;
    private int reconnects;
    private ChatStatus.State chatState = ChatStatus.State.CONNECTING;
    private long chatLostNanos;

    ConsoleEventListener(Transcript transcript) {
        this.transcript = transcript;
    }

    void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.Played played) {
            reportMapChange(played.view());
            reportQuestChanges(played.view());
            setView(played.view());
        } else if (event instanceof ClientEvent.Spoke speech) {
            transcript.spoke(speech);
        } else if (event instanceof ClientEvent.Shown shown) {
            transcript.shown(shown);
        } else if (event instanceof ClientEvent.Card card) {
            transcript.card(card);
        } else if (event instanceof ClientEvent.InteractionChanged changed) {
            transcript.interaction(changed.interaction());
        } else if (event instanceof ClientEvent.TradeRequested request) {
            transcript.tradeRequested(request.player());
        } else if (event instanceof ClientEvent.Joined joined) {
            transcript.joined(joined.view());
        } else if (event instanceof ClientEvent.Chat chat) {
            transcript.chat(chat.line());
        } else if (event instanceof ClientEvent.ChatChanged changed) {
            onChatStatus(changed.status());
        } else if (event instanceof ClientEvent.Notice notice) {
            transcript.notice(notice.text());
        } else if (event instanceof ClientEvent.Desynced desynced) {
            transcript.error(desynced.report().toString());
        } else if (event instanceof ClientEvent.Reconnecting retry) {
            onConnectionLost();
            transcript.reconnecting(retry);
        } else if (event instanceof ClientEvent.Reconnected back) {
            transcript.reconnected(back.view());
            onReconnected(back.view());
        } else if (event instanceof ClientEvent.Closed end) {
            closed.complete(end);
        }
    }

    boolean hasEnded() {
        return closed.isDone();
    }

    ClientEvent.Closed awaitEnd() {
        return closed.join();
    }

    synchronized boolean chatTimedOut() {
        return chatState == ChatStatus.State.UNAVAILABLE && System.nanoTime() - chatLostNanos > CHAT_TIMEOUT.toNanos();
    }

    private synchronized void onChatStatus(ChatStatus status) {
        if (status.state() == ChatStatus.State.UNAVAILABLE) {
            chatLostNanos = System.nanoTime();
            transcript.notice(ChatStatus.UNAVAILABLE_NOTICE.english());
        } else if (chatState == ChatStatus.State.UNAVAILABLE) {
            transcript.notice(ChatStatus.RETURN_NOTICE.english());
        }
        chatState = status.state();
        notifyAll();
    }

    /** Waits for the chat to connect, so that even an empty script prints waiting whispers and misses no later line. */
    synchronized void awaitChat() throws InterruptedException {
        while (chatState == ChatStatus.State.CONNECTING) {
            wait();
        }
    }

    private synchronized void reportMapChange(View view) {
        if (latest != null
                && !reconnecting
                && !latest.map().name().equals(view.map().name())) {
            transcript.entered(view);
        }
    }

    /** A goal that has only moved is not reported, or a wandering creature would fill the transcript. */
    private synchronized void reportQuestChanges(View view) {
        List<QuestEntry> changed =
                view.quests().stream().filter(quest -> quest.isNewSince(quests)).toList();
        if (!changed.isEmpty() || view.quests().size() != quests.size()) {
            transcript.quests(view, changed);
        }
        quests = view.quests();
    }

    private synchronized void setView(View view) {
        latest = view;
        notifyAll();
    }

    private synchronized void onConnectionLost() {
        reconnecting = true;
    }

    private synchronized void onReconnected(View view) {
        reconnecting = false;
        reconnects++;
        setView(view);
    }

    synchronized int reconnects() {
        return reconnects;
    }

    synchronized boolean hasJoined() {
        return latest != null;
    }

    synchronized View awaitView(Predicate<View> condition) throws InterruptedException {
        while (latest == null || reconnecting || latest.isLeaving() || !condition.test(latest)) {
            wait();
        }
        return latest;
    }

    /** The latest view, once the player is in a zone. */
    View awaitView() throws InterruptedException {
        return awaitView(view -> true);
    }
}
