package dev.ninegrid.server.backstage;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.atlas.Atlas;
import dev.ninegrid.server.atlas.Opener;
import dev.ninegrid.server.atlas.Parties;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.social.Social;
import dev.ninegrid.server.zone.Edition;
import io.netty.channel.EventLoop;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a world has only one of, however many machines it runs on. */
public final class Core {
    public final Atlas atlas;
    public final Social social;

    public Core(Backstage.Parts parts, Opener opener, Edition edition) {
        EventLoop loop = parts.loop();
        atlas = new Atlas(
                new Atlas.Parts(
                        loop,
                        (delay, task) -> {
                            var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                        },
                        opener,
                        parts.saver(),
                        parts.seed(),
                        this::partyOf),
                edition);
        social = new Social(
                loop,
                parts.records(),
                Objects.requireNonNullElse(parts.belongings(), atlas::itemsOf),
                atlas::partyChanged);
    }

    private Optional<Parties.Party> partyOf(Identity player) {
        return social.partyOf(player, Parties.Party::new);
    }

    /** For those in the lobby. */
    public Wire.Welcome.Builder describe(Stream<Wire.Welcome.Member> members) {
        return Wire.Welcome.newBuilder()
                .addAllMaps(atlas.places())
                .addAllMembers(members.limit(WorldLink.MAX_MEMBERS_LISTED).toList());
    }
}
