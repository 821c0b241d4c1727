package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A map as clients get it: its description, and the content of each file that the description lists. */
public record PublishedMap(Wire.MapInfo info, List<ByteString> files) {
    public PublishedMap {
        files = List.copyOf(files);
    }

    /** Writes the {@link ClientMap}, and throws IllegalArgumentException if that is past a limit. */
    public static PublishedMap of(GameMap map, int revision) {
        return of(map.name(), map, revision);
    }

    /** Under its name in a game, which has its folders too. */
    public static PublishedMap of(String mapName, GameMap map, int revision) {
        MapBundle bundle = ClientMap.of(map);
        Bounds bounds = map.bounds();
        var info = Wire.MapInfo.newBuilder()
                .setRevision(revision)
                .setName(mapName)
                .setMin(WorldCodec.encode(new Position(bounds.minX(), bounds.minY())))
                .setMax(WorldCodec.encode(new Position(bounds.maxX(), bounds.maxY())))
                .setCellSize(map.cellSize())
                .setMainFile(bundle.main());
        var files = new ArrayList<ByteString>();
        List<String> names = bundle.names();
        for (String name : names) {
            ByteString content = ByteString.copyFrom(bundle.read(name));
            files.add(content);
            Wire.MapInfo.File.Builder file =
                    info.addFilesBuilder().setName(name).setSize(content.size()).setSha256(ContentHash.of(content));
            if (name.equals(bundle.main())) {
                IntStream.range(0, names.size())
                        .filter(other -> !names.get(other).equals(name))
                        .forEach(file::addNeeds);
            }
        }
        return new PublishedMap(info.build(), files);
    }

    /** With the title, music and tint from {@code game.json}, which a client thus learns only for the map it is on. */
    public PublishedMap with(GameData.MapSettings settings) {
        return new PublishedMap(
                info.toBuilder()
                        .setTitle(settings.title())
                        .setMusic(settings.music())
                        .setTint(settings.tint())
                        .build(),
                files);
    }

    /** As one zone runs it. */
    public PublishedMap inZone(int zone, int instance) {
        return new PublishedMap(
                info.toBuilder().setZone(zone).setInstance(instance).build(), files);
    }

    /** The name, with the instance's number after the first. */
    public String title() {
        return titleOf(info.getName(), info.getInstance());
    }

    public static String titleOf(String map, int instance) {
        return map + (instance > 1 ? " #" + instance : "");
    }

    public int revision() {
        return info.getRevision();
    }
}
