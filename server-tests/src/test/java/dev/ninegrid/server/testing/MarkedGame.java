package dev.ninegrid.server.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** A game with a marker for {@link MarkerSearch} in every place that can hold text. Those for all begin with "public". */
public final class MarkedGame implements Game {
    public static final String DATA = """
            {
              "id": "zq_gameid_zq", "start": "zq_publicmap_zq", "seed": 7,
              "maps": { "zq_listedmap_zq": { "capacity": 2 } },
              "counters": { "zq_servername_zq": "zq_countertitle_zq" },
              "bars": { "zq_serverbar_zq": { "title": "zq_bartitle_zq" }, "health": { "max": "zq_serverbar_zq" } },
              "units": { "rat": {
                "name": "zq_publicunit_zq", "sprite": "rat", "bars": ["health", "zq_serverbar_zq"],
                "sprite_when": { "zq_serverflag_zq": "zq_unusedsprite_zq" },
                "attributes": { "zq_servername_zq": "zq_firstvalue_zq" } } },
              "effects": { "flash": {} },
              "sprites": {
                "rat": { "image": "art/zq_artpath_zq.png" },
                "zq_unusedsprite_zq": { "image": "art/unused.png" } }
            }""";

    public static final String MAP = """
            <?xml version='1.0' encoding='UTF-8'?>
            <!-- zq_comment_zq -->
            <map class='zq_mapclass_zq' orientation='orthogonal' width='40' height='40' tilewidth='16' tileheight='16'>
              <editorsettings><export target='zq_exportpath_zq'/></editorsettings>
              <properties>
                <property name='cellSize' value='4'/>
                <property name='zq_propertyname_zq' value='zq_mapproperty_zq'/>
              </properties>
              <tileset firstgid='1' source='../zq_folder_zq/zq_tilesetfile_zq.tsx'/>
              <tileset firstgid='9' name='zq_inlinetileset_zq' tilewidth='16' tileheight='16'>
                <image source='boss.png'/>
              </tileset>
              <group name='zq_groupname_zq'>
                <layer name='zq_layername_zq' width='2' height='1'>
                  <properties><property name='note'>zq_layerproperty_zq</property></properties>
                  <data encoding='csv'>1,1</data>
                </layer>
              </group>
              <layer name='Collision' width='1' height='1'><data encoding='csv'>9</data></layer>
              <imagelayer visible='0'><image source='plan.png'/></imagelayer>
              <imagelayer><image source='zq_missingimage_zq.png'/></imagelayer>
              <objectgroup name='Spawn'><object name='zq_spawnname_zq' x='80' y='80'><point/></object></objectgroup>
              <group visible='0'>
                <objectgroup><object width='99' height='20'><text>zq_hiddenlayertext_zq</text></object></objectgroup>
              </group>
              <objectgroup name='Collision'>
                <object width='99' height='20'><text>zq_collisiontext_zq</text></object>
              </objectgroup>
              <objectgroup name='zq_objectlayer_zq'>
                <object name='zq_objectname_zq' type='zq_objectclass_zq' gid='1' x='32' y='32'>
                  <properties><property name='answer' value='zq_objectproperty_zq'/></properties>
                </object>
                <object gid='9' visible='0' x='64' y='32'/>
                <object template='zq_templatefile_zq.tj' x='48' y='32'/>
                <object name='zq_textname_zq' width='99' height='20'><text>zq_publictext_zq</text></object>
                <object visible='0' width='99' height='20'><text>zq_hiddentext_zq</text></object>
                <object opacity='0' width='99' height='20'><text>zq_fadedtext_zq</text></object>
                <object width='99' height='20'><text color='#00000000'>zq_cleartext_zq</text></object>
                <object x='9' y='9'><text>zq_sizelesstext_zq</text></object>
                <object name='zq_portalname_zq' x='320' y='320' width='16' height='16'>
                  <properties><property name='dest_map' value='zq_destination_zq'/></properties>
                </object>
              </objectgroup>
            </map>""";

    private static final Attribute<String> PUBLIC = Attribute.text("badge", "").visibleToAll();
    private static final Attribute<String> OWN = Attribute.text("purse", "").visibleToOwner();
    private static final Attribute<String> NOTE = Attribute.text("note", "").visibleToOwner();
    private static final Attribute<String> HIDDEN = Attribute.text("zq_servername_zq", "zq_serverdefault_zq");

    public static Path writeIn(Path folder) throws IOException {
        TwoMapGame.write(folder.resolve("game.json"), DATA);
        TwoMapGame.write(folder.resolve("notes.txt"), "zq_otherfile_zq");
        TwoMapGame.write(folder.resolve("maps/zq_publicmap_zq.tmx"), MAP);
        TwoMapGame.write(
                folder.resolve("maps/zq_listedmap_zq.map"), "type zq_gridtype_zq\nheight 1\nwidth 2\nmap\n..\n");
        TwoMapGame.write(folder.resolve("maps/zq_destination_zq.tmj"), """
                {"orientation":"orthogonal","width":9,"height":9,"tilewidth":16,"tileheight":16}""");
        TwoMapGame.write(folder.resolve("maps/zq_templatefile_zq.tj"), """
                {"type":"template","tileset":{"firstgid":1,"source":"../zq_folder_zq/zq_tilesetfile_zq.tsx"},
                 "object":{"gid":1,"name":"zq_templatename_zq",
                           "properties":[{"name":"loot","value":"zq_templateproperty_zq"}]}}""");
        TwoMapGame.write(folder.resolve("zq_folder_zq/zq_tilesetfile_zq.tsx"), """
                <tileset name='zq_tilesetname_zq' tilewidth='16' tileheight='16'>
                  <image source='zq_imagefile_zq.png'/>
                  <tile id='0' type='zq_tileclass_zq'>
                    <properties><property name='damage' value='zq_tileproperty_zq'/></properties>
                    <objectgroup><object name='zq_shapename_zq' width='4' height='4'/></objectgroup>
                  </tile>
                </tileset>""");
        writeImage(folder.resolve("zq_folder_zq/zq_imagefile_zq.png"), "zq_publictiles_zq", "zq_mapimagetext_zq");
        writeImage(folder.resolve("maps/boss.png"), "zq_hiddentiles_zq", "");
        writeImage(folder.resolve("maps/plan.png"), "zq_hiddenimage_zq", "");
        writeImage(folder.resolve("art/zq_artpath_zq.png"), "zq_publicart_zq", "zq_artimagetext_zq");
        writeImage(folder.resolve("art/unused.png"), "zq_unusedart_zq", "");
        return folder;
    }

    /** A PNG whose first row of grey pixels spells one text, and whose compressed comment is another. */
    public static void writeImage(Path file, String pixels, String comment) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(13).putInt(32).putInt(16).put((byte) 8);
        byte[] rows = ByteBuffer.allocate(16 * 33)
                .put((byte) 0)
                .put(pixels.getBytes(UTF_8))
                .array();
        var png = new ByteArrayOutputStream();
        png.write("\u0089PNG\r\n\u001a\n".getBytes(ISO_8859_1));
        png.write(chunk("IHDR", header.array()));
        png.write(chunk("zTXtComment\0\0", deflate(comment.getBytes(UTF_8))));
        png.write(chunk("IDAT", deflate(rows)));
        png.write(chunk("IEND", new byte[0]));
        Files.createDirectories(file.getParent());
        Files.write(file, png.toByteArray());
    }

    private static byte[] chunk(String typeAndMore, byte[] data) {
        int length = typeAndMore.length() + data.length;
        ByteBuffer chunk = ByteBuffer.allocate(length + 8).putInt(length - 4);
        var crc = new CRC32();
        crc.update(chunk.put(typeAndMore.getBytes(UTF_8)).put(data).array(), 4, length);
        return chunk.putInt((int) crc.getValue()).array();
    }

    private static byte[] deflate(byte[] data) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(packed)) {
            out.write(data);
        }
        return packed.toByteArray();
    }

    @Override
    public void define(Rules rules) {
        rules.declare(
                PUBLIC,
                OWN,
                NOTE,
                HIDDEN,
                Attribute.integer("health", 1).visibleToAll(),
                Attribute.integer("zq_serverbar_zq", 1),
                Attribute.flag("zq_serverflag_zq"));
        rules.on(Event.ZoneStarted.class, started -> {
            started.zone().set(HIDDEN, "zq_zonevalue_zq");
            started.zone().spawn("rat", new Point(6, 6)).set(OWN, "zq_creaturevalue_zq");
            started.zone().spawn("rat", new Point(38, 38), "zq_outofview_zq");
        });
        rules.on(Event.PlayerJoined.class, joined -> {
            boolean guest = joined.player().name().equals("Guest");
            joined.player().set(PUBLIC, "zq_publicvalue_zq");
            joined.player().set(OWN, guest ? "zq_publictoowner_zq" : "zq_otherowner_zq");
            joined.player().set(HIDDEN, "zq_servervalue_zq");
            joined.player().tell(guest ? "Welcome." : "zq_othersnotice_zq");
            joined.player().startTimer("zq_timername_zq", Duration.ofMillis(500));
        });
        rules.onTimer("zq_timername_zq", unit -> {
            throw new IllegalStateException("zq_timerfault_zq");
        });
        rules.command("fail", "Fails.", (player, none) -> {
            throw new IllegalStateException("zq_handlerfault_zq");
        });
        rules.command(
                "job",
                "Fails later.",
                (player, none) -> player.zone()
                        .async(
                                () -> {
                                    throw new IOException("zq_jobfault_zq");
                                },
                                result -> {}));
        rules.command("note", "zq_publichelp_zq", (player, text) -> {
            player.set(NOTE, "Your note: " + text);
            player.tell("Noted " + text);
            player.say("I wrote " + text.toUpperCase(Locale.ROOT));
            player.show("flash", text);
        });
    }
}
