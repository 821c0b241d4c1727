package dev.ninegrid.map;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.Internal;
import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.text.UserMessage;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A portal's destination, parsed. {@link java.net.URI} would refuse the spaces and backslashes that people type.
 *
 * @param path see {@link Portal#map}
 * @param entry empty for none
 */
@Internal
public record PortalDestination(String path, String entry) {
    /** How deep a map may lie in a game's {@code maps} folder. */
    public static final int MAX_FOLDERS = 16;

    private static final int MAX_SHOWN = 200;
    private static final String ROOT = "maps/";
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(tmx|tmj|json|xml|map)$");
    private static final Pattern ORIGIN = Pattern.compile("^([A-Za-z][A-Za-z0-9+.-]*:)?//[^/]*|^[A-Za-z]:(?=/)");
    private static final Pattern LITERAL = Pattern.compile("\\+|%(?![0-9A-Fa-f]{2})");

    /**
     * A map that a destination may refer to.
     *
     * @param map its name in the game
     * @param guessed whether folders that the destination names had to be dropped
     */
    @Internal
    public record Candidate(String map, String entry, boolean guessed) {}

    static PortalDestination parse(String destination) {
        String[] parts = destination.strip().split("#", 2);
        String path = ORIGIN.matcher(parts[0].split("\\?", 2)[0].replace('\\', '/'))
                .replaceFirst("/")
                .replaceFirst("^/+", "/");
        // WorkAdventure puts options beside the entry: #door&moveTo=desk.
        String entry = parts.length == 1
                ? ""
                : Arrays.stream(parts[1].split("&", -1))
                        .filter(part -> !part.isEmpty() && !part.contains("="))
                        .findFirst()
                        .orElse("");
        return new PortalDestination(
                normalize(decode(path)), MapText.printable(decode(entry)).strip());
    }

    /** A plus, and a percent sign that starts no escape, stand for themselves. */
    private static String decode(String text) {
        return URLDecoder.decode(
                LITERAL.matcher(text).replaceAll(sign -> sign.group().equals("+") ? "%2B" : "%25"), UTF_8);
    }

    private static String normalize(String path) {
        String name = EXTENSION.matcher(MapFileKeys.resolve("", path.strip())).replaceFirst("");
        return MapFileKeys.fileName(name).isEmpty() ? "" : MapText.printable(name);
    }

    /**
     * Returns the maps that a destination may refer to, best first. The first one that exists in the game is used.
     *
     * @param from the name of the portal's own map
     */
    public static List<Candidate> candidates(String from, String destination) {
        PortalDestination link = parse(destination);
        if (link.path.isEmpty()) {
            return link.entry.isEmpty() ? List.of() : List.of(new Candidate(from, link.entry, false));
        }
        var targets = new ArrayList<>(link.candidatesFrom(from));
        // A file's own name may hold a '#' or a '%'.
        targets.addAll(new PortalDestination(normalize(destination), "").candidatesFrom(from));
        return targets.stream().distinct().toList();
    }

    private List<Candidate> candidatesFrom(String from) {
        var targets = new ArrayList<Candidate>();
        for (String holder : List.of(ROOT + from, ROOT, "")) {
            String resolved = MapFileKeys.resolve(holder, path);
            if (resolved.regionMatches(true, 0, ROOT, 0, ROOT.length())) {
                targets.add(new Candidate(resolved.substring(ROOT.length()), entry, false));
            }
        }
        // A URL does not say which of its folders is the game's, so the longest suffix that names a map is used.
        List<String> parts = Arrays.stream(path.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals(".."))
                .toList();
        for (int first = Math.max(0, parts.size() - 1 - MAX_FOLDERS); first < parts.size(); first++) {
            targets.add(new Candidate(
                    String.join("/", parts.subList(first, parts.size())), entry, !MapFileKeys.isAbsolute(path)));
        }
        return targets;
    }

    /** The warning for a destination none of whose {@link #candidates} exists. */
    public static UserMessage noMap(String from, String destination) {
        String expected = candidates(from, destination).stream()
                .map(Candidate::map)
                .reduce((best, next) -> MapFileKeys.isAbsolute(parse(destination).path) ? next : best)
                .orElse("");
        return expected.isEmpty()
                ? UserMessage.of("A portal on '%s' names no map. Correct the portal.", from)
                : UserMessage.of(
                        "A portal on '%s' leads to '%s', but there is no maps/%s.tmx."
                                + " Save it there, or correct the portal.",
                        from, shown(destination), shown(expected));
    }

    public static UserMessage noEntry(String from, String destination, Candidate target) {
        return UserMessage.of(
                "A portal on '%s' leads to '%s', but that map has no entry '%s', so players arrive at"
                        + " its spawn area. Give an object there that name, or correct the portal.",
                from, shown(destination), shown(target.entry()));
    }

    public static UserMessage guessed(String from, String destination, Candidate target) {
        return UserMessage.of(
                "A portal on '%s' leads to '%s', but no map is in that folder, so players go to '%s'."
                        + " Correct the portal, or save the map there.",
                from, shown(destination), target.map());
    }

    private static String shown(String text) {
        String printable = MapText.printable(text);
        return printable.codePointCount(0, printable.length()) <= MAX_SHOWN
                ? printable
                : printable.substring(0, printable.offsetByCodePoints(0, MAX_SHOWN)) + "...";
    }
}
