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

/** Has a game server store each whisper that its reader does not confirm, since the link may be dead already. */
final class Safekeeper {
    private static final Logger LOG = LoggerFactory.getLogger(Safekeeper.class);
    private static final Duration CONFIRMATION_PATIENCE = Duration.ofSeconds(1);

    private final EventExecutor loop;
    private final Function<String, Host> hosts;
    private final RandomGenerator random = new SplittableRandom();

    Safekeeper(EventExecutor loop, Function<String, Host> hosts) {
        this.loop = loop;
        this.hosts = hosts;
    }

    /** Returns the id under which it will be stored if need be, or 0 for a reader who gets no letters. */
    long watch(Member reader, Wire.ChatLine whisper) {
        if (!reader.declared().getGetsLetters()) {
            return 0;
        }
        long letter = random.nextLong(1, Long.MAX_VALUE);
        reader.unstored.put(letter, whisper);
        var unused = loop.schedule(() -> store(reader, letter), CONFIRMATION_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        return letter;
    }

    /** For a member that is going. */
    void storeAll(Member reader) {
        List.copyOf(reader.unstored.keySet()).forEach(letter -> store(reader, letter));
    }

    private void store(Member reader, long letter) {
        Wire.ChatLine whisper = reader.unstored.remove(letter);
        if (whisper == null) {
            return;
        }
        var unused = hosts.apply(reader.creator)
                .ask(
                        Inner.Ask.newBuilder().setKeep(whisper).setLetter(letter),
                        loop.ticker().nanoTime() + Protocol.SILENCE_LIMIT.toNanos())
                .exceptionally(failure -> {
                    LOG.warn(
                            "A whisper that '{}' has not confirmed could not be stored",
                            reader.declared().getName());
                    reader.storeLater(letter, whisper);
                    return Inner.Reply.getDefaultInstance();
                });
    }
}
