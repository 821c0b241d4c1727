package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.zone.aoi.VisibilityGroup;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells each player about their party: the bars and positions of the members in this zone, whether in view or not, and
 * where the directory says that the others are.
 */
public final class PartyReporter {
    private static final int FRAMES_BETWEEN_REPORTS = 5;

    private final ZoneContext context;
    private final ZonePlayers players;

    public PartyReporter(ZoneContext context, ZonePlayers players) {
        this.context = context;
        this.players = players;
    }

    /** Call before each frame. */
    public void update() {
        if (context.frame() % FRAMES_BETWEEN_REPORTS != 0) {
            return;
        }
        var parties = new HashMap<VisibilityGroup, List<ZonePlayer>>();
        for (ZonePlayer player : players.all()) {
            if (player.entity().audience() instanceof VisibilityGroup.Party party) {
                parties.computeIfAbsent(party, none -> new ArrayList<>()).add(player);
            } else {
                player.view().party().set(Wire.Party.getDefaultInstance());
            }
        }
        if (!parties.isEmpty()) {
            List<Attribute<?>> shown = shownAttributes();
            parties.values().forEach(members -> report(members, shown));
        }
    }

    /** The attributes behind the players' bars, and the flag for death. A party is not shown owner-only ones. */
    private List<Attribute<?>> shownAttributes() {
        GameData data = context.game().data();
        GameData.UnitKind kind = data.kind(Unit.PLAYER);
        var names = new HashSet<>(kind.bars());
        data.bars().forEach((name, bar) -> {
            if (kind.bars().contains(name)) {
                names.add(bar.maxAttribute());
            }
        });
        names.add(kind.deadWhen());
        return context.game().rules().attributes().stream()
                .filter(attribute ->
                        attribute.visibility() == Attribute.Visibility.ALL && names.contains(attribute.name()))
                .toList();
    }

    private void report(List<ZonePlayer> here, List<Attribute<?>> shown) {
        // The member who has been here longest has the roster for certain, and has had the previous report.
        ZonePlayer first = here.get(0);
        Map<String, Wire.Party.Member> byName = new TreeMap<>();
        first.partyRoster().getMembersList().forEach(member -> byName.put(member.getName(), member));
        for (ZonePlayer player : here) {
            byName.put(
                    player.identity().name(),
                    describe(player, shown, first.view().party().get()));
        }
        Wire.Party party =
                Wire.Party.newBuilder().addAllMembers(byName.values()).build();
        here.forEach(player -> player.view().party().set(party));
    }

    private Wire.Party.Member describe(ZonePlayer player, List<Attribute<?>> shown, Wire.Party previous) {
        PlayerEntity entity = player.entity();
        // Positions are renewed only once a second, or a party on the move would be sent in every report.
        Wire.Point position = previous.getMembersList().stream()
                .filter(member -> member.getUnit() == entity.id() && context.frame() % FrameRate.PER_SECOND != 0)
                .map(Wire.Party.Member::getPosition)
                .findAny()
                .orElseGet(() -> WorldCodec.encode(entity.unit().position()));
        var values = new TreeMap<String, Object>();
        shown.forEach(attribute -> values.put(attribute.name(), entity.get(attribute)));
        return Wire.Party.Member.newBuilder()
                .setName(player.identity().name())
                .setAway(player.isAway())
                .setMap(context.game().data().titleOf(context.map().name()))
                .setUnit(entity.id())
                .setPosition(position)
                .putAllAttributes(AttributeCodec.encode(values))
                .build();
    }
}
