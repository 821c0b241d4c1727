package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.View;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/** Executes console lines in order, waiting for each to finish, and logs out at the end of input. */
final class ScriptRunner {
    private static final Duration TIME_TO_OPEN = Duration.ofSeconds(1);

    private final GameClient client;
    private final ConsoleEventListener watcher;
    private final Transcript transcript;
    private final Credentials credentials;
    private String channel = ChannelNames.WORLD;
    private volatile boolean failed;

    ScriptRunner(GameClient client, ConsoleEventListener watcher, Transcript transcript, Credentials credentials) {
        this.client = client;
        this.watcher = watcher;
        this.transcript = transcript;
        this.credentials = credentials;
    }

    /** Whether the input could not be read, or the recording could not be written. */
    boolean hasFailed() {
        return failed;
    }

    /** Runs until the end of input. Interrupt the thread if the session ends first. */
    void run(InputStream input, @Nullable Path record) {
        var lines = new ConsoleLineReader(input, typed -> TypedLine.parse(typed, client.game()));
        try (client) {
            if (record != null && !startRecording(record)) {
                failed = true;
                return;
            }
            watcher.awaitView();
            watcher.awaitChat();
            for (TypedLine line = lines.next(); line != null && !watcher.hasEnded(); line = lines.next()) {
                execute(line);
                watcher.awaitView();
            }
            // Wait for any reconnect to finish: a logout that the server never got would leave the unit in the world.
            watcher.awaitView();
            if (record != null && !sendWithRetry(client.debugger()::stopRecording)) {
                failed = true;
            }
        } catch (IOException e) {
            // At the end of the game, the read is interrupted on purpose.
            if (!watcher.hasEnded()) {
                failed = true;
                transcript.error("The input could not be read: " + e.getMessage());
            }
        } catch (InterruptedException connectionEnded) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean startRecording(Path file) throws InterruptedException {
        client.debugger().traceClicks(true);
        return sendWithRetry(() -> client.debugger().record(file));
    }

    private void execute(TypedLine line) throws InterruptedException {
        if (line instanceof TypedLine.Say say) {
            chat(new ChatCommand.Say(channel, say.text()));
        } else if (line instanceof TypedLine.Chat chat) {
            chat(chat.command());
        } else if (line instanceof TypedLine.SelectChannel choice) {
            channel = choice.channel();
            transcript.notice("Plain lines go to " + channel + " now.");
        } else if (line instanceof TypedLine.Goto walk) {
            walk(walk.goal());
        } else if (line instanceof TypedLine.Steer steer) {
            client.steer(steer.heading());
        } else if (line instanceof TypedLine.Stop) {
            reportWhenStopped(client.stop());
        } else if (line instanceof TypedLine.Run run) {
            client.run(run.on());
        } else if (line instanceof TypedLine.Face face) {
            int input = client.face(face.facing());
            watcher.awaitView(view -> view.lastInput() >= input);
        } else if (line instanceof TypedLine.Knock knock) {
            if (sendWithRetry(() -> client.knockBack(knock.heading(), knock.distance()))) {
                reportWhenStopped(client.stop());
            }
        } else if (line instanceof TypedLine.Sync sync) {
            client.configure(client.options().withSync(sync.mode()));
            watcher.awaitView(view -> view.sync() == sync.mode());
        } else if (line instanceof TypedLine.Kick kick) {
            confirm(() -> client.kick(kick.name()), "Kicked " + kick.name() + ".");
        } else if (line instanceof TypedLine.Ban ban) {
            sendWithRetry(
                    () -> client.banForMessage(ban.name()).thenAccept(outcome -> transcript.notice(outcome.english())));
        } else if (line instanceof TypedLine.ChangePassword) {
            usePassword(() -> credentials.changePassword(client), "Your password has been changed.");
        } else if (line instanceof TypedLine.Register) {
            usePassword(
                    () -> credentials.register(client), "Your account has been created, and your progress is kept.");
        } else if (line instanceof TypedLine.Act act) {
            sendWithRetry(() -> act.sendBy(client));
        } else if (line instanceof TypedLine.Use use) {
            sendWithRetry(() -> use.sendBy(client));
        } else if (line instanceof TypedLine.Choose choice) {
            awaitInteraction();
            sendWithRetry(() -> choice.sendBy(client));
        } else if (line instanceof TypedLine.Exchange exchange) {
            if (exchange.command().needsInteraction()) {
                awaitInteraction();
            }
            sendWithRetry(() -> exchange.command().sendBy(client));
        } else if (line instanceof TypedLine.Close close) {
            sendWithRetry(() -> close.sendBy(client));
        } else if (line instanceof TypedLine.GameCommand command) {
            sendWithRetry(() -> client.command(command.name(), command.arguments()));
        } else if (line instanceof TypedLine.Who) {
            // An answer comes just before the listener gets the view that shows its result.
            transcript.who(
                    watcher.awaitView(view -> client.view().map(view::equals).orElse(true)), client.game());
        } else if (line instanceof TypedLine.Wait wait) {
            Thread.sleep(wait.duration().toMillis());
        } else if (line instanceof TypedLine.Help) {
            transcript.help(UserMessage.join(
                            "\n",
                            List.of(
                                    UserMessage.plain(TypedLine.HELP),
                                    client.game().help()))
                    .english());
        } else if (line instanceof TypedLine.Invalid mistake) {
            transcript.error(mistake.message().english());
        }
    }

    /** What the rules open when a player joins or arrives somewhere comes a little after the frame that shows it. */
    private void awaitInteraction() throws InterruptedException {
        long deadline = client.clockNanos() + TIME_TO_OPEN.toNanos();
        watcher.awaitView(view -> client.interaction().isPresent() || client.clockNanos() - deadline >= 0);
    }

    private void chat(ChatCommand command) throws InterruptedException {
        sendWithRetry(() -> client.chat(command).thenAccept(outcome -> {
            if (!outcome.isEmpty()) {
                transcript.notice(outcome);
            }
        }));
    }

    /** A lost connection stops the unit, so the walk is sent again after a reconnect. */
    private void walk(Position goal) throws InterruptedException {
        int before;
        View view;
        do {
            before = watcher.reconnects();
            view = awaitStop(client.walkTo(goal));
        } while (watcher.reconnects() != before);
        transcript.stopped(view);
    }

    private void reportWhenStopped(int input) throws InterruptedException {
        transcript.stopped(awaitStop(input));
    }

    private View awaitStop(int input) throws InterruptedException {
        return watcher.awaitView(
                view -> view.lastInput() >= input && !view.self().isMoving());
    }

    private void usePassword(FailableSupplier<CompletableFuture<Void>, IOException> request, String done)
            throws InterruptedException {
        try {
            CompletableFuture<Void> result = request.get();
            result.get();
            transcript.notice(done);
        } catch (ExecutionException refused) {
            transcript.error(String.valueOf(
                    Objects.requireNonNullElse(refused.getCause(), refused).getMessage()));
        } catch (IOException failure) {
            transcript.error(String.valueOf(failure.getMessage()));
        }
    }

    private void confirm(Supplier<CompletableFuture<Void>> request, String done) throws InterruptedException {
        if (sendWithRetry(request)) {
            transcript.notice(done);
        }
    }

    /**
     * Returns whether the request succeeded. A rate-limited request is retried, since a script types faster than the
     * chat allows and should lose no line.
     */
    private boolean sendWithRetry(Supplier<CompletableFuture<Void>> request) throws InterruptedException {
        while (!watcher.hasEnded()) {
            try {
                request.get().get();
                return true;
            } catch (ExecutionException failure) {
                Optional<Duration> retryAfter =
                        failure.getCause() instanceof ClientException refusal ? refusal.retryAfter() : Optional.empty();
                if (retryAfter.isEmpty() || isPermanent(failure.getCause())) {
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

    private boolean isPermanent(@Nullable Throwable failure) {
        return failure instanceof ClientException refusal
                && refusal.trouble() == Trouble.CHAT_UNAVAILABLE
                && watcher.chatTimedOut();
    }
}
