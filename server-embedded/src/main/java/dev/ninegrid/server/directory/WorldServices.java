package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.Topology;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.social.SocialService;
import io.netty.channel.EventLoop;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a world has only one of, however many machines it runs on. */
public final class WorldServices {
    public final PlayerDirectory directory;
    public final SocialService social;

    public WorldServices(Topology.TopologyParts parts, ZoneOpener opener, GameVersion gameVersion) {
        EventLoop loop = parts.loop();
        directory = new PlayerDirectory(
                new PlayerDirectory.DirectoryParts(
                        loop,
                        (delay, task) -> {
                            var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                        },
                        opener,
                        parts.sqlStore(),
                        parts.seed(),
                        this::partyOf),
                gameVersion);
        social = new SocialService(
                loop,
                parts.store(),
                Objects.requireNonNullElse(parts.inventories(), directory::itemsOf),
                directory::partyChanged);
    }

    private Optional<PartyLookup.PartyInfo> partyOf(Identity player) {
        return social.partyOf(player, PartyLookup.PartyInfo::new);
    }

    /** For those in the lobby. */
    public Wire.Welcome.Builder describe(Stream<Wire.Welcome.Member> members) {
        return Wire.Welcome.newBuilder()
                .addAllMaps(directory.places())
                .addAllMembers(members.limit(WorldLink.MAX_MEMBERS_LISTED).toList());
    }
}
