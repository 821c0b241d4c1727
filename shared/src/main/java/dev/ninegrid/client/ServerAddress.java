package dev.ninegrid.client;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UserInputException;
import dev.ninegrid.text.UserMessage;
import io.netty.util.NetUtil;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server listens. */
public record ServerAddress(String host, int port) {
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(?:\\[(?<ipv6>[^\\]]+)]|(?<name>[\\p{L}\\p{N}._-]+))(?::(?<port>[0-9]{1,9}))?");

    public ServerAddress {
        if (port < 1 || port > 65_535) {
            throw new UserInputException(UserMessage.of("There is no port %s. Use one from 1 to 65535.", port));
        }
    }

    /**
     * Reads {@code HOST} or {@code HOST:PORT}, as a person types it.
     *
     * @throws IllegalArgumentException with a message for that person
     */
    public static ServerAddress parse(String typed) {
        return parse(typed, Protocol.DEFAULT_PORT);
    }

    /** The same, for a service whose usual port is another. */
    public static ServerAddress parse(String typed, int usualPort) {
        String text = typed.strip();
        if (!text.startsWith("[") && NetUtil.isValidIpV6Address(text)) {
            return new ServerAddress(text, usualPort);
        }
        Matcher parts = HOST_AND_PORT.matcher(text);
        if (!parts.matches()) {
            throw new UserInputException(UserMessage.sentences(
                    text.isEmpty()
                            ? UserMessage.of("The address is empty.")
                            : UserMessage.of("'%s' is not an address.", text),
                    UserMessage.of("Give HOST or HOST:PORT, such as localhost:%d.", usualPort)));
        }
        String port = parts.group("port");
        return new ServerAddress(
                parts.group("ipv6") != null ? parts.group("ipv6") : parts.group("name"),
                port == null ? usualPort : Integer.parseInt(port));
    }

    @Override
    public String toString() {
        return NetUtil.toSocketAddressString(host, port);
    }
}
