package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out lines in order, each to its end, and logs out when they run out. Good for one game. */
public final class Console {
    /** Longer than a restart of the chat service takes. */
    private static final Duration CHAT_PATIENCE = Duration.ofSeconds(15);

    private final Transcript transcript;
    private final Credentials credentials;
    private final @Nullable Path record;
    private volatile CompletableFuture<ClientEvent.Closed> closed = new CompletableFuture<>();
    private @Nullable View latest;
    private boolean reconnecting;
    private int reconnects;
    private volatile boolean inputFailed;
    private String channel = Channels.WORLD;
    private ChatStatus.State chatState = ChatStatus.State.CONNECTING;
    private long chatLostNanos;

    /** @param record null unless the game is to be recorded */
    public Console(Transcript transcript, Credentials credentials, @Nullable Path record) {
        this.record = record;
        this.transcript = transcript;
        this.credentials = credentials;
    }

    /** Returns when the game has ended: true if by logging out at the end of input. */
    public boolean play(Connector connector, ServerAddress address, ClientOptions options, InputStream input) {
        ClientEvent.Closed end;
        do {
            closed = new CompletableFuture<>();
            GameClient client = connector.connect(address, credentials.login(), options, this::hear);
            // Reading cannot be interrupted, and a lost connection must not wait for the next line.
            var reader = new Thread(
                    () -> follow(new Lines(input, typed -> TypedLine.parse(typed, client.game())), client), "console");
            reader.setDaemon(true);
            reader.start();
            end = closed.join();
            reader.interrupt();
        } while (!hasJoined() && credentials.mend(end.trouble()));
        transcript.closed(end);
        return end.requested() && !inputFailed;
    }

    private void hear(ClientEvent event) {
        if (event instanceof ClientEvent.Played played) {
            noteMap(played.view());
            see(played.view());
        } else if (event instanceof ClientEvent.Spoke speech) {
            transcript.spoke(speech);
        } else if (event instanceof ClientEvent.Shown shown) {
            transcript.shown(shown);
        } else if (event instanceof ClientEvent.Card card) {
            transcript.card(card);
        } else if (event instanceof ClientEvent.Joined joined) {
            transcript.joined(joined.view());
        } else if (event instanceof ClientEvent.Chat chat) {
            transcript.chat(chat.line());
        } else if (event instanceof ClientEvent.ChatChanged changed) {
            noteChat(changed.status());
        } else if (event instanceof ClientEvent.Notice notice) {
            transcript.notice(notice.text());
        } else if (event instanceof ClientEvent.Desynced desynced) {
            transcript.error(desynced.report().toString());
        } else if (event instanceof ClientEvent.Reconnecting retry) {
            noteLoss();
            transcript.reconnecting(retry);
        } else if (event instanceof ClientEvent.Reconnected back) {
            transcript.reconnected(back.view());
            noteReturn(back.view());
        } else if (event instanceof ClientEvent.Closed end) {
            closed.complete(end);
        }
    }

    private void follow(Lines lines, GameClient client) {
        try (client) {
            if (record != null && !startRecording(client, record)) {
                inputFailed = true;
                return;
            }
            awaitView(view -> true);
            awaitChat();
            for (TypedLine line = lines.next(); line != null && !closed.isDone(); line = lines.next()) {
                carryOut(line, client);
                awaitView(view -> true);
            }
            // A logout that reached nobody would leave the unit standing.
            awaitView(view -> true);
            if (record != null && !insist(client.debugger()::stopRecording)) {
                inputFailed = true;
            }
        } catch (IOException e) {
            // At the end of the game, the read is interrupted on purpose.
            if (!closed.isDone()) {
                inputFailed = true;
                transcript.error("The input could not be read: " + e.getMessage());
            }
        } catch (InterruptedException connectionEnded) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean startRecording(GameClient client, Path file) throws InterruptedException {
        client.debugger().traceClicks(true);
        return insist(() -> client.debugger().record(file));
    }

    private void carryOut(TypedLine line, GameClient client) throws InterruptedException {
        if (line instanceof TypedLine.Say say) {
            chat(client, new ChatCommand.Say(channel, say.text()));
        } else if (line instanceof TypedLine.Chat chat) {
            chat(client, chat.command());
        } else if (line instanceof TypedLine.Choose choice) {
            channel = choice.channel();
            transcript.notice("Plain lines go to " + channel + " now.");
        } else if (line instanceof TypedLine.Goto walk) {
            walk(client, walk.goal());
        } else if (line instanceof TypedLine.Steer steer) {
            client.steer(steer.heading());
        } else if (line instanceof TypedLine.Stop) {
            awaitRest(client.stop());
        } else if (line instanceof TypedLine.Run run) {
            client.run(run.on());
        } else if (line instanceof TypedLine.Face face) {
            int input = client.face(face.facing());
            awaitView(view -> view.lastInput() >= input);
        } else if (line instanceof TypedLine.Knock knock) {
            if (insist(() -> client.knockBack(knock.heading(), knock.distance()))) {
                awaitRest(client.stop());
            }
        } else if (line instanceof TypedLine.Sync sync) {
            client.configure(client.options().withSync(sync.mode()));
            awaitView(view -> view.sync() == sync.mode());
        } else if (line instanceof TypedLine.Kick kick) {
            confirm(() -> client.kick(kick.name()), "Kicked " + kick.name() + ".");
        } else if (line instanceof TypedLine.Ban ban) {
            confirm(() -> client.ban(ban.name()), "Banned " + ban.name() + ".");
        } else if (line instanceof TypedLine.ChangePassword) {
            changePassword(client);
        } else if (line instanceof TypedLine.Act act) {
            insist(() -> act.sendBy(client));
        } else if (line instanceof TypedLine.GameCommand command) {
            insist(() -> client.command(command.name(), command.arguments()));
        } else if (line instanceof TypedLine.Who) {
            transcript.who(awaitView(view -> true), client.game());
        } else if (line instanceof TypedLine.Wait wait) {
            Thread.sleep(wait.duration().toMillis());
        } else if (line instanceof TypedLine.Help) {
            transcript.help(TypedLine.HELP + client.game().help());
        } else if (line instanceof TypedLine.Mistake mistake) {
            transcript.error(mistake.message());
        }
    }

    private void chat(GameClient client, ChatCommand command) throws InterruptedException {
        insist(() -> client.chat(command).thenAccept(outcome -> {
            if (!outcome.isEmpty()) {
                transcript.notice(outcome);
            }
        }));
    }

    /** A dropped link halts the unit, so the walk is taken up again after one. */
    private void walk(GameClient client, Position goal) throws InterruptedException {
        int before;
        View view;
        do {
            before = reconnects();
            view = restAfter(client.walkTo(goal));
        } while (reconnects() != before);
        transcript.stopped(view);
    }

    private void awaitRest(int input) throws InterruptedException {
        transcript.stopped(restAfter(input));
    }

    private View restAfter(int input) throws InterruptedException {
        return awaitView(view -> view.lastInput() >= input && !view.self().isMoving());
    }

    private void changePassword(GameClient client) throws InterruptedException {
        try {
            CompletableFuture<Void> change = credentials.changePassword(client);
            confirm(() -> change, "Your password has been changed.");
        } catch (IOException failure) {
            transcript.error(String.valueOf(failure.getMessage()));
        }
    }

    private void confirm(Supplier<CompletableFuture<Void>> request, String done) throws InterruptedException {
        if (insist(request)) {
            transcript.notice(done);
        }
    }

    /** Tells whether it was granted. A script outruns the chat's rate limit, and should lose no line to it. */
    private boolean insist(Supplier<CompletableFuture<Void>> request) throws InterruptedException {
        while (!closed.isDone()) {
            try {
                request.get().get();
                return true;
            } catch (ExecutionException failure) {
                Optional<Duration> retryAfter =
                        failure.getCause() instanceof ClientException refusal ? refusal.retryAfter() : Optional.empty();
                if (retryAfter.isEmpty() || isHopeless(failure.getCause())) {
                    transcript.error(String.valueOf(Optional.ofNullable(failure.getCause())
                            .orElse(failure)
                            .getMessage()));
                    return false;
                }
                Thread.sleep(retryAfter.get().toMillis());
            }
        }
        return false;
    }

    private synchronized boolean isHopeless(@Nullable Throwable failure) {
        return failure instanceof ClientException refusal
                && refusal.trouble() == Trouble.CHAT_UNAVAILABLE
                && chatState == ChatStatus.State.UNAVAILABLE
                && System.nanoTime() - chatLostNanos > CHAT_PATIENCE.toNanos();
    }

    private synchronized void noteChat(ChatStatus status) {
        if (status.state() == ChatStatus.State.UNAVAILABLE) {
            chatLostNanos = System.nanoTime();
            transcript.notice(ChatStatus.UNAVAILABLE_NOTICE);
        } else if (chatState == ChatStatus.State.UNAVAILABLE) {
            transcript.notice(ChatStatus.RETURN_NOTICE);
        }
        chatState = status.state();
        notifyAll();
    }

    /** So that even an empty script shows the whispers that have waited, and hears all that is said after it begins. */
    private synchronized void awaitChat() throws InterruptedException {
        while (chatState == ChatStatus.State.CONNECTING) {
            wait();
        }
    }

    private synchronized void noteMap(View view) {
        if (latest != null
                && !reconnecting
                && !latest.map().name().equals(view.map().name())) {
            transcript.entered(view);
        }
    }

    private synchronized void see(View view) {
        latest = view;
        notifyAll();
    }

    private synchronized void noteLoss() {
        reconnecting = true;
    }

    private synchronized void noteReturn(View view) {
        reconnecting = false;
        reconnects++;
        see(view);
    }

    private synchronized int reconnects() {
        return reconnects;
    }

    private synchronized boolean hasJoined() {
        return latest != null;
    }

    private synchronized View awaitView(Predicate<View> condition) throws InterruptedException {
        while (latest == null || reconnecting || latest.isLeaving() || !condition.test(latest)) {
            wait();
        }
        return latest;
    }
}
