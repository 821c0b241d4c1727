package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.map.PortalEntries;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.geometry.WallNameSuggester;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.nav.sight.SightMap;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads and bakes a game's maps: those that it names, and all that their portals lead to. */
final class ZoneMapLoader {
    private static final int MAX_MAPS = 200;

    private final Map<String, ZoneMap> byName = new LinkedHashMap<>();
    private final Map<String, ByteString> sourceHashes = new HashMap<>();
    private final List<UserMessage> warnings = new ArrayList<>();
    private final Queue<NamedMap> unexplored = new ArrayDeque<>();
    private final Map<String, ZoneMap> before;
    private final Map<String, ByteString> hashesBefore;
    private final WallNameSuggester wallCandidates = new WallNameSuggester();
    private final WallNames walls;
    private final GameData data;
    private int revision;

    private record NamedMap(String name, GameMap map) {}

    /** A map that has not changed since the previous load is not baked again. */
    ZoneMapLoader(@Nullable LoadedGame previous, WallNames walls, GameData data) {
        this.data = data;
        this.walls = walls;
        before = previous == null ? Map.of() : previous.gameVersion().maps();
        hashesBefore = previous == null ? Map.of() : previous.mapHashes();
        revision = previous == null ? 0 : previous.lastRevision();
    }

    Map<String, ZoneMap> maps() {
        return Collections.unmodifiableMap(byName);
    }

    Map<String, ByteString> sourceHashes() {
        return Map.copyOf(sourceHashes);
    }

    List<UserMessage> warnings() {
        return List.copyOf(warnings);
    }

    void warn(UserMessage warning) {
        warnings.add(warning);
    }

    int lastRevision() {
        return revision;
    }

    /** Adds a map, and returns its name. */
    String add(String name, GameMap map) throws MapException, GameException {
        if (byName.size() >= MAX_MAPS) {
            throw new GameException("A game may have " + MAX_MAPS + " maps. Use fewer.");
        }
        GameData.MapSettings settings = data.map(name);
        ByteString hash = hashOf(map, settings);
        ZoneMap zoneMap = before.get(name);
        if (zoneMap == null || !hash.equals(hashesBefore.get(name))) {
            PublishedMap published = publish(name, map, ++revision).with(settings);
            BakedMap baked = BakedMap.of(map);
            var navigation = new MapNavigation(
                    baked.mesh(),
                    map.bounds(),
                    map.walls(),
                    map.spawnAreas(),
                    map.portals().stream().map(Portal::area).toList());
            zoneMap = new ZoneMap(
                    published,
                    navigation,
                    new SightMap(map.bounds(), map.opaqueWalls()),
                    baked.spawnPicker()::pick,
                    map.areas(),
                    map.portals(),
                    PortalEntries.of(map),
                    map.unitObjects(),
                    map.properties());
        }
        warnings.addAll(map.wallWarnings(name));
        warnings.addAll(map.spawnWarnings(name));
        warnings.addAll(map.warningMessages());
        wallCandidates.add(map.model());
        byName.put(name, zoneMap);
        sourceHashes.put(name, hash);
        unexplored.add(new NamedMap(name, map));
        return name;
    }

    /**
     * Warns about wall names that match nothing. Call after all maps are added, since a name need match in only one of
     * them.
     */
    void warnOfUnmatched(WallNames names, UserMessage source) {
        warnings.addAll(0, wallCandidates.unmatched(names, source));
    }

    /** Bakes every map for the radii that the game's kinds have. Call after all maps are added. */
    void bakeFor(List<Integer> radii) throws MapException {
        for (ZoneMap map : byName.values()) {
            for (int radius : radii) {
                double tiles = (double) radius / Position.PER_TILE;
                try {
                    if (map.navigation().mesh(radius).isEmpty()) {
                        warnings.add(UserMessage.of(
                                "%s: a unit of radius %s fits nowhere on this map, so it cannot move there. Widen the map, or keep that kind off it.",
                                map.name(), tiles));
                    }
                } catch (IllegalArgumentException pastLimit) {
                    throw new MapException(
                            "%s, at the radius %s: %s".formatted(map.name(), tiles, pastLimit.getMessage()));
                }
            }
        }
    }

    private static PublishedMap publish(String name, GameMap map, int revision) throws MapException {
        try {
            return PublishedMap.of(name, map, revision);
        } catch (IllegalArgumentException pastLimit) {
            throw new MapException(String.valueOf(pastLimit.getMessage()));
        }
    }

    /**
     * Hashes the source files, and the settings that clients get. The published map would not do, since it stays the same when an area, a spawn or a
     * destination changes.
     */
    private static ByteString hashOf(GameMap map, GameData.MapSettings settings) {
        MapBundle sources = map.bundle();
        Stream<ByteString> files = sources.names().stream()
                .flatMap(name -> Stream.of(ByteString.copyFromUtf8(name), ByteString.copyFrom(sources.read(name))));
        Stream<ByteString> options = Stream.of(
                        map.wallNames().layers(),
                        map.wallNames().properties(),
                        List.of(settings.title(), settings.music(), settings.tint()))
                .map(names -> ByteString.copyFromUtf8(String.join("\n", names)));
        return ContentHash.of(ByteString.copyFrom(
                Stream.concat(files, options).map(ContentHash::of).toList()));
    }

    private Optional<String> find(String name, GameFiles gameFiles) throws MapException, GameException, IOException {
        Optional<String> known =
                byName.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
        Optional<GameMap> map = known.isPresent() ? Optional.empty() : gameFiles.map(name, walls);
        return map.isPresent() ? Optional.of(add(gameFiles.spellingOf(name), map.get())) : known;
    }

    String require(String name, GameFiles gameFiles) throws MapException, GameException, IOException {
        return find(name, gameFiles)
                .orElseThrow(() -> new GameException(
                        "%s names the map '%2$s', but there is no maps/%2$s.tmx. Save it there, or give its path from maps/ without the extension."
                                .formatted(GameData.FILE, UntrustedText.excerpt(name))));
    }

    void followPortals(GameFiles gameFiles) throws MapException, GameException, IOException {
        while (!unexplored.isEmpty()) {
            NamedMap from = unexplored.remove();
            var portals = new LinkedHashMap<String, Portal>();
            // An entry matters only to a portal that has no coordinates.
            from.map()
                    .portals()
                    .forEach(portal -> portals.merge(
                            portal.destination(), portal, (first, next) -> first.arrival() == null ? first : next));
            for (Portal portal : portals.values()) {
                follow(from.name(), portal, gameFiles);
            }
        }
    }

    private void follow(String from, Portal portal, GameFiles gameFiles)
            throws MapException, GameException, IOException {
        String destination = portal.destination();
        for (PortalDestination.Candidate target : PortalDestination.candidates(from, destination)) {
            ZoneMap there = find(target.map(), gameFiles).map(byName::get).orElse(null);
            if (there != null) {
                if (target.guessed()) {
                    warnings.add(PortalDestination.guessed(from, destination, target));
                }
                if (portal.arrival() == null && !target.entry().isEmpty() && !there.hasEntry(target.entry())) {
                    warnings.add(PortalDestination.noEntry(from, destination, target));
                }
                return;
            }
        }
        warnings.add(PortalDestination.noMap(from, destination));
    }
}
