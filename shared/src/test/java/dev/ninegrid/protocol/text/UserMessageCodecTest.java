package dev.ninegrid.protocol.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserMessageCodecTest {
    @Test
    @SuppressWarnings("OrphanedFormatString") // The argument "%s" must stay text.
    void keysAndArgumentsTravelBesideTheSameEnglish() throws Exception {
        UserMessage sent = UserMessage.of("%2$s is %1$,d%% in %3$s.", 1_200, "%s", UserMessage.of("the room %s", "#a"));

        Wire.Closed closed = Wire.Closed.parseFrom(
                UserMessageCodec.closed(Wire.Closed.Code.FULL, sent).toByteString());
        UserMessage received = UserMessageCodec.reasonOf(closed);

        assertEquals("%s is 1,200% in the room #a.", closed.getReason());
        assertEquals(sent.key(), received.key());
        assertEquals(List.of("1,200", "%s", "the room #a"), UserMessage.englishOf(received.arguments()));
        assertEquals(
                List.of("", "", "the room %s"),
                received.arguments().stream().map(UserMessage::key).toList());
    }

    @Test
    void anOlderServersTextHasNoKey() {
        UserMessage received = UserMessageCodec.reasonOf(
                Wire.Answer.newBuilder().setReason("Bo has left.").build());

        assertEquals("Bo has left.", received.english());
        assertEquals("", received.key());
    }

    @Test
    void argumentsLoseTheirControlCharacters() {
        UserMessage received =
                UserMessageCodec.textOf(UserMessageCodec.notice(UserMessage.of("%s has left.", "B\u001bo\n!"), false));

        assertEquals("Bo ! has left.", received.english());
        assertEquals(List.of("Bo !"), UserMessage.englishOf(received.arguments()));
    }

    @Test
    void aMessageBeyondALimitIsReadAsItsEnglish() {
        Wire.KeyedText leaf = Wire.KeyedText.newBuilder().setKey("k").build();
        Wire.KeyedText deepest = leaf;
        for (int depth = 1; depth < UserMessageCodec.MAX_DEPTH; depth++) {
            deepest = leaf.toBuilder().addArguments(deepest).build();
        }
        assertEquals("k", UserMessageCodec.decode("Text.", deepest).key());

        for (Wire.KeyedText.Builder beyond : List.of(
                leaf.toBuilder().addArguments(deepest),
                leaf.toBuilder().addAllArguments(Collections.nCopies(UserMessageCodec.MAX_PARTS, leaf)),
                leaf.toBuilder().addArguments(leaf.toBuilder().setEnglish("x".repeat(UserMessageCodec.MAX_BYTES))))) {
            UserMessage received = UserMessageCodec.decode("Text.", beyond.build());

            assertEquals("Text.", received.english());
            assertEquals("", received.key());
        }
    }
}
