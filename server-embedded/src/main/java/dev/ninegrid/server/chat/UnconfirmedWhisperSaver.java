package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the game server to store each whisper that its recipient does not acknowledge in time, since the recipient's
 * connection may already be dead.
 */
final class UnconfirmedWhisperSaver {
    private static final Logger LOG = LoggerFactory.getLogger(UnconfirmedWhisperSaver.class);
    private static final Duration CONFIRMATION_TIMEOUT = Duration.ofSeconds(1);

    private final EventExecutor loop;
    private final Function<String, GameServerSession> gameServers;
    private final RandomGenerator random = new SplittableRandom();

    UnconfirmedWhisperSaver(EventExecutor loop, Function<String, GameServerSession> gameServers) {
        this.loop = loop;
        this.gameServers = gameServers;
    }

    /**
     * Starts the timer for a whisper. Returns the id under which it will be stored if it goes unacknowledged, or 0 if
     * the recipient does not get offline whispers.
     */
    long watch(ChatMember recipient, Wire.ChatLine whisper) {
        if (!recipient.declared().getGetsLetters()) {
            return 0;
        }
        long whisperId = random.nextLong(1, Long.MAX_VALUE);
        recipient.unstored.put(whisperId, whisper);
        var unused =
                loop.schedule(() -> store(recipient, whisperId), CONFIRMATION_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        return whisperId;
    }

    /** Stores all unacknowledged whispers of a member that is being deleted. */
    void storeAll(ChatMember recipient) {
        List.copyOf(recipient.unstored.keySet()).forEach(whisperId -> store(recipient, whisperId));
    }

    private void store(ChatMember recipient, long whisperId) {
        Wire.ChatLine whisper = recipient.unstored.remove(whisperId);
        if (whisper == null) {
            return;
        }
        var unused = gameServers
                .apply(recipient.creator)
                .ask(
                        Inner.Ask.newBuilder().setKeep(whisper).setLetter(whisperId),
                        loop.ticker().nanoTime() + Protocol.SILENCE_LIMIT.toNanos())
                .exceptionally(failure -> {
                    LOG.warn(
                            "A whisper that '{}' has not confirmed could not be stored",
                            recipient.declared().getName());
                    recipient.storeLater(whisperId, whisper);
                    return Inner.Reply.getDefaultInstance();
                });
    }
}
