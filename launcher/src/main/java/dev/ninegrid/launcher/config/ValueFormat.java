package dev.ninegrid.launcher.config;

import com.google.errorprone.annotations.Immutable;
import com.google.gson.Gson;
import com.google.gson.stream.JsonToken;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.net.TrustedProxies;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Validates and normalises a setting's value, whether it comes from a flag or from the file. */
@Immutable
sealed interface ValueFormat {
    /** The value's placeholder in the help. */
    String label();

    /**
     * Returns the value in its canonical form.
     *
     * @param folder against which a relative path is resolved
     * @throws IllegalArgumentException with a message that is appended to the setting's name
     */
    String read(String typed, Path folder);

    /** The JSON type that the file must give. */
    default JsonToken type() {
        return JsonToken.STRING;
    }

    /** The environment variable for a secret value, which cannot be given as a flag. */
    default Optional<String> variable() {
        return Optional.empty();
    }

    /** Whether other users of the machine must not see this value. */
    default boolean isSecret(String value) {
        return variable().isPresent() && !value.isEmpty();
    }

    record BooleanFormat() implements ValueFormat {
        @Override
        public String label() {
            return "true|false";
        }

        @Override
        public String read(String typed, Path folder) {
            return typed;
        }

        @Override
        public JsonToken type() {
            return JsonToken.BOOLEAN;
        }
    }

    record IntegerFormat(int least, int most) implements ValueFormat {
        @Override
        public String label() {
            return "N";
        }

        @Override
        public String read(String typed, Path folder) {
            String remedy = " Give a number from %d to %d.".formatted(least, most);
            try {
                var number = new BigDecimal(typed.strip());
                if (number.compareTo(BigDecimal.valueOf(least)) < 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
                    throw new IllegalArgumentException("is out of range." + remedy);
                }
                return Integer.toString(number.intValueExact());
            } catch (NumberFormatException | ArithmeticException notWhole) {
                throw new IllegalArgumentException(
                        "is '" + UntrustedText.excerpt(typed) + "', which is no whole number." + remedy, notWhole);
            }
        }

        @Override
        public JsonToken type() {
            return JsonToken.NUMBER;
        }
    }

    record TextFormat(String label, int shortest, int longest) implements ValueFormat {
        @Override
        public String read(String typed, Path folder) {
            String text = UntrustedText.clean(typed);
            int length = text.codePointCount(0, text.length());
            if (length < shortest || length > longest) {
                throw new IllegalArgumentException(
                        "has %d characters. Give %d to %d.".formatted(length, shortest, longest));
            }
            return text;
        }
    }

    /** A secret, which is used exactly as given, including spaces. */
    record SecretFormat(String source, int shortest) implements ValueFormat {
        @Override
        public Optional<String> variable() {
            return Optional.of(source);
        }

        @Override
        public String label() {
            return "SECRET";
        }

        @Override
        public String read(String typed, Path folder) {
            int length = typed.codePointCount(0, typed.length());
            if (length < shortest) {
                throw new IllegalArgumentException("is too short. Give at least " + shortest + " characters.");
            }
            if (length > UntrustedText.MAX_PASSWORD_LENGTH) {
                throw new IllegalArgumentException(
                        "is too long. Keep it to " + UntrustedText.MAX_PASSWORD_LENGTH + " characters.");
            }
            return typed;
        }
    }

    record ChoiceFormat(String label, String pattern) implements ValueFormat {
        @Override
        public String read(String typed, Path folder) {
            String choice = typed.strip().toLowerCase(Locale.ROOT);
            if (!choice.matches(pattern)) {
                throw new IllegalArgumentException(
                        "is none of the choices. Give one of " + pattern.replace("|", ", ") + ".");
            }
            return choice;
        }
    }

    /** Empty means none. */
    record HostAndPortFormat(int defaultPort) implements ValueFormat {
        @Override
        public String label() {
            return "HOST[:PORT]";
        }

        @Override
        public String read(String typed, Path folder) {
            try {
                return typed.isBlank()
                        ? ""
                        : ServerAddress.parse(typed, defaultPort).toString();
            } catch (IllegalArgumentException wrong) {
                throw new IllegalArgumentException(
                        "is not an address. Give HOST or HOST:PORT, such as example.org:" + defaultPort + ".", wrong);
            }
        }
    }

    /** A comma-separated list. The file may also give it as an array. */
    sealed interface ListFormat extends ValueFormat {
        static List<String> itemsIn(String typed) {
            return Stream.of(typed.split("[,\\s]+"))
                    .filter(item -> !item.isEmpty())
                    .distinct()
                    .toList();
        }

        String readItem(String typed);

        default List<String> split(String typed) {
            return itemsIn(typed);
        }

        @Override
        default String read(String typed, Path folder) {
            List<String> items = split(typed);
            if (items.isEmpty()) {
                throw new IllegalArgumentException("is empty. Give " + label() + ", or leave it out.");
            }
            return items.stream().map(this::readItem).collect(Collectors.joining(","));
        }
    }

    /** Names of layers and properties, which may hold spaces. */
    record TiledNamesFormat() implements ListFormat {
        @Override
        public String label() {
            return "NAME,...";
        }

        @Override
        public List<String> split(String typed) {
            return WallNames.parse(typed).layers();
        }

        @Override
        public String readItem(String typed) {
            return typed;
        }
    }

    record RolesFormat() implements ListFormat {
        @Override
        public String label() {
            return "ROLE,...";
        }

        @Override
        public String readItem(String typed) {
            return Stream.of(NodeRole.values())
                    .filter(role -> role.name().equalsIgnoreCase(typed))
                    .findAny()
                    .orElseThrow(() -> new IllegalArgumentException("has '" + UntrustedText.excerpt(typed)
                            + "', which is no role. Give any of realm, gate, zone and chat."))
                    .name();
        }
    }

    record SeedsFormat() implements ListFormat {
        @Override
        public String label() {
            return "HOST:PORT,...";
        }

        @Override
        public String readItem(String typed) {
            return new HostAndPortFormat(Protocol.DEFAULT_CLUSTER_PORT).read(typed, Path.of(""));
        }
    }

    record ProxiesFormat() implements ListFormat {
        @Override
        public String label() {
            return "ADDR[/BITS],...";
        }

        @Override
        public String readItem(String typed) {
            var unused = TrustedProxies.of(List.of(typed));
            return typed;
        }
    }

    /** Empty means none. */
    record FingerprintFormat() implements ValueFormat {
        @Override
        public String label() {
            return "SHA256:...";
        }

        @Override
        public String read(String typed, Path folder) {
            try {
                return typed.isBlank() ? "" : Fingerprint.require(typed);
            } catch (IllegalArgumentException wrong) {
                throw new IllegalArgumentException(
                        "is no fingerprint. Copy all that the service prints, from SHA256: on.", wrong);
            }
        }
    }

    /** A game server's name in chat. Players type it after an @, so it must be one plain word. */
    record GameServerNameFormat() implements ValueFormat {
        @Override
        public String label() {
            return "NAME";
        }

        @Override
        public String read(String typed, Path folder) {
            String name = typed.strip().toLowerCase(Locale.ROOT);
            if (!name.matches("[a-z0-9_-]{1," + ChatLineSyntax.MAX_SERVER_NAME_LENGTH + "}")) {
                throw new IllegalArgumentException("is no name for a game server. Give 1 to "
                        + ChatLineSyntax.MAX_SERVER_NAME_LENGTH + " of a to z, digits, - and _.");
            }
            return name;
        }
    }

    /** A JSON object of names and secrets. */
    record GameServersFormat() implements ValueFormat {
        static final SecretFormat SECRET = new SecretFormat(ServerConfig.CHAT_SECRET_VARIABLE, 16);
        static final String EXAMPLE = "{\"east\": \"SECRET\", \"west\": \"ANOTHER\"}";

        @Override
        public String label() {
            return "JSON";
        }

        @Override
        public JsonToken type() {
            return JsonToken.BEGIN_OBJECT;
        }

        @Override
        public Optional<String> variable() {
            return Optional.of(ChatServerConfig.GAME_SERVERS_VARIABLE);
        }

        @Override
        public String read(String typed, Path folder) {
            return new Gson().toJson(secretsIn(typed));
        }

        static Map<String, String> secretsIn(String typed) {
            var secrets = new LinkedHashMap<String, String>();
            var json = new StrictJsonReader(typed);
            try {
                json.beginObject();
                while (json.hasNext()) {
                    String name = part("a name that", new GameServerNameFormat(), json.nextName());
                    if (secrets.put(name, part("a secret for \"" + name + "\" that", SECRET, json.nextString()))
                            != null) {
                        throw new IllegalArgumentException("has \"" + name + "\" twice. Keep one.");
                    }
                }
            } catch (IOException | IllegalStateException malformed) {
                throw new IllegalArgumentException(
                        "is not an object of names and secrets. Give one such as " + EXAMPLE + ".", malformed);
            }
            return secrets;
        }

        private static String part(String what, ValueFormat format, String typed) {
            try {
                return format.read(typed, Path.of(""));
            } catch (IllegalArgumentException unfit) {
                throw new IllegalArgumentException("has " + what + " " + unfit.getMessage(), unfit);
            }
        }
    }

    record PathFormat(String label) implements ValueFormat {
        @Override
        public String read(String typed, Path folder) {
            String path = typed.strip();
            if (path.isEmpty()) {
                throw new IllegalArgumentException("is empty. Give a path, or leave it out.");
            }
            if (path.startsWith("jdbc:") || path.contains("://")) {
                throw new IllegalArgumentException(
                        "is a URL. Give a path; a JDBC URL belongs in the database setting.");
            }
            if (path.equals("~") || path.startsWith("~/")) {
                throw new IllegalArgumentException(
                        "starts with ~, which only a shell understands. Write the path in full.");
            }
            if (path.chars().anyMatch(Character::isISOControl)) {
                throw new IllegalArgumentException(
                        "holds a control character. In JSON, write a backslash twice, or use / instead.");
            }
            try {
                return folder.resolve(path).toString();
            } catch (InvalidPathException wrong) {
                throw new IllegalArgumentException("is not a path (" + wrong.getReason() + "). Correct it.", wrong);
            }
        }
    }

    /** A JDBC URL. Only its prefix is checked here, and the store checks the rest. */
    record JdbcUrlFormat() implements ValueFormat {
        private static final String SQLITE = "jdbc:sqlite:";

        @Override
        public String label() {
            return "JDBC-URL";
        }

        @Override
        public boolean isSecret(String value) {
            return value.contains("password=");
        }

        @Override
        public String read(String typed, Path folder) {
            String url = typed.strip();
            if (url.startsWith("jdbc:postgresql:")
                    || url.startsWith(SQLITE + "file:/")
                    || url.startsWith(SQLITE + ":")) {
                return url;
            }
            if (!url.startsWith(SQLITE)) {
                throw new IllegalArgumentException(
                        "is no JDBC URL of a known kind. Give jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET or jdbc:sqlite:FILE.");
            }
            String[] fileAndOptions =
                    url.substring(SQLITE.length()).replaceFirst("^file:", "").split("\\?", 2);
            Path file = Path.of(new PathFormat("FILE").read(fileAndOptions[0], folder));
            return SQLITE + file.toUri() + (fileAndOptions.length == 2 ? "?" + fileAndOptions[1] : "");
        }
    }
}
