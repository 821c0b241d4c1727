package dev.ninegrid.client.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tracks what a client has received from the chat service across reconnects, so that each line is delivered once. */
final class ChatReceiver {
    private static final int HISTORIES_REMEMBERED = 256;

    private final Consumer<ClientEvent> listener;

    /** The number of the latest line of each channel history, least recently used first. */
    private final Map<Long, Long> latest = new LinkedHashMap<>();

    private ChatCodec codec = new ChatCodec(Wire.ChatWelcome.getDefaultInstance());
    private long inbox;
    private long position;
    private @Nullable String lastWhisperer;

    ChatReceiver(Consumer<ClientEvent> listener) {
        this.listener = listener;
    }

    Wire.Hello.Builder resume(Wire.Hello.Builder hello) {
        return hello.setInbox(inbox).setChatHeard(position);
    }

    void begin(Wire.ChatWelcome welcome) {
        codec = new ChatCodec(welcome);
        inbox = welcome.getInbox();
        position = welcome.getPosition();
    }

    void take(Wire.ChatLine sent) {
        position++;
        if (sent.getHistory() == 0 || isNew(sent)) {
            ChatLine line = codec.decode(sent);
            if (sent.hasTo() && !line.own()) {
                lastWhisperer = line.from();
            }
            listener.accept(new ClientEvent.Chat(line));
        }
    }

    private boolean isNew(Wire.ChatLine line) {
        long before = Objects.requireNonNullElse(latest.remove(line.getHistory()), 0L);
        latest.put(line.getHistory(), Math.max(before, line.getNumber()));
        if (latest.size() > HISTORIES_REMEMBERED) {
            latest.remove(latest.keySet().iterator().next());
        }
        return line.getNumber() > before;
    }

    void missed(long lines) {
        listener.accept(new ClientEvent.Notice(
                UserMessage.of("%s lines of chat were dropped, because too many were waiting for you.", lines), true));
    }

    long position() {
        return position;
    }

    Optional<String> lastWhisperer() {
        return Optional.ofNullable(lastWhisperer);
    }
}
