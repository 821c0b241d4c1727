package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RateLimit;
import dev.ninegrid.text.UntrustedText;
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

/** A player as the chat service knows them. The member exists whether or not a client is connected. */
final class ChatMember extends ChatRecipient {
    private static final RateLimit REQUESTS = RateLimit.perSecond(20, 4);

    final ChatInbox inbox = new ChatInbox(this::read);

    /** The rate limit belongs to the member and not to the connection, so that reconnecting does not refill it. */
    final Bucket allowance;

    /** Completes when the member's latest request has finished. The next request waits for it. */
    CompletableFuture<?> lastRequest = CompletableFuture.completedFuture("");

    /** The whispers that were delivered to it but are neither acknowledged nor stored by a game server, by id. */
    final Map<Long, Wire.ChatLine> unstored = new LinkedHashMap<>();

    @Nullable
    ChatConnection connection;

    private final LongConsumer onWhisperRead;

    /** The ids of the offline whispers delivered to it, and whether each has been read. */
    private final Map<Long, Boolean> offlineWhispers = new HashMap<>();

    private Inner.Member declared = Inner.Member.getDefaultInstance();
    private Set<PlayerKey> ignored = Set.of();
    private List<ChatGroup> channels = List.of();
    private Wire.ChatChannels listing = Wire.ChatChannels.getDefaultInstance();

    ChatMember(String creator, String id, Ticker ticker, LongConsumer onWhisperRead) {
        super(creator, id);
        this.onWhisperRead = onWhisperRead;
        allowance = REQUESTS.newBucket(ticker);
    }

    void declare(Inner.Member given, Set<PlayerKey> ignoring) {
        declared = given.toBuilder()
                .setId(id)
                .setName(UntrustedText.clean(given.getName()))
                .build();
        ignored = new HashSet<>(ignoring);
        for (String name : given.getIgnoresList()) {
            ignored.addAll(PlayerKey.lookingLike(creator, name));
        }
    }

    /**
     * The keys under which this member can be ignored. Accounts with similar names may be different people, so only a
     * guest also has the keys of look-alike names.
     */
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
        if (line.whisperId() != 0 && !isNewWhisper(line.whisperId())) {
            return;
        }
        if (line.isFromAnyOf(ignored)) {
            read(line);
        } else {
            inbox.add(line);
            scheduleWrite();
        }
    }

    /** A game server posts an offline whisper again if its link dropped before it learned that the whisper was read. */
    private boolean isNewWhisper(long whisperId) {
        Boolean read = offlineWhispers.putIfAbsent(whisperId, false);
        if (read != null && read) {
            onWhisperRead.accept(whisperId);
        }
        return read == null;
    }

    void storeLater(long whisperId, Wire.ChatLine whisper) {
        if (Boolean.FALSE.equals(offlineWhispers.get(whisperId))) {
            unstored.put(whisperId, whisper);
        }
    }

    private void read(PublishedLine line) {
        if (line.whisperId() == 0) {
            return;
        }
        if (unstored.remove(line.whisperId()) != null) {
            offlineWhispers.remove(line.whisperId());
        } else {
            offlineWhispers.put(line.whisperId(), true);
            onWhisperRead.accept(line.whisperId());
        }
    }

    /** Replaces the member's channels, and delivers the history of those that are new to it. */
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
            scheduleWrite();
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
        String key = UntrustedText.nameKey(name);
        return channels.stream().filter(group -> group.channelKey().equals(key)).findFirst();
    }

    Wire.ChatChannels listing() {
        return listing;
    }

    private void scheduleWrite() {
        if (connection != null) {
            connection.scheduleWrite();
        }
    }
}
