package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RateLimit;
import io.github.bucket4j.Bucket;
import io.netty.util.concurrent.Ticker;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One player. It exists whether or not a client is connected for it. */
final class Member extends Recipient {
    private static final RateLimit REQUESTS = RateLimit.perSecond(20, 4);

    final Inbox inbox = new Inbox(this::read);

    /** The member's, not the connection's, so that reconnecting does not refill it. */
    final Bucket allowance;

    /** The end of its last request, for which the next one waits. */
    CompletableFuture<?> turn = CompletableFuture.completedFuture("");

    /** The whispers that it has been given and has not confirmed, and that no game server holds, by letter. */
    final Map<Long, Wire.ChatLine> unstored = new LinkedHashMap<>();

    @Nullable
    Reader reader;

    private final LongConsumer onLetterRead;

    /** The letters that it has been given, and whether each has been read. */
    private final Map<Long, Boolean> letters = new HashMap<>();

    private Inner.Member declared = Inner.Member.getDefaultInstance();
    private Set<Handle> ignored = Set.of();
    private List<Group> channels = List.of();
    private Wire.ChatChannels listing = Wire.ChatChannels.getDefaultInstance();

    Member(String creator, String id, Ticker ticker, LongConsumer onLetterRead) {
        super(creator, id);
        this.onLetterRead = onLetterRead;
        allowance = REQUESTS.newBucket(ticker);
    }

    void declare(Inner.Member given, Set<Handle> ignoring) {
        declared = given.toBuilder()
                .setId(id)
                .setName(PlayerText.clean(given.getName()))
                .build();
        ignored = new HashSet<>(ignoring);
        for (String name : given.getIgnoresList()) {
            ignored.addAll(Handle.lookingLike(creator, name));
        }
    }

    /** Ignoring any of these hides its lines. Accounts that look alike may be different people, so only a guest has several. */
    Set<Handle> aliases() {
        var aliases = new HashSet<>(Set.of(handle()));
        if (!declared.getGetsLetters()) {
            aliases.addAll(Handle.lookingLike(creator, declared.getName()));
        }
        return aliases;
    }

    @Override
    Inner.Order declaration() {
        return Inner.Order.newBuilder().setMember(declared).build();
    }

    Inner.Member declared() {
        return declared;
    }

    Handle handle() {
        return Handle.of(creator, declared.getName());
    }

    void take(Line line) {
        if (line.letter() != 0 && !isNewLetter(line.letter())) {
            return;
        }
        if (line.isFromAnyOf(ignored)) {
            read(line);
        } else {
            inbox.add(line);
            wakeReader();
        }
    }

    /** A game server posts a letter again if its link dropped before it heard that the letter was read. */
    private boolean isNewLetter(long letter) {
        Boolean read = letters.putIfAbsent(letter, false);
        if (read != null && read) {
            onLetterRead.accept(letter);
        }
        return read == null;
    }

    void storeLater(long letter, Wire.ChatLine whisper) {
        if (Boolean.FALSE.equals(letters.get(letter))) {
            unstored.put(letter, whisper);
        }
    }

    private void read(Line line) {
        if (line.letter() == 0) {
            return;
        }
        if (unstored.remove(line.letter()) != null) {
            letters.remove(line.letter());
        } else {
            letters.put(line.letter(), true);
            onLetterRead.accept(line.letter());
        }
    }

    /** Those that are new to it bring their history. */
    void belongTo(List<Group> now) {
        List<Group> before = channels;
        channels = now;
        historyOf(now.stream().filter(group -> !before.contains(group))).forEach(line -> take(line.asEarlier()));
        var list = Wire.ChatChannels.newBuilder();
        now.stream()
                .sorted(Comparator.comparing(Group::channelKey))
                .forEach(group -> list.addListBuilder()
                        .setName(group.declared().getChannel())
                        .setTitle(group.declared().getTitle()));
        Wire.ChatChannels built = list.build();
        if (!built.equals(listing)) {
            listing = built;
            wakeReader();
        }
    }

    Stream<Line> history() {
        return historyOf(channels.stream());
    }

    private Stream<Line> historyOf(Stream<Group> groups) {
        return groups.flatMap(Group::history)
                .filter(line -> !line.isFromAnyOf(ignored))
                .sorted(Comparator.comparingLong(Line::number));
    }

    Optional<Group> channel(String name) {
        String key = PlayerText.nameKey(name);
        return channels.stream().filter(group -> group.channelKey().equals(key)).findFirst();
    }

    Wire.ChatChannels listing() {
        return listing;
    }

    private void wakeReader() {
        if (reader != null) {
            reader.wake();
        }
    }
}
