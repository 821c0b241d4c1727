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
final class UnconfirmedWhisperSaver {
    private static final Logger LOG = LoggerFactory.getLogger(UnconfirmedWhisperSaver.class);
    private static final Duration CONFIRMATION_PATIENCE = Duration.ofSeconds(1);

    private final EventExecutor loop;
    private final Function<String, GameServerSession> gameServers;
    private final RandomGenerator random = new SplittableRandom();

    UnconfirmedWhisperSaver(EventExecutor loop, Function<String, GameServerSession> gameServers) {
        this.loop = loop;
        this.gameServers = gameServers;
    }

    /** Returns the id under which it will be stored if need be, or 0 for a reader who gets no letters. */
    long watch(ChatMember reader, Wire.ChatLine whisper) {
        if (!reader.declared().getGetsLetters()) {
            return 0;
        }
        long letter = random.nextLong(1, Long.MAX_VALUE);
        reader.unstored.put(letter, whisper);
        var unused = loop.schedule(() -> store(reader, letter), CONFIRMATION_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        return letter;
    }

    /** For a member that is going. */
    void storeAll(ChatMember reader) {
        List.copyOf(reader.unstored.keySet()).forEach(letter -> store(reader, letter));
    }

    private void store(ChatMember reader, long letter) {
        Wire.ChatLine whisper = reader.unstored.remove(letter);
        if (whisper == null) {
            return;
        }
        var unused = gameServers
                .apply(reader.creator)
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
