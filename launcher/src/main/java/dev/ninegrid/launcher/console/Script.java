package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.TypedLine;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/** Carries out lines in order, each to its end, and logs out when they run out. */
final class Script {
    private final GameClient client;
    private final Watch watch;
    private final Transcript transcript;
    private final Credentials credentials;
    private String channel = Channels.WORLD;
    private volatile boolean failed;

    Script(GameClient client, Watch watch, Transcript transcript, Credentials credentials) {
        this.client = client;
        this.watch = watch;
        this.transcript = transcript;
        this.credentials = credentials;
    }

    /** Whether the input could not be read, or the recording could not be written. */
    boolean hasFailed() {
        return failed;
    }

    /** Interrupt it when the game has ended. */
    void follow(InputStream input, @Nullable Path record) {
        var lines = new Lines(input, typed -> TypedLine.parse(typed, client.game()));
        try (client) {
            if (record != null && !startRecording(record)) {
                failed = true;
                return;
            }
            watch.awaitView();
            watch.awaitChat();
            for (TypedLine line = lines.next(); line != null && !watch.hasEnded(); line = lines.next()) {
                carryOut(line);
                watch.awaitView();
            }
            // A logout that reached nobody would leave the unit standing.
            watch.awaitView();
            if (record != null && !insist(client.debugger()::stopRecording)) {
                failed = true;
            }
        } catch (IOException e) {
            // At the end of the game, the read is interrupted on purpose.
            if (!watch.hasEnded()) {
                failed = true;
                transcript.error("The input could not be read: " + e.getMessage());
            }
        } catch (InterruptedException connectionEnded) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean startRecording(Path file) throws InterruptedException {
        client.debugger().traceClicks(true);
        return insist(() -> client.debugger().record(file));
    }

    private void carryOut(TypedLine line) throws InterruptedException {
        if (line instanceof TypedLine.Say say) {
            chat(new ChatCommand.Say(channel, say.text()));
        } else if (line instanceof TypedLine.Chat chat) {
            chat(chat.command());
        } else if (line instanceof TypedLine.Choose choice) {
            channel = choice.channel();
            transcript.notice("Plain lines go to " + channel + " now.");
        } else if (line instanceof TypedLine.Goto walk) {
            walk(walk.goal());
        } else if (line instanceof TypedLine.Steer steer) {
            client.steer(steer.heading());
        } else if (line instanceof TypedLine.Stop) {
            awaitRest(client.stop());
        } else if (line instanceof TypedLine.Run run) {
            client.run(run.on());
        } else if (line instanceof TypedLine.Face face) {
            int input = client.face(face.facing());
            watch.awaitView(view -> view.lastInput() >= input);
        } else if (line instanceof TypedLine.Knock knock) {
            if (insist(() -> client.knockBack(knock.heading(), knock.distance()))) {
                awaitRest(client.stop());
            }
        } else if (line instanceof TypedLine.Sync sync) {
            client.configure(client.options().withSync(sync.mode()));
            watch.awaitView(view -> view.sync() == sync.mode());
        } else if (line instanceof TypedLine.Kick kick) {
            confirm(() -> client.kick(kick.name()), "Kicked " + kick.name() + ".");
        } else if (line instanceof TypedLine.Ban ban) {
            confirm(() -> client.ban(ban.name()), "Banned " + ban.name() + ".");
        } else if (line instanceof TypedLine.ChangePassword) {
            usePassword(() -> credentials.changePassword(client), "Your password has been changed.");
        } else if (line instanceof TypedLine.Register) {
            usePassword(() -> credentials.register(client), "You have an account now, and keep all that you had.");
        } else if (line instanceof TypedLine.Act act) {
            insist(() -> act.sendBy(client));
        } else if (line instanceof TypedLine.GameCommand command) {
            insist(() -> client.command(command.name(), command.arguments()));
        } else if (line instanceof TypedLine.Who) {
            transcript.who(watch.awaitView(), client.game());
        } else if (line instanceof TypedLine.Wait wait) {
            Thread.sleep(wait.duration().toMillis());
        } else if (line instanceof TypedLine.Help) {
            transcript.help(TypedLine.HELP + client.game().help());
        } else if (line instanceof TypedLine.Mistake mistake) {
            transcript.error(mistake.message());
        }
    }

    private void chat(ChatCommand command) throws InterruptedException {
        insist(() -> client.chat(command).thenAccept(outcome -> {
            if (!outcome.isEmpty()) {
                transcript.notice(outcome);
            }
        }));
    }

    /** A dropped link halts the unit, so the walk is taken up again after one. */
    private void walk(Position goal) throws InterruptedException {
        int before;
        View view;
        do {
            before = watch.reconnects();
            view = restAfter(client.walkTo(goal));
        } while (watch.reconnects() != before);
        transcript.stopped(view);
    }

    private void awaitRest(int input) throws InterruptedException {
        transcript.stopped(restAfter(input));
    }

    private View restAfter(int input) throws InterruptedException {
        return watch.awaitView(view -> view.lastInput() >= input && !view.self().isMoving());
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
        if (insist(request)) {
            transcript.notice(done);
        }
    }

    /** Tells whether it was granted. A script outruns the chat's rate limit, and should lose no line to it. */
    private boolean insist(Supplier<CompletableFuture<Void>> request) throws InterruptedException {
        while (!watch.hasEnded()) {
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

    private boolean isHopeless(@Nullable Throwable failure) {
        return failure instanceof ClientException refusal
                && refusal.trouble() == Trouble.CHAT_UNAVAILABLE
                && watch.chatStaysAway();
    }
}
