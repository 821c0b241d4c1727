package dev.ninegrid.protocol.text;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The limits and the links of a line of chat. Client and service both go by this class, so they cannot disagree. */
public final class ChatLineSyntax {
    /** In Unicode code points, of the line as it is typed. */
    public static final int MAX_LENGTH = 500;

    private static final int MAX_MAP_PATH = 255;

    private static final int MAX_LINKS = 5;
    public static final int MAX_SERVER_NAME_LENGTH = 24;

    private static final String TILES = "-?[0-9]{1,6}(?:\\.[0-9]{1,9})?";
    private static final Pattern LINK = Pattern.compile(
            "\\[ *(?:item *:(?<item>[^\\[\\]]+)|place *: *(?<x>" + TILES + ")(?: *, *| +)(?<y>" + TILES + ") *)]",
            Pattern.CASE_INSENSITIVE);

    private ChatLineSyntax() {}

    /**
     * A map's name as a link to a place holds it. One with folders is kept longer, since such names may differ only at
     * their ends.
     */
    public static String mapLabel(String map) {
        String label = UntrustedText.clean(map);
        return label.contains("/") && label.length() <= MAX_MAP_PATH ? label : UntrustedText.excerpt(map);
    }

    /** The error message if a line cannot be sent. */
    public static Optional<UserMessage> problem(String text) {
        String line = UntrustedText.clean(text);
        if (line.isEmpty()) {
            return Optional.of(UserMessage.of("The message is empty. Type something to say."));
        }
        return UntrustedText.tooLong(UserMessage.of("The message"), line, MAX_LENGTH)
                .or(() -> {
                    long links = LINK.matcher(line).results().count();
                    return links <= MAX_LINKS
                            ? Optional.empty()
                            : Optional.of(UserMessage.of("The message has %s links. Keep to %s.", links, MAX_LINKS));
                });
    }

    /** The error message if a channel, or a player's name with its server, is too long. */
    public static Optional<UserMessage> addressProblem(String address) {
        return UntrustedText.tooLong(
                UserMessage.of("The name"),
                UntrustedText.clean(address),
                UntrustedText.MAX_NAME_LENGTH + 1 + MAX_SERVER_NAME_LENGTH);
    }

    /** Splits a line into text and links. An item link holds only the typed name, which the game server then checks. */
    public static List<Wire.ChatPart> parse(Wire.Say say) {
        String line = UntrustedText.clean(say.getText());
        var parts = new ArrayList<Wire.ChatPart>();
        int end = 0;
        for (Matcher link = LINK.matcher(line); link.find(); end = link.end()) {
            if (link.start() > end) {
                parts.add(words(line.substring(end, link.start())));
            }
            String item = link.group("item");
            parts.add(
                    item != null
                            ? Wire.ChatPart.newBuilder()
                                    .setText(item.strip())
                                    .setItem("")
                                    .build()
                            : place(link.group("x"), link.group("y"), say));
        }
        if (end < line.length()) {
            parts.add(words(line.substring(end)));
        }
        return parts;
    }

    public static Wire.ChatPart words(String text) {
        return Wire.ChatPart.newBuilder().setText(text).build();
    }

    private static Wire.ChatPart place(String x, String y, Wire.Say say) {
        String title = UntrustedText.clean(say.getMapTitle());
        return Wire.ChatPart.newBuilder()
                .setText("[" + x + ", " + y + "]")
                .setPlace(Wire.ChatPart.Place.newBuilder()
                        .setMap(mapLabel(say.getMap()))
                        .setMapTitle(
                                title.length() <= Protocol.MAX_MAP_TITLE_LENGTH ? title : UntrustedText.excerpt(title))
                        .setPoint(Wire.Point.newBuilder().setX(steps(x)).setY(steps(y))))
                .build();
    }

    private static int steps(String tiles) {
        return (int) Math.round(Double.parseDouble(tiles) * Position.PER_TILE);
    }
}
