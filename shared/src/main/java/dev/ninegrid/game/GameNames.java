package dev.ninegrid.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.text.UserMessage;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The syntax of the names that a game gives to its units, items, actions and attributes, which are typed, sent and
 * stored.
 */
public final class GameNames {
    public static final String FORM = "1 to 40 small letters, digits and underscores, starting with a letter";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,39}");

    private GameNames() {}

    public static boolean isValid(String name) {
        return NAME.matcher(name).matches();
    }

    /** What a server tells anyone in place of its game's id, so that a packaged game can recognise its own servers. */
    public static ByteString hashOfId(String id) {
        return ContentHash.of(ByteString.copyFromUtf8(id));
    }

    /** Lists the valid names, for an error message about a name that is not among them. */
    public static UserMessage choices(Collection<String> names) {
        return names.isEmpty()
                ? UserMessage.of("there are none")
                : UserMessage.of(
                        "there are %s", names.stream().sorted().limit(30).collect(Collectors.joining(", ")));
    }
}
