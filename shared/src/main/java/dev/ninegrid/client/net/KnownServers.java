package dev.ninegrid.client.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The certificate that each server presented on the first connection (trust on first use). Any thread may use it, and
 * its methods block.
 */
public final class KnownServers {
    static final String AUTHORITY = "authority";

    private static final String HEADER = "ninegrid-known-servers";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 4 * 1024 * 1024;
    private static final Pattern VERSION_LINE = Pattern.compile("(?i)" + HEADER + " +([0-9]{1,9})");
    private static final Pattern PIN_LINE = Pattern.compile("(\\S+) +(\\S+)");

    private final @Nullable Path file;
    private final Consumer<String> notices;

    /** Pins that have not been written to a file. */
    private final Map<String, String> unsaved = new HashMap<>();

    private KnownServers(@Nullable Path file, Consumer<String> notices) {
        this.file = file;
        this.notices = notices;
    }

    /**
     * Pins that are kept in a file.
     *
     * @param file need not exist yet, nor its folder
     * @param notices receives a message for the player when a server is pinned
     */
    public static KnownServers in(Path file, Consumer<String> notices) {
        return new KnownServers(file.toAbsolutePath(), notices);
    }

    /** Pins that last only as long as the object. */
    public static KnownServers inMemory() {
        return new KnownServers(null, sentence -> {});
    }

    /**
     * Drops a server's pin, so that the next visit counts as the first. Returns whether there was one.
     *
     * @throws IOException with a message for the player
     */
    public synchronized boolean forget(ServerAddress server) throws IOException {
        boolean wasUnsaved = unsaved.remove(keyOf(server)) != null;
        Map<String, String> pins = read();
        if (pins.remove(keyOf(server)) == null) {
            return wasUnsaved;
        }
        write(pins);
        return true;
    }

    /** Returns false if the file cannot be read. That failure is reported when a certificate is checked. */
    synchronized boolean has(ServerAddress server) {
        try {
            return unsaved.containsKey(keyOf(server)) || read().containsKey(keyOf(server));
        } catch (IOException unusable) {
            return false;
        }
    }

    /** @param issuedByAuthority whether a public authority has issued the certificate for this host */
    synchronized void check(ServerAddress server, String fingerprint, boolean issuedByAuthority)
            throws ClientException {
        Map<String, String> pins;
        try {
            pins = read();
        } catch (IOException unusable) {
            throw new ClientException(UserMessage.from(unusable));
        }
        String pinned = pins.getOrDefault(keyOf(server), unsaved.get(keyOf(server)));
        String shown = issuedByAuthority ? AUTHORITY : fingerprint;
        if (shown.equals(pinned)) {
            return;
        }
        if (pinned != null && !issuedByAuthority) {
            throw changed(server, pinned, fingerprint);
        }
        unsaved.put(keyOf(server), shown);
        if (!issuedByAuthority) {
            notices.accept("First visit to " + server + ". Its certificate is now pinned: " + fingerprint);
        }
        if (file != null) {
            try {
                pins.put(keyOf(server), shown);
                write(pins);
                unsaved.remove(keyOf(server));
            } catch (IOException failure) {
                notices.accept(failure.getMessage() + " Until then, pins last for one run only.");
            }
        }
    }

    private static ClientException changed(ServerAddress server, String pinned, String fingerprint) {
        return new ClientException(
                Trouble.CERTIFICATE_CHANGED,
                UserMessage.of(
                        "The certificate of %s has changed, so nothing was sent: someone may be posing as it."
                                + " It was %s and is now %s. If its host confirms the new one, run 'ninegrid forget %s'"
                                + " and join again.",
                        server,
                        pinned.equals(AUTHORITY) ? UserMessage.of("from a public authority") : pinned,
                        fingerprint,
                        server));
    }

    private static String keyOf(ServerAddress server) {
        return server.toString().toLowerCase(Locale.ROOT);
    }

    private Map<String, String> read() throws IOException {
        var pins = new LinkedHashMap<String, String>();
        if (file == null || !Files.exists(file)) {
            return pins;
        }
        List<String> lines;
        try {
            lines = Files.size(file) > MAX_BYTES ? null : Files.readAllLines(file, UTF_8);
        } catch (CharacterCodingException notText) {
            throw unusable(UserMessage.of("is not UTF-8 text"));
        } catch (IOException failure) {
            throw unusable(UserMessage.of("cannot be read (%s)", failure));
        }
        if (lines == null) {
            throw unusable(UserMessage.of("is larger than %s MB", MAX_BYTES >> 20));
        }
        boolean versioned = false;
        for (int index = 0; index < lines.size(); index++) {
            String line = UntrustedText.clean(lines.get(index));
            if (line.isEmpty()) {
                continue;
            }
            if (versioned) {
                readPin(line, index + 1, pins);
            } else {
                checkVersion(line);
                versioned = true;
            }
        }
        return pins;
    }

    private void checkVersion(String line) throws IOException {
        Matcher version = VERSION_LINE.matcher(line);
        if (!version.matches()) {
            throw unusable(UserMessage.of("does not start with '%s %s'", HEADER, VERSION));
        }
        if (Integer.parseInt(version.group(1)) > VERSION) {
            throw new UserIOException(UserMessage.of(
                    "The list of known servers, %s, is from a newer Ninegrid. Upgrade, or move the file away.", file));
        }
    }

    private void readPin(String line, int number, Map<String, String> pins) throws IOException {
        Matcher parts = PIN_LINE.matcher(line);
        try {
            if (parts.matches()) {
                pins.put(
                        keyOf(ServerAddress.parse(parts.group(1))),
                        parts.group(2).equalsIgnoreCase(AUTHORITY) ? AUTHORITY : Fingerprint.require(parts.group(2)));
                return;
            }
        } catch (IllegalArgumentException notAPin) {
            // Reported below, with the line's number.
        }
        throw unusable(UserMessage.of("has no address and fingerprint on line %s", number));
    }

    private IOException unusable(UserMessage fault) {
        return new UserIOException(UserMessage.of(
                "The list of known servers, %s, %s, so no server can be checked. Mend or delete it.", file, fault));
    }

    private void write(Map<String, String> pins) throws IOException {
        var text = new StringBuilder(HEADER + " " + VERSION + "\n");
        pins.forEach(
                (server, pin) -> text.append(server).append(' ').append(pin).append('\n'));
        try {
            AtomicFile.write(Objects.requireNonNull(file), text.toString());
        } catch (IOException failure) {
            throw new UserIOException(
                    UserMessage.of(
                            "The list of known servers could not be saved in %s (%s)."
                                    + " Check that its folder can be written to.",
                            file, failure),
                    failure);
        }
    }
}
