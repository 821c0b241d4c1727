package dev.ninegrid.protocol.text;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts a {@link UserMessage} into the protocol, and reads it back. The English text travels in a string field, which is
 * all that older programs read, and the key and arguments in a {@code KeyedText} beside it.
 *
 * <p>A message beyond the limits is sent and read as its English text alone. Decoded text is safe to display.
 */
public final class UserMessageCodec {
    static final int MAX_DEPTH = 6;
    static final int MAX_PARTS = 256;
    static final int MAX_BYTES = 16 * 1024;

    private UserMessageCodec() {}

    public static Wire.Answer.Builder answer(Wire.Answer.Code code, UserMessage reason) {
        var answer = Wire.Answer.newBuilder().setCode(code).setReason(reason.english());
        return reason.key().isEmpty() ? answer : answer.setKeyedReason(encode(reason));
    }

    public static UserMessage reasonOf(Wire.Answer answer) {
        return decode(answer.getReason(), answer.getKeyedReason());
    }

    public static Wire.Closed closed(Wire.Closed.Code code, UserMessage reason) {
        var closed = Wire.Closed.newBuilder().setCode(code).setReason(reason.english());
        return (reason.key().isEmpty() ? closed : closed.setKeyedReason(encode(reason))).build();
    }

    public static UserMessage reasonOf(Wire.Closed closed) {
        return decode(closed.getReason(), closed.getKeyedReason());
    }

    public static Wire.Notice notice(UserMessage text, boolean warning) {
        var notice = Wire.Notice.newBuilder().setText(text.english()).setWarning(warning);
        return (text.key().isEmpty() ? notice : notice.setKeyedText(encode(text))).build();
    }

    public static UserMessage textOf(Wire.Notice notice) {
        return decode(notice.getText(), notice.getKeyedText());
    }

    public static Wire.ChatPart chatPart(UserMessage text) {
        return Wire.ChatPart.newBuilder()
                .setText(text.english())
                .setKeyedText(encode(text))
                .build();
    }

    /** Keeps the spaces at either end, which separate the part from its neighbours. */
    public static UserMessage textOf(Wire.ChatPart part) {
        return withEnglish(UntrustedText.printable(part.getText()), part.getKeyedText());
    }

    /** The key and arguments alone. The caller sends the English text beside them. */
    public static Wire.KeyedText encode(UserMessage message) {
        Wire.KeyedText keyed = tree(message).clearEnglish().build();
        return isWithinLimits(keyed) ? keyed : Wire.KeyedText.getDefaultInstance();
    }

    public static UserMessage decode(String english, Wire.KeyedText keyed) {
        return withEnglish(UntrustedText.clean(english), keyed);
    }

    /** Pairs two repeated fields. The second is empty if an older program wrote them. */
    public static List<UserMessage> decode(List<String> english, List<Wire.KeyedText> keyed) {
        return IntStream.range(0, english.size())
                .mapToObj(index -> decode(
                        english.get(index),
                        index < keyed.size() ? keyed.get(index) : Wire.KeyedText.getDefaultInstance()))
                .toList();
    }

    private static Wire.KeyedText.Builder tree(UserMessage message) {
        var keyed = Wire.KeyedText.newBuilder().setKey(message.key()).setEnglish(message.english());
        message.arguments().forEach(argument -> keyed.addArguments(tree(argument)));
        return keyed;
    }

    private static UserMessage withEnglish(String english, Wire.KeyedText keyed) {
        return keyed.getKey().isEmpty() || !isWithinLimits(keyed) ? UserMessage.plain(english) : read(english, keyed);
    }

    private static UserMessage read(String english, Wire.KeyedText keyed) {
        return new UserMessage(
                UntrustedText.printable(keyed.getKey()),
                english,
                keyed.getArgumentsList().stream()
                        .map(argument -> read(UntrustedText.printable(argument.getEnglish()), argument))
                        .toList());
    }

    private static boolean isWithinLimits(Wire.KeyedText keyed) {
        if (keyed.getSerializedSize() > MAX_BYTES) {
            return false;
        }
        int parts = 0;
        List<Wire.KeyedText> level = List.of(keyed);
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            parts += level.size();
            level = level.stream()
                    .flatMap(part -> part.getArgumentsList().stream())
                    .toList();
        }
        return level.isEmpty() && parts <= MAX_PARTS;
    }
}
