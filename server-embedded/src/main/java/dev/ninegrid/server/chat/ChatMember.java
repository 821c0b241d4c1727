package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.text.PlayerText;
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
final class ChatMember extends ChatRecipient {
    private static final RateLimit REQUESTS = RateLimit.perSecond(20, 4);

    final ChatInbox inbox = new ChatInbox(this::read);

    /** The member's, not the connection's, so that reconnecting does not refill it. */
    final Bucket allowance;

    /** The end of its last request, for which the next one waits. */
    CompletableFuture<?> turn = CompletableFuture.completedFuture("");

    /** The whispers that it has been given and has not confirmed, and that no game server holds, by letter. */
    final Map<Long, Wire.ChatLine> unstored = new LinkedHashMap<>();

    @Nullable
    ChatConnection connection;

    private final LongConsumer onLetterRead;

    /** The letters that it has been given, and whether each has been read. */
    private final Map<Long, Boolean> letters = new HashMap<>();

    private Inner.Member declared = Inner.Member.getDefaultInstance();
    private Set<PlayerKey> ignored = Set.of();
    private List<ChatGroup> channels = List.of();
    private Wire.ChatChannels listing = Wire.ChatChannels.getDefaultInstance();

    ChatMember(String creator, String id, Ticker ticker, LongConsumer onLetterRead) {
        super(creator, id);
        this.onLetterRead = onLetterRead;
        allowance = REQUESTS.newBucket(ticker);
    }

    void declare(Inner.Member given, Set<PlayerKey> ignoring) {
        declared = given.toBuilder()
                .setId(id)
                .setName(PlayerText.clean(given.getName()))
                .build();
        ignored = new HashSet<>(ignoring);
        for (String name : given.getIgnoresList()) {
            ignored.addAll(PlayerKey.lookingLike(creator, name));
        }
    }

    /** Ignoring any of these hides its lines. Accounts that look alike may be different people, so only a guest has several. */
    Set<PlayerKey> aliases() {
        var aliases = new HashSet<>(Set.of(playerKey()));
        if (!declared.getGetsLetters()) {
            aliases.addAll(PlayerKey.lookingLike(creator, declared.getName()));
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

    PlayerKey playerKey() {
        return PlayerKey.of(creator, declared.getName());
    }

    void deliver(PublishedLine line) {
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

    private void read(PublishedLine line) {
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
    void setChannels(List<ChatGroup> now) {
        List<ChatGroup> before = channels;
        channels = now;
        historyOf(now.stream().filter(group -> !before.contains(group))).forEach(line -> deliver(line.asEarlier()));
        var list = Wire.ChatChannels.newBuilder();
        now.stream()
                .sorted(Comparator.comparing(ChatGroup::channelKey))
                .forEach(group -> list.addListBuilder()
                        .setName(group.declared().getChannel())
                        .setTitle(group.declared().getTitle()));
        Wire.ChatChannels built = list.build();
        if (!built.equals(listing)) {
            listing = built;
            wakeReader();
        }
    }

    Stream<PublishedLine> history() {
        return historyOf(channels.stream());
    }

    private Stream<PublishedLine> historyOf(Stream<ChatGroup> groups) {
        return groups.flatMap(ChatGroup::history)
                .filter(line -> !line.isFromAnyOf(ignored))
                .sorted(Comparator.comparingLong(PublishedLine::number));
    }

    Optional<ChatGroup> channel(String name) {
        String key = PlayerText.nameKey(name);
        return channels.stream().filter(group -> group.channelKey().equals(key)).findFirst();
    }

    Wire.ChatChannels listing() {
        return listing;
    }

    private void wakeReader() {
        if (connection != null) {
            connection.wake();
        }
    }
}
